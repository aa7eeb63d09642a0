"""`unroll check` catches each kind of planted fault, and nothing else."""

import re
import subprocess
import sys

import pytest
from PIL import Image

MARKDOWN = """\
::: step square
Sound: {{ area }}, {{ np.float32(size) / 7 }} and [a link](#square) or [two](https://example.org).
Differs: {{ 32 if IN_BROWSER else 64 }}.
Differs a little: {{ 0.5 + 0.01 * IN_BROWSER * (size == 9):.2f }}.
Not a number: {{ float("nan") if size == 1 else 1.0 }}.
Raises: {{ 1 / (size - 9) }}.
Raises in the browser: {{ fussy }}.
{{ if IN_BROWSER }}Another passage.{{ else }}This one.{{ end }}
[No anchor](#sqare), [no file](gone.pdf) and ![](photo.png)
:::

::: if size > 100
Never.
::: elif size < 0 # rare
Excused.
::: else
Always.
:::

:: figure undescribed
"""

PYTHON = """\
import sys
import numpy as np
from unroll import Example, claim
IN_BROWSER = sys.platform == "emscripten"
smallest = Example(size=1)
largest = Example(size=9)
mistyped = Example(szie=2)

@value
def fussy():
    assert not IN_BROWSER, "not here"
    return 1

@claim
def area_is_small(area):
    return area < 50

@claim
def area_is_positive(area):
    return area > 0

@figure(alt="")
def undescribed(size):
    return marks.text(np.nan if size == 1 else 1)
"""

EXPECTED = [
    ("chapter.md:3", "is 32 in the browser but 64 in Python, with default inputs"),
    ("chapter.md:4", "is 0.51 in the browser but 0.50 in Python, with largest inputs"),
    ("chapter.md:5", "shows NaN, with smallest inputs"),
    ("chapter.md:6", "ZeroDivisionError"),
    ("chapter.md:8", "take different passages"),
    ("chapter.md:8", "no example reaches the passage 'IN_BROWSER'"),
    ("chapter.md:9", "no '#sqare'; did you mean 'square'?"),
    ("chapter.md:9", "no file 'gone.pdf'"),
    ("chapter.md:9", "the image 'photo.png' has no description"),
    ("chapter.md:12", "no example reaches the passage 'size > 100'"),
    ("figures.py:18", "unknown input 'szie'; did you mean 'size'?"),
    ("figures.py:22", "in the browser, AssertionError: not here"),
    ("figures.py:25", "the claim 'area_is_small' is false, with largest inputs"),
    ("figures.py:33", "'undescribed' shows NaN"),
    ("figures.py:33", "the figure 'undescribed' has no description"),
]


def run_check(*arguments):
    """In a process of its own, because Playwright cannot start twice in one thread."""
    command = [sys.executable, "-m", "unroll", "check", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    return done.stderr


UNASKED = """\
import sys
import numpy as np
from unroll import Choice, Toggle
IN_BROWSER = sys.platform == "emscripten"
shape = Choice(["flat", "steep", "odd"], default="flat", label="Shape")
turned = Toggle(label="Turned")

@figure(alt="A slope", controls=[shape, turned])
def slope(shape, turned):
    assert not (turned and IN_BROWSER), "only here"
    return marks.bars([1, {"flat": 1, "steep": 5 + 2 * IN_BROWSER}[shape]])
"""


def test_faults_that_no_example_leads_to(write_site):
    markdown = ":: figure slope\n\n{{ 1 / (size - 1) }}\n{{ if size == 9 }}Top{{ end }}"
    report = run_check(write_site(markdown, UNASKED))
    assert re.findall(r"(?m)^.*[/\\](\w+\.\w+:\d+: .*)$", report) == [
        "chapter.md:3: ZeroDivisionError: division by zero (in '1 / (size - 1)'), with size = 1",
        "figures.py:19: the figure 'slope' has 7.00 in the browser but 5.00 in Python, "
        "with shape = 'steep'",
        "figures.py:21: in the browser, AssertionError: only here, with turned = True",
        "figures.py:22: KeyError: 'odd' (in 'slope'), with shape = 'odd'",
    ]


def test_an_exception_of_the_page_itself_after_start_up(write_site):
    # The page's script trips over a stage with no step, but only once it is scrolled into view.
    template = (
        '{% extends "unroll/page.html" %}'
        '{% block footer %}<div class="scrolly"><p>Stray</p></div>{% endblock %}'
    )
    site = write_site("Filler\n\n" * 60, files={"templates/page.html": template})
    assert re.search(r"site\.toml:1: in the browser, .*null", run_check(site))


def test_planted_faults(write_site, tmp_path):
    site = write_site(MARKDOWN, PYTHON)
    Image.new("L", (1, 1)).save(site / "one/photo.png")
    report = run_check(site, "--screenshots", tmp_path / "shots")
    found = re.findall(r"(?m)^.*one.(\w+\.\w+:\d+): (.*)$", report)
    for place, cause in EXPECTED:
        assert any(at == place and cause in said for at, said in found), (place, cause, found)
    assert len(found) == len(EXPECTED), found
    shots = sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("shots/*/*"))
    assert shots == [f"shots/{name}/square.png" for name in ("default", "largest", "smallest")]


@pytest.mark.parametrize(
    ("options", "message"), [([], "UNROLL_CHROMIUM"), (["--only", "defualt"], "mean 'default'?")]
)
def test_a_check_that_cannot_start_says_why(write_site, monkeypatch, options, message):
    monkeypatch.setenv("UNROLL_CHROMIUM", "no-such-browser")
    assert message in run_check(write_site(), *options)
