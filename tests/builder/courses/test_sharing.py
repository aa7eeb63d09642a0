"""What the root shares, what a page keeps to itself, and what goes to its readers."""

import re

import pytest

from unroll.commands.listing import published_files
from unroll.errors import BuildError
from unroll.publish.shared_data import may_be_opened
from unroll.publish.verify import verify
from unroll.toolchain.node_process import keeping_processes

START = "from pathlib import Path\nfrom unroll import File, Slider, baked, figure, marks, value\n"
SLIDER = "Slider(0, 2, default=1, label='A')"
SHARED = f"""{START}
UNIT = "shared"
angle = Slider(0, 10, default=1, label="Shared angle")
notes = File("notes.txt")

@value
def double(angle):
    return 2 * angle

@figure(alt="A", controls=[angle])
def dial(angle):
    return marks.text(angle)
"""
PROSE = "{{ angle }} {{ double }} {{ UNIT }} {{ notes.decode() }} [@a]\n\n:: figure dial"


def printed(assembly):
    return re.findall(r'data-value="[^>]*>([^<]*)', assembly.hosted_page())


def test_a_pages_own_name_wins(assemblies):
    own = f"{START}UNIT = 'own'\nangle = Slider(0, 90, default=30, label='Own angle')"
    files = {"shared.py": SHARED, "waves/figures.py": own}
    files |= {"waves/page.md": PROSE, "orbits/page.md": PROSE}
    for folder, word in (("", "Everyone"), ("waves/", "Mine")):
        files[f"{folder}notes.txt"] = word
        files[f"{folder}sources.toml"] = f"[a]\ntitle = '{word} cited'"
        files[f"{folder}footer.md"] = f"{word} below"
        files[f"{folder}templates/masthead.html"] = f"{word} above"
    pages = assemblies(files)
    assert printed(pages["waves"]) == ["30", "60", "own", "Mine", "30"]
    assert printed(pages["orbits"]) == ["1", "2", "shared", "Everyone", "1"]
    for name, angle, word in (("waves", "Own", "Mine"), ("orbits", "Shared", "Everyone")):
        page = pages[name].hosted_page()
        assert set(re.findall(r"(Own|Shared) angle", page)) == {angle}
        found = set(re.findall(r"(Mine|Everyone) (cited|below|above)", page))
        assert found == {(word, "cited"), (word, "below"), (word, "above")}
    assert not pages["index"].ships_python


def test_a_variable_that_shared_functions_read_cannot_be_replaced(assemblies):
    shared = f"\ufeff{START}G = 9.81\n@value\ndef weight():\n    return 2 * G"
    files = {"shared.py": shared, "waves/page.md": "2 × {{ G }} = {{ weight }}"}
    alike = assemblies(files | {"waves/figures.py": "G = 9.81"})
    assert printed(alike["waves"]) == ["9.81", "19.62"]
    with pytest.raises(BuildError, match=r"'G' is one thing at .*shared.py:3 and another at"):
        assemblies(files | {"waves/figures.py": "G = 1.62"})


def test_a_name_of_another_page_is_unknown(assemblies):
    files = {"waves/figures.py": SHARED.replace("notes = ", "# "), "orbits/page.md": "{{ angle }}"}
    with pytest.raises(BuildError, match=r"orbits.page\.md:1: unknown name 'angle'"):
        assemblies(files)


def test_a_pages_own_module_wins(assemblies):
    code = f"""{START}from content.model import A; from content import rules
from content.part.deep import (
    C,
)
size = {SLIDER}
@baked
def total():
    return A + rules.B + C
"""
    files = {"model.py": "A = 1", "rules.py": "B = 10", "part/deep.py": "C = 100"}
    files |= {"waves/model.py": "A = 2", "waves/rules.py": "B = 20"}
    files |= {"waves/part/deep.py": "C = 200", "week-1/part/deep.py": "C = 300"}
    files |= {"week-1/model.py": "A = 3"}
    for name in (names := ["index", "waves", "week-1"]):
        files |= {f"{name}/one/a.py": code, f"{name}/one/a.md": "{{ total }} {{ A * size }}"}
    pages = assemblies(files, names).values()
    assert [printed(page) for page in pages] == [["111", "1"], ["222", "2"], ["313", "3"]]
    with keeping_processes():
        for page in pages:
            verify(page)


def test_a_site_that_becomes_a_page_is_told_what_its_modules_are_called(assemblies):
    files = {"waves/model.py": "", "waves/figures.py": f"{START}import content.model"}
    with pytest.raises(BuildError, match=r"your own file is content\.waves\.model"):
        assemblies(files)


def test_baked_values_stay_apart_and_their_code_at_home(assemblies):
    recipe = f"{START}size = {SLIDER}\n@baked\ndef total():\n    return len('SECRET') * "
    files = {"shared.py": recipe + "1", "waves/figures.py": recipe.replace("size", "b") + "2"}
    files["orbits/figures.py"] = f"{START}@value\ndef total():\n    return 18"
    files |= {f"{name}/page.md": "{{ total * size }}" for name in ("index", "waves", "orbits")}
    pages = assemblies(files).values()
    assert [printed(page) for page in pages] == [["6"], ["12"], ["18"]]
    assert not any(b"SECRET" in code for page in pages for code in page.published.files.values())


