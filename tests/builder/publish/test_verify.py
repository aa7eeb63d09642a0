"""A build stops if the browser's Python would show anything else, or raise."""

import subprocess

import pytest

from unroll.cli import main
from unroll.errors import BuildError
from unroll.publish.assembly import assemble
from unroll.publish.verify import verify
from unroll.publish.verify.replay import Trial, mismatches
from unroll.source.site import read_site

START = 'import sys\nimport numpy as np\nTHERE = sys.platform == "emscripten"\n'

PYTHON = """
from pathlib import Path
from unroll import File, job

numbers = File("one/numbers.txt")

@value
def zone():
    from zoneinfo import ZoneInfo
    return str(ZoneInfo("Europe/Oslo")) if THERE else "Oslo"

@job(steps=120)
def counted(numbers):
    for count in range(121):
        yield count * int(numbers)

@figure(alt="Bars")
def bars():
    return marks.bars([1, 2 + THERE], format=None)

@figure(alt="Cells")
def cells():
    return marks.heatmap([[1, 0.5 * THERE]])
"""

MARKDOWN = """\
{{ np.arange(1, 100_001).sum() }} {{ counted }} {{ np.float32(size) / 7 }} {{ print("noise") }}
{{ np.float64(3) + (0j if THERE else 0) }}
{{ zone }}
{{ if THERE }}a{{ else }}b {{ 1 / (not THERE) }}{{ end }}
{{ 5_000_050_000 + THERE }}
{{ np.random.default_rng().random() }}

::: step bars
{{ len(step.passed) }}
:::
::: step cells
{{ len(step.passed) + THERE }}
:::
"""


def test_each_kind_of_mismatch_is_found_with_both_values(write_site):
    assembly = assemble(read_site(write_site(MARKDOWN, START + PYTHON, {"one/numbers.txt": "3"})))
    found = mismatches(assembly, [Trial("default", assembly.prerenderer.shown)])
    causes = {f"{each.place.path.name}:{each.place.line}": each.cause for _, each in found}
    expected = {
        "chapter.md:2": "is (3+0j) in the browser but 3.0 in Python",
        "figures.py:24": "in the browser, ",
        "chapter.md:4": "different passages: 'THERE' and 'else'",
        "chapter.md:5": "is 5000050001 in the browser but 5000050000 in Python",
        "chapter.md:6": "in the browser but 0.",
        "chapter.md:12": "is 3 in the browser but 2 in Python",
        "figures.py:31": "--length:33.33%",
        "figures.py:35": "has a different picture in the browser but one picture in Python",
    }
    assert causes.keys() == expected.keys()
    assert [causes[at] for at, words in expected.items() if words not in causes[at]] == []


@pytest.mark.parametrize(
    ("command", "expression", "words"),
    [
        (
            "build",
            "32 if THERE else 64",
            ["is 32 in the browser but 64", "Readers get Python 3.14"],
        ),
        ("export", "ZoneInfo('Europe/Oslo')", ["ZoneInfoNotFoundError", '"tzdata"']),
    ],
)
def test_the_command_stops_with_a_remedy(write_site, tmp_path, capsys, command, expression, words):
    site = write_site(
        f"{{{{ size }}}}\n{{{{ {expression} }}}}", START + "from zoneinfo import ZoneInfo"
    )
    assert main([command, str(site), "--out", str(tmp_path / "out")]) == 1
    message = capsys.readouterr().err.splitlines()[-1]
    assert message.startswith(f"{site}/one/chapter.md:2: ")
    assert all(each in message for each in words), message
    assert not (tmp_path / "out").exists()


def test_options_that_the_browser_would_refuse_stop_the_build(write_site):
    python = START + "from unroll import Choice\ntown = Choice(['a', 'bc'[THERE]], label='Town')"
    with pytest.raises(BuildError, match=r"figures\.py:16: .*one of \['a', 'c'\], not 'b'"):
        verify(assemble(read_site(write_site(":: input town\n\n{{ town }}", python))))


def test_python_that_is_stuck_only_in_the_browser_has_its_line(write_site, monkeypatch):
    monkeypatch.setattr("unroll.publish.verify.node_session.SECONDS_FOR_A_REPLY", 2)
    python = START + "def spin():\n    while THERE: pass\n    return 1"
    with pytest.raises(BuildError, match=r"chapter\.md:2: .*no answer in 2 s"):
        verify(assemble(read_site(write_site("{{ size }}\n{{ spin() }}", python))))


def test_only_an_edit_that_can_change_the_outcome_pays_for_another_run(write_site, monkeypatch):
    def assembled(markdown, python=""):
        return assemble(read_site(write_site(markdown, python)), quickly=True)

    verify(assembled("{{ size }} and {{ area }}"))
    reworded = assembled("# New\n\n{{ area }} comes before {{ size }}, and {{ size }}")
    others = [assembled("{{ size }} {{ area + 0 }}"), assembled("{{ size }} {{ area }}", "X = 1")]
    monkeypatch.delattr(subprocess, "Popen")
    verify(reworded)
    for assembly in others:
        with pytest.raises(AttributeError, match="Popen"):
            verify(assembly)
