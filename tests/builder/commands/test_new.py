import math

from unroll.cli import main
from unroll.commands.build import build


def test_the_starter_builds_and_ships_no_digitnet(tmp_path):
    assert main(["new", str(tmp_path / "waves")]) == 0
    build(tmp_path / "waves/content", tmp_path / "out")
    page = (tmp_path / "out/index.html").read_text(encoding="utf-8")
    first_peak = sum(4 / math.pi * math.sin(n * math.pi / 10) / n for n in (1, 3, 5, 7, 9))
    assert f">{(first_peak - 1) / 2:.1%}</span>" in page
    assert not list((tmp_path / "out/assets").glob("*package*"))
    assert (tmp_path / "waves/.github/workflows/pages.yml").is_file()


def test_new_says_what_to_run_next(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert (main(["new", "."]), main(["new", "other"])) == (0, 0)
    here, there = capsys.readouterr().out.splitlines()
    assert here.endswith("Now run: unroll serve")
    assert there.endswith("In other, run: unroll serve")


def test_new_overwrites_nothing(tmp_path, capsys):
    (tmp_path / "README.md").write_text("mine")
    assert main(["new", str(tmp_path)]) == 0
    (tmp_path / "content/site.toml").write_text("edited")
    assert main(["new", str(tmp_path), "--example", "digits"]) == 1
    assert "never overwrites" in capsys.readouterr().err
    assert [(tmp_path / n).read_text() for n in ("README.md", "content/site.toml")] == [
        "mine",
        "edited",
    ]
    assert not (tmp_path / "content/pixels").exists()


def test_an_example_names_the_packages_that_it_needs(tmp_path, capsys):
    assert main(["new", str(tmp_path), "--example", "lifespans"]) == 0
    assert (tmp_path / "requirements.txt").read_text().splitlines()[-1] == "pandas>=2.2"
    assert 'pip install "pandas>=2.2"' in capsys.readouterr().out