def test_list_shows_that_a_page_ships_only_what_it_uses(write_course):
    reads = "RAIN = (Path(__file__).parents[1] / 'rain.csv').read_text()\n"
    files = {"rain.csv": "1", "wind.csv": "2", "unused.py": f"{START}other = {SLIDER}"}
    for name, more in (("waves", reads), ("orbits", "")):
        files[f"{name}/figures.py"] = f"{START}{more}angle = {SLIDER}"
        files[f"{name}/page.md"] = "{{ angle }}"
    folder = write_course(files, settings="data = ['*.csv']")
    assert [" ".join(row) for row in published_files(folder)] == [
        *("page index", "prose index/page.md"),
        *("page waves", "prose waves/page.md", "python waves/figures.py", "data rain.csv"),
        *("page orbits", "prose orbits/page.md", "python orbits/figures.py"),
    ]
    assert published_files(folder, "index") == [("page", "index"), ("prose", "index/page.md")]
    with pytest.raises(BuildError, match="no page is named 'wave'; did you mean 'waves'"):
        published_files(folder, "wave")


@pytest.mark.parametrize(
    ("code", "opened"),
    [
        ("HERE / f'{town}.csv'", ["oslo.csv", "old/rome.csv"]),
        ("HERE / 'os{:02}.csv'.format(n)", ["oslo.csv"]),
        ("HERE / ('r%s.csv' % town)", ["old/rome.csv"]),
        ("HERE / '.'.join([name, 'txt'])", ["a.txt"]),
        ("HERE.glob('*.txt')", ["a.txt"]),
        ("HERE / 'old' / name", ["old/rome.csv"]),
        ("(HERE / 'oslo').with_suffix(ending)", ["oslo.csv"]),
        ("HERE.iterdir()", ["oslo.csv", "old/rome.csv", "a.txt"]),
        ("HERE / 'own.csv'", []),
    ],
)
def test_a_computed_name_still_gets_its_file(code, opened):
    sources = [b"HERE = Path(__file__).parent", code.encode()]
    assert may_be_opened(["oslo.csv", "old/rome.csv", "a.txt"], sources) == opened


def test_what_one_page_sets_in_numpy_does_not_reach_the_next(assemblies):
    third = "import numpy as np\nTHIRD = str(np.ones(1) / 3)"
    files = {
        "waves/a.py": f"import numpy\nnumpy.set_printoptions(1)\n{third}",
        "orbits/a.py": third,
    }
    pages = assemblies(files | {f"{name}/page.md": "{{ THIRD }}" for name in ("waves", "orbits")})
    assert printed(pages["waves"]) + printed(pages["orbits"]) == ["[0.3]", "[0.33333333]"]


def test_a_fault_in_what_is_shared_names_the_page(assemblies):
    files = {"footer.md": "{{ unit }}", "index/a.py": "unit = 1"}
    with pytest.raises(BuildError, match=r"footer\.md:1: unknown name 'unit'.*on the page 'waves'"):
        assemblies(files)


def test_a_module_means_the_same_when_another_page_borrows_it(assemblies):
    files = {"model.py": "G = 1", "waves/model.py": "G = 2", "orbits/model.py": "G = 3"}
    files["waves/speed.py"] = "from content.model import G\nSPEED = 10 * G"
    files["orbits/a.py"] = "from content.waves.speed import SPEED"
    pages = assemblies(files | {f"{name}/page.md": "{{ SPEED }}" for name in ("waves", "orbits")})
    assert printed(pages["waves"]) == printed(pages["orbits"]) == ["20"]


def test_a_pages_variable_is_not_passed_over_for_a_shared_input(assemblies):
    files = {"shared.py": f"{START}angle = {SLIDER}", "waves/page.md": "{{ angle }}"}
    with pytest.raises(BuildError, match=r"shared\.py:3 and another at .*waves.a\.py:1"):
        assemblies(files | {"waves/a.py": "angle = 30"})
    borrowed = assemblies(files | {"waves/a.py": "from content.shared import angle"})
    assert printed(borrowed["waves"]) == ["1"]


def test_a_pages_own_name_does_not_publish_its_baked_namesake(assemblies):
    recipe = f"{START}KEY = 'SECRET'\nsize = {SLIDER}\n@baked\ndef total():\n    return len(KEY)"
    files = {"shared.py": recipe, "waves/a.py": "KEY = 'C major'"}
    page = assemblies(files | {"waves/page.md": "{{ total * size }} {{ KEY }}"})["waves"]
    assert printed(page) == ["6", "C major"]
    assert not any(b"SECRET" in code for code in page.published.files.values())


def test_a_shared_footer_sees_a_variable_beside_a_pages_baked_code(assemblies):
    files = {"index/a.py": f"{START}YEAR = 9\n@baked\ndef total():\n    return 1"}
    assert printed(assemblies(files | {"footer.md": "{{ YEAR }}"}, ["index"])["index"]) == ["9"]


def test_what_one_page_sets_in_matplotlib_does_not_reach_the_next(assemblies):
    width = "import matplotlib\n{}\nWIDTH = matplotlib.rcParams['lines.linewidth']"
    files = {"waves/a.py": width.format("matplotlib.rc('lines', linewidth=7.5)")}
    files["orbits/a.py"] = width.format("")
    pages = assemblies(files | {f"{name}/page.md": "{{ WIDTH }}" for name in ("waves", "orbits")})
    assert printed(pages["waves"]) + printed(pages["orbits"]) == ["7.5", "1.5"]


def test_a_missing_picture_that_the_course_has_is_pointed_out(assemblies):
    with pytest.raises(BuildError, match=r"did you mean '\.\./art/logo\.svg'"):
        assemblies({"art/logo.svg": "<svg/>", "waves/page.md": "![A logo](art/logo.svg)"})
    with pytest.raises(BuildError, match=r"did you mean 'waves/rain\.csv'"):
        assemblies({"waves/rain.csv": "1"}, settings="data = ['rain.csv']")
