"""Readers get the Python that the page uses, and nothing else."""

import io
import json
import lzma
import re
from base64 import b64decode

import pytest
from PIL import ExifTags, Image

from unroll.cli import main
from unroll.commands.build import build
from unroll.commands.server import served
from unroll.publish.assembly import assemble
from unroll.publish.verify import verify
from unroll.source.site import read_site

SECRET_VALUE = "from unroll import value\n@value\ndef %s(size): return 'hush'\n"

UNUSED = {
    "secrets.py": "import numpy as np\nKEY = 'hush'",
    "answers.py": "from content.one.figures import size\n" + SECRET_VALUE % "answer",
    "fetch_data.py": "import not_installed\nopen('hush.csv')",
    "test_figures.py": "import pytest, unroll  # hush",
    "one/figures (conflicted copy).py": SECRET_VALUE % "area",
    "plot.py": "from content.one.figures import size\nimport not_installed  # hush",
    "tables/a.csv~": "hush",
    "tables/a (conflicted copy).csv": "hush",
    "private/grades.py": "GRADES = 'hush'",
    "tests/test_it.py": "import pytest\ndef broken(hush:",
    "left_out/text.md": "hush",
    "left_out/answers.py": SECRET_VALUE % "solution",
    "one/marking.py": "from unroll import claim\n@claim\ndef fair(size): return 'hush'",
    "one/key.csv": "hush",
}
USED = {
    "site.toml": 'title = "A"\nchapters = ["one"]\ndata = ["plan.json", "by_name.py", "tables/*"]',
    "plan.json": '{"mine": 11}',
    "tables/a.csv": "1",
    "__init__.py": "BASE = 100",
    "by_name.py": "N = 13",
    "constants.py": "from content.helpers.deep import DEPTH\nimport math\nPASSWORD = 'hush'",
    "helpers/__init__.py": "",
    "helpers/deep.py": "DEPTH = 7",
    "one/seldom.py": "N = 5",
    "models/tides.py": "N = 17",
}
PYTHON = """
import json
from importlib import import_module
from pathlib import Path
import numpy as np
from unroll import File
from content import BASE

key_file = File("one/key.csv")

@value
def total(size):
    from . import seldom
    plan = json.loads((Path(__file__).parents[1] / "plan.json").read_text())
    model, other = "tides", "content.by_name"
    named = import_module(f"content.models.{model}").N + import_module(other).N
    return BASE * size + seldom.N + plan["mine"] + named

@value
def only_for_tests(size):
    return -size
"""


@pytest.fixture
def site(write_site):
    return write_site("{{ total }} {{ np.sign(math.pi) * DEPTH:.0f }}", PYTHON, UNUSED | USED)


def test_only_what_the_cells_reach_is_in_any_published_file(site):
    assets = assemble(read_site(site)).assets
    (archive,) = (data for name, data in assets.fetched.items() if name.startswith("site."))
    listing, _, contents = lzma.decompress(archive).partition(b"\n")
    paths = {path for path, _ in json.loads(listing) if "__pycache__" not in path}
    own = {*USED, "one/figures.py"} - {"site.toml"}
    assert paths == {"/site/plan.json", *(f"/site/content/{name}" for name in own)}
    assert b"hush" not in contents
    assert b"hush" not in assets.files.values()


def test_list_names_what_is_published(site, capsys):
    (site / "one/chapter.md").write_text("{{ DEPTH * size }} [A table](key.csv)")
    (site / "templates/widgets").mkdir(parents=True)
    (site / "templates/widgets/button.html").write_text("<button></button>")
    (site / "site.toml").write_text(USED["site.toml"] + '\npackages = ["digitnet"]')
    assert main(["list", str(site)]) == 0
    assert [line.split() for line in capsys.readouterr().out.splitlines()] == [
        ["prose", "one/chapter.md"],
        *(["python", name] for name in ("__init__.py", "by_name.py")),
        *(["python", f"helpers/{name}"] for name in ("__init__.py", "deep.py")),
        ["python", "models/tides.py"],
        *(["python", f"one/{name}"] for name in ("figures.py", "seldom.py")),
        ["imports", "constants.py"],
        ["data", "plan.json"],
        ["data", "tables/a.csv"],
        ["linked", "one/key.csv"],
        ["theme", "templates/widgets/button.html"],
        ["package", "digitnet"],
    ]


def test_a_module_listed_as_data_brings_all_that_it_defines(write_site):
    python = "from unroll import File\ntable = File('one/a.csv')\nrows = value(lambda table: 1)"
    files = {"site.toml": 'title = "A"\ndata = ["one/figures.py"]', "one/a.csv": "a table"}
    assembly = assemble(read_site(write_site("Hello", python, files)), quickly=True)
    assert "rows" in assembly.published.definitions
    assert b"a table" in assembly.assets.fetched.values()


def test_it_is_enough_for_the_page(site, tmp_path, new_reader):
    build(site, tmp_path / "out")
    assert "hush" not in (tmp_path / "out/index.html").read_text(encoding="utf-8")
    with served(tmp_path / "out") as address:
        reader = new_reader().open(address)
        reader.set("size", 2)
        assert f"{100 * 2 + 5 + 11 + 17 + 13} 7" in reader.page.inner_text("main")
        assert (reader.get("only_for_tests"), reader.errors) == (-2, [])


PHOTOGRAPHS = """
from pathlib import Path
from unroll import File

late = File("one/late.jpg")

@figure(alt="Two photographs")
def photographs(late):
    early = (Path(__file__).parent / "early.jpg").read_bytes()
    return marks.row(marks.image(late), marks.image(early))
"""


def test_a_photograph_that_python_reads_is_published_without_its_location(write_site):
    exif, file = Image.Exif(), io.BytesIO()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "hush hush"
    Image.new("RGB", (2, 2)).save(file, "JPEG", exif=exif)
    assert b"hush" in file.getvalue()
    files = dict.fromkeys(["one/early.jpg", "one/late.jpg"], file.getvalue())
    files["site.toml"] = 'title = "A"\ndata = ["one/early.jpg"]'
    markdown = ":: figure photographs\n\n{{ size }}"
    assembly = assemble(read_site(write_site(markdown, PHOTOGRAPHS, files)))
    verify(assembly)
    printed = re.findall(r'base64,([^"]+)">', assembly.hosted_page())
    fetched = assembly.assets.fetched
    (archive,) = (lzma.decompress(fetched[name]) for name in fetched if name.startswith("site."))
    assert len(printed) == 2
    assert not any(
        b"hush hush" in data for data in [*map(b64decode, printed), archive, *fetched.values()]
    )
