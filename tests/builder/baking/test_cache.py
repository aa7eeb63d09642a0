"""When a value is baked again. Each function writes its name in a log as it runs."""

import json
import sqlite3

import pytest

from unroll.commands.serve.baked_files import BakedFiles
from unroll.commands.serve.draft import Draft
from unroll.errors import BuildError
from unroll.source.baking import results
from unroll.source.python.importing import imported
from unroll.source.site import read_site

CODE = """\
import sqlite3
from functools import cache
from pathlib import Path
from unroll import baked, value

HOME = Path(__file__).parents[2]
FACTOR = 1

def log(name):
    with open(HOME / "log", "a") as file:
        file.write(name + " ")

@cache
def remembered():
    return int((HOME / "plain.txt").read_text())

@baked
def first():
    log("first")
    return remembered() * FACTOR

@baked
def second():
    log("second")
    return remembered() + (HOME / "extra").exists()

@baked
def native():
    import polars as pl
    log("native")
    return pl.scan_csv("../../parts/*.csv").collect()["n"].sum()

@baked
def stored():
    log("stored")
    return sqlite3.connect(f"{HOME}/a.db").execute("pragma user_version").fetchone()[0]

@value
def total(first, second, native, stored):
    return first, second, native, stored
"""


def test_a_value_is_baked_again_only_for_what_it_rests_on(write_site, tmp_path, monkeypatch):
    site, log = write_site("{{ total }}", files={"one/figures.py": CODE}), tmp_path / "log"
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/a.csv").write_text("n\n5\n")
    (tmp_path / "plain.txt").write_text("1")
    database = sqlite3.connect(tmp_path / "a.db")
    database.execute("pragma user_version = 7")

    def build():
        log.write_text("")
        with imported(read_site(site)) as python:
            return python.graph.get("total"), log.read_text().split()

    def edit(old, new):
        path = site / "one/figures.py"
        path.write_text(path.read_text().replace(old, new))

    assert build() == ((1, 1, 5, 7), ["first", "second", "native", "stored"])
    edit("return first, second", "return -first, second")
    edit("FACTOR = 1", "\n# A remark.\nFACTOR = 1")
    (site / "one/chapter.md").write_text("It is {{ total }}.")
    assert build() == ((-1, 1, 5, 7), [])
    (tmp_path / "plain.txt").write_text("2")
    (tmp_path / "parts/b.csv").write_text("n\n1\n")
    assert build() == ((-2, 2, 6, 7), ["first", "second", "native"])
    edit("FACTOR = 1", "FACTOR = 10")
    (tmp_path / "parts/a.csv").write_text("n\n7\n")
    database.execute("pragma user_version = 8")
    assert build() == ((-20, 2, 8, 8), ["first", "native", "stored"])
    (tmp_path / "extra").touch()
    assert build() == ((-20, 3, 8, 8), ["second"])
    (tmp_path / "libraries/polars-99.0.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend(tmp_path / "libraries")
    monkeypatch.setattr(results.Bakery, "_heat", lambda _, orders, scratch: len(orders))
    with pytest.raises(BuildError, match="exit status 4"):
        build()


def test_a_draft_follows_a_file_outside_the_site(write_site, tmp_path):
    code = "from unroll import baked\n@baked\ndef n(): return 6 // int(open('../../n').read())"
    draft = Draft(write_site("Is {{ n }}", files={"one/figures.py": code}), tmp_path / "out")
    files = BakedFiles()
    (tmp_path / "n").write_text("2")
    draft.write_page("index")
    files.follow("index", draft.pages["index"].reads)
    (tmp_path / "n").write_text("3")
    assert files.have_changed()
    assert draft.look([]) == ["index"]
    draft.write_page("index")
    assert ">2</span>" in (tmp_path / "out/index.html").read_text(encoding="utf-8")
    (tmp_path / "n").write_text("0")
    with pytest.raises(BuildError, match=r"figures\.py:3: ZeroDivisionError"):
        draft.write_page("index")


@pytest.mark.parametrize(
    "control, message",
    [
        ("Slider(1, 10**9, default=1, label='')", r"2,000,000,000 times.*limit is 500"),
        ("Pad()", "'wide' has no end"),
    ],
)
def test_too_many_drawings_are_refused_before_any_is_made(render, monkeypatch, control, message):
    monkeypatch.delattr(results.Bakery, "_heat")
    code = f"from unroll import Pad, Toggle\nwide = {control}\non = Toggle(label='')\n"
    with pytest.raises(BuildError, match=message):
        render(":: figure f", f"{code}@figure(alt='F', baked=True)\ndef f(wide, on): ...")


def test_a_log_is_not_followed_but_a_folder_of_markdown_is(write_site, tmp_path):
    code = """from pathlib import Path
from unroll import baked
@baked
def n():
    with open("../../log", "a") as log:
        log.write("ran ")
    return len(list(Path("../../notes").glob("*.md")))
"""
    site = read_site(write_site("{{ n }}", files={"one/figures.py": code}))
    (tmp_path / "notes").mkdir()
    for names, count in [("a", 1), ("", 1), ("b", 2)]:
        for name in names:
            (tmp_path / f"notes/{name}.md").write_text("A note")
        with imported(site) as python:
            assert python.graph.get("n") == len((tmp_path / "log").read_text().split()) == count


def test_a_baked_figure_follows_options_that_the_data_changes(write_site, tmp_path):
    code = """import json
from unroll import Select, baked, figure, marks
@baked
def rain(): return json.load(open("../../rain.json"))
@baked
def towns(rain): return list(rain)
town = Select(towns, label="Town", default="Oslo")
@figure(alt="Rain", controls=[town], baked=True)
def amount(rain, town): return marks.text(f"{rain[town]} mm")
"""
    site, python = read_site(write_site(":: figure amount", files={"one/figures.py": code})), None
    for rain in ({"Oslo": 1, "Bodø": 2}, {"Oslo": 3, "Bergen": 4}):
        (tmp_path / "rain.json").write_text(json.dumps(rain))
        with imported(site, python) as python:
            for town, amount in rain.items():
                python.graph.set("town", town)
                assert f"{amount} mm" in python.graph.get("amount").html


def test_a_baked_value_that_is_not_a_parameter_is_explained(render):
    code = "from unroll import baked\n@baked\ndef a(): return [1]\n@baked\ndef b(): return len(a)"
    with pytest.raises(BuildError, match="name it as a parameter"):
        render("{{ b }}", code)
    with pytest.raises(BuildError, match="names a baked value as a parameter"):
        render("{{ b }}", code.replace("@baked\ndef b", "@value\ndef b"))
