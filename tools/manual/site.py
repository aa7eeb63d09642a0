"""Lay the docs and the examples out as a course. `docs/README.md` gives their order."""

import json
import re
import shutil
from collections import Counter
from dataclasses import dataclass
from os.path import normpath
from pathlib import Path

from pygments.lexers import find_lexer_class_for_filename

from tools.manual import DOCS, ROOT, THEME
from tools.manual.examples import markdown_of, python_of
from tools.manual.links import relinked
from unroll.examples import SHORT_EXAMPLES
from unroll.render.anchors import slug
from unroll.render.media import MEDIA_TYPES

FRONT = DOCS / "README.md"
EXAMPLES = ROOT / "builder/unroll/examples"
FILES = "files"
"""The page that shows whatever else the docs link to."""

_ENTRY = re.compile(r"^## (.+)|^- \[(.+?)\]\((\S+?)\): (.+)", re.MULTILINE)
_MORE = "More"


@dataclass(frozen=True)
class Page:
    source: Path
    """A Markdown file, or an example's folder."""
    title: str
    section: str = ""
    description: str = ""

    @property
    def name(self) -> str:
        known = {FRONT: "index", ROOT / "README.md": "overview"}
        return known.get(self.source, self.source.stem.lower())


def write_manual(folder: Path) -> Path:
    shutil.copytree(THEME, emptied(folder), dirs_exist_ok=True)
    front = _read(FRONT)
    pages = [Page(FRONT, "Unroll"), *_listed(front)]
    pages += _unlisted(pages)
    names = {page.source: page.name for page in pages}
    for name, count in Counter([*names.values(), FILES]).items():
        if count > 1:
            raise SystemExit(f"two pages of the manual would be named '{name}'; rename one's file")
    files: set[Path] = set()
    for page in pages:
        home = folder / page.name
        if page.source.is_dir():
            _write_example(page, home)
        else:
            # The front page's lists give way to the contents that every course has.
            text = front.partition("\n## ")[0] if page.source == FRONT else _read(page.source)
            files |= _write_doc(page, text, home, names)
    listings = Page(ROOT / FILES, "Source files", pages[-1].section, "What the docs link to.")
    _write_page(listings, _listings(files), folder / FILES)
    order = _toml(pages=[*names.values(), FILES])
    _write(folder / "site.toml", order + _read(THEME / "site.toml"))
    return folder


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def _listed(front: str) -> list[Page]:
    pages, section = [], ""
    for heading, title, address, description in _ENTRY.findall(front.replace("'", "’")):
        section = heading or section
        if address:
            pages.append(Page(Path(normpath(DOCS / address)), title, section, description))
    return pages


def _unlisted(pages: list[Page]) -> list[Page]:
    """A page or an example that the front page has forgotten is published all the same."""
    sources = [*sorted(DOCS.rglob("*.md")), *(EXAMPLES / name for name in SHORT_EXAMPLES)]
    missing = [source for source in sources if source not in {page.source for page in pages}]
    for source in missing:
        print(f"{_shown(FRONT)} does not list {_shown(source)}, so it goes under '{_MORE}'")
    return [Page(source, source.stem.capitalize(), _MORE) for source in missing]


def _write_example(page: Page, home: Path) -> None:
    shutil.copytree(page.source / "content", home)
    _write(home / "site.toml", _toml(section=page.section) + _read(home / "site.toml"))
    command = f"[`unroll new DIR --example {page.name}`](../cli/#unroll-new)"
    with (home / "footer.md").open("a", encoding="utf-8") as footer:
        footer.write(f"\n{command} gives you this page’s Markdown and Python, to make your own.\n")


def _write_doc(page: Page, text: str, home: Path, names: dict[Path, str]) -> set[Path]:
    """Gives the files and folders that it links to, and that are not pages."""
    files, pictures = set(), set()

    def new_address(target: Path, fragment: str) -> str:
        if target == ROOT / "content":
            return "../../"  # The digit story, in the folder that holds the manual.
        if target in names:
            return f"../{names[target]}/" + (fragment and f"#{fragment}")
        if target.suffix in MEDIA_TYPES:
            pictures.add(target)
            return target.name
        files.add(target)
        return f"../{FILES}/#{slug(_shown(target))}"

    relinked(text, page.source, lambda *_: "")  # Names a broken link by its line in the doc.
    _write_page(page, relinked(markdown_of(text), page.source, new_address), home)
    if python := python_of(text):
        _write(home / "examples.py", python)
    samples = (path for path in page.source.parent.glob("*.csv") if f'"{path.name}"' in python)
    for path in [*pictures, *samples]:
        shutil.copy(path, home)
    return files


def _write_page(page: Page, markdown: str, home: Path) -> None:
    home.mkdir(exist_ok=True)
    settings = _toml(title=page.title, section=page.section, description=page.description)
    if page.name in ("index", "working"):  # Elsewhere, the code beside a figure is enough.
        settings += "working = true\n"
    _write(home / "site.toml", settings)
    _write(home / "page.md", f"---\nlayout: reference\n---\n{markdown}")


def _listings(files: set[Path]) -> str:
    parts = ["# Source files\n\nThe files of the repository that this manual links to.\n"]
    for linked in sorted(files):
        parts.append(f"## `{_shown(linked)}`\n")
        for path in sorted(filter(Path.is_file, linked.rglob("*"))) or [linked]:
            if path != linked:
                parts.append(f"### `{path.relative_to(linked).as_posix()}`\n")
            lexer = find_lexer_class_for_filename(path.name)
            parts.append(f"~~~~~{lexer.aliases[0] if lexer else ''}\n{_read(path)}~~~~~\n")
    return "\n".join(parts)


def _toml(**settings: str | list[str]) -> str:
    given = ((key, setting) for key, setting in settings.items() if setting)
    return "".join(f"{key} = {json.dumps(setting, ensure_ascii=False)}\n" for key, setting in given)


def _shown(path: Path) -> str:
    return path.relative_to(ROOT).as_posix()


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig").rstrip("\n") + "\n"


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8")
