"""The working holds the code that the page uses, and nothing that is not published."""

import json
import re
import zlib
from html import unescape

import pytest

from unroll.errors import BuildError
from unroll.publish.assembly import assemble
from unroll.runtime import Runtime
from unroll.source.site import read_site

ON = {"site.toml": 'title = "Test"\nworking = true\npackages = ["digitnet"]\n'}


@pytest.fixture
def working(write_site, monkeypatch):
    """What the page would fetch, less its script and styles. None if there is nothing."""
    monkeypatch.setattr(
        "unroll.publish.assembly.shipping.pack", lambda *_, **__: Runtime({}, {}, {})
    )

    def make(markdown, python="", files=ON):
        assembly = assemble(read_site(write_site(markdown, python, files)), quickly=True)
        names = [name for name in assembly.assets.fetched if name.startswith("working")]
        assert bool(names) == ("working" in assembly.context["wiring"])
        if not names:
            return None
        found = json.loads(zlib.decompress(assembly.assets.fetched[names[0]]))
        return {key: found[key] for key in ("cells", "entries")}

    return make


def text_of(entry):
    return unescape(re.sub("<[^>]*>", "", entry["code"]))


def test_it_is_off_unless_asked_for_and_on_a_page_without_python(working):
    assert working("{{ area }}", files={}) is None
    assert working("{{ fixed }}", "@value\ndef fixed():\n    return 1\n") is None


@pytest.mark.parametrize(
    ("lines", "cause"),
    [('working = "yes"', "true or false"), ("[words]\nworking = true", "move 'working' above")],
)
def test_a_bad_setting_has_its_line(working, lines, cause):
    with pytest.raises(BuildError, match=rf"site.toml:\d.*{cause}"):
        working("Hello", files={"site.toml": f'title = "Test"\n{lines}\n'})


def test_nothing_unpublished_is_in_it(working, monkeypatch):
    monkeypatch.setenv("TOKEN", "SECRET of the build")
    python = """
import os
from typing import TYPE_CHECKING
import digitnet
from unroll import File
if TYPE_CHECKING:
    from content.one.answers import answer
KEY = os.environ.get("TOKEN", "")
notes = File("one/notes.txt")

@value
def total(area, notes):
    return area + len(KEY) + len(notes) + digitnet.rasterize([]).ndim if area else answer()
"""
    files = {
        "one/notes.txt": "SECRET data",
        "one/answers.py": "from unroll import value\n@value\ndef answer():\n    return 'SECRET'\n",
        "one/private.py": "from math import pi  # SECRET remark\nCODE = 'SECRET'\n",
    }
    found = working("<!-- SECRET note -->\n{{ total * pi }}", python, ON | files)
    assert "SECRET" not in json.dumps(found)
    assert "chapter" not in json.dumps(found)
    assert "os.environ" in text_of(found["entries"]["one/figures.py:KEY"])


def test_a_listed_package_opens_as_far_as_its_bytecode_goes(working, tmp_path, monkeypatch):
    files = {
        "kiln/__init__.py": "from .firing import fire\n",
        "kiln/firing.py": (
            "from abc import ABC, abstractmethod\r\n"
            "from unlisted import cool\r\n"
            "# SECRET remark\r\n"
            "def fire(clays):\r\n"
            "    # SECRET line\r\n"
            "    return [cool(clay.heat('# é')) for clay in clays]  # SECRET end\r\n"
            "class Clay(ABC):\r\n"
            "    @abstractmethod\r\n"
            "    def heat(self, mark): ...\r\n"
            "class China(Clay):\r\n"
            "    def heat(self, mark): return 1300\r\n"
            "def unused(): return 'never called'\r\n"
        ),
        "unlisted.py": "def cool(heat):\n    'SECRET words'\n    return 'SECRET'\n",
    }
    for name, text in files.items():
        (tmp_path / "packages" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "packages" / name).write_bytes(text.encode())
    monkeypatch.syspath_prepend(tmp_path / "packages")
    python = "import kiln\n@value\ndef pots(area):\n    return kiln.fire([])\n"
    settings = {"site.toml": ON["site.toml"].replace("digitnet", "kiln")}
    entries = working("{{ len(pots) }}", python, settings)["entries"]
    fire, heat = "/kiln/firing.py:fire", "/kiln/firing.py:China.heat"
    assert entries["@pots"]["uses"] == [fire]
    code = "def fire(clays):\n    return [cool(clay.heat('# é')) for clay in clays]\n"
    assert (text_of(entries[fire]), entries[fire]["uses"]) == (code, ["unlisted.cool", heat])
    assert "1300" in text_of(entries[heat])
    assert not re.search("SECRET|never called", json.dumps(entries))

    monkeypatch.setattr("unroll.publish.working.entries._MOST_FROM_PACKAGES", 1)
    entries = working("{{ len(pots) + 1 }}", python, settings)["entries"]
    assert ("code" in entries[fire], "code" in entries[heat]) == (True, False)


def test_names_lead_where_python_would_take_them(working):
    python = """
from content.one import tools
from .tools import *
from .tools import Box as Crate
LIMIT = 2

@value
def box(area) -> Crate:
    from .more import late
    LIMIT = [half for half in (1, 2)]
    return Crate("é" and tools.third(area) + starred(len(LIMIT)) + late())
"""
    tools = """\
def half(x): return x / 2
def third(x): return x / 3
def starred(x): return x
class Base:
    # In cubic metres.
    @property
    def volume(self):
        return self.twice()
    def twice(self):
        return 2
class Box(Base):
    def __init__(self, size): pass
"""
    files = {"one/tools.py": tools.replace("\n", "\r\n"), "one/more.py": "late = lambda: 1"}
    found = working("{{ box.volume }}", python, ON | files)
    entries, home = found["entries"], "one/tools.py:"
    uses = {home + "Box", home + "third", home + "starred", "one/more.py:late"}
    assert set(entries["@box"]["uses"]) == uses
    assert f'data-to="{home}third">third<' in entries["@box"]["code"]
    assert found["cells"][0]["uses"] == [home + "Base.volume"]
    volume = entries[home + "Base.volume"]
    assert text_of(volume).splitlines() == [line[4:] for line in tools.splitlines()[4:8]]
    assert (volume["place"], volume["uses"]) == (home + "5", [home + "Base.twice"])
