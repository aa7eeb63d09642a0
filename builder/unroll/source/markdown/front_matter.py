"""The settings at the top of a Markdown file."""

import re
from functools import lru_cache
from pathlib import Path

import yaml
from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin

from unroll.errors import BuildError, Place, choices
from unroll.source.text_files import MOST_BYTES, read_text

_SETTINGS = ("label", "layout", "description", "language", "draft")
_LAYOUTS = ("chapter", "cover", "reference")
_TRUTH = dict.fromkeys(["true", "yes", "y", "on"], True) | dict.fromkeys(
    ["false", "no", "n", "off"], False
)
# It knows no other syntax, so nothing in a draft's body can trouble it.
_FINDER = MarkdownIt("zero").use(front_matter_plugin).disable("inline")
# Hugo's TOML, or front matter below a comment. Either would be published as prose.
_MISPLACED_DRAFT = re.compile(
    r"(?:\+\+\+|(?>(?:<!--(?s:.*?)-->\s*)+)---) *\n(?:(?!---|\+\+\+).*\n)*?draft *[:=] *true", re.I
)


def chapter_settings(text: str, start: Place) -> dict[str, str]:
    """`text` is what stands between the lines of dashes, and `start` is the first of those."""
    settings: dict[str, str] = {}
    for name, setting, place in _entries(text, start):
        if name not in _SETTINGS:
            hint = "; write it as '# A title'" if name == "title" else choices(name, _SETTINGS)
            raise place.error(f"unknown setting '{name}'{hint}")
        if name in settings:
            raise place.error(f"'{name}' is set twice")
        if not isinstance(setting, yaml.ScalarNode):
            raise place.error(f"'{name}' must be plain text")
        settings[name] = setting.value.lower() if name == "layout" else setting.value
        if name == "layout" and settings[name] not in _LAYOUTS:
            raise place.error(f"the layout must be {', '.join(_LAYOUTS[:-1])} or {_LAYOUTS[-1]}")
    # These are read before the rest of the file is.
    for name in ("draft", "language", "description"):
        settings.pop(name, None)
    return settings


def stated_language(path: Path) -> tuple[str, Place] | None:
    """As it is typed, and where."""
    return _stated("language", path, read_text(path))


def stated_description(path: Path) -> str:
    found = _stated("description", path, read_text(path))
    return found[0].strip() if found else ""


@lru_cache(maxsize=1024)
def _stated(wanted: str, path: Path, text: str) -> tuple[str, Place] | None:
    for name, setting, place in _entries_atop(*_body(path, text)):
        if name == wanted:
            return setting.value if isinstance(setting, yaml.ScalarNode) else "", place
    return None


def is_draft(path: Path) -> bool:
    """Nothing else about a draft has to be right: not its other settings, size or encoding."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return _says_draft(path, file.read(MOST_BYTES))


@lru_cache(maxsize=1024)
def _says_draft(path: Path, text: str) -> bool:
    body, start = _body(path, text)
    if _MISPLACED_DRAFT.match(body):
        raise start.error("write 'draft: true' between lines of '---', at the very top")
    found = [entry for entry in _entries_atop(body, start) if entry[0] == "draft"]
    if not found:
        return False
    _, setting, place = found[-1]
    if len(found) > 1:
        raise place.error("'draft' is set twice")
    if not isinstance(setting, yaml.ScalarNode) or setting.value.lower() not in _TRUTH:
        raise place.error("'draft' must be true or false")
    return _TRUTH[setting.value.lower()]


def _body(path: Path, text: str) -> tuple[str, Place]:
    body = text.lstrip()
    return body, Place(path, text.count("\n", 0, len(text) - len(body)) + 1)


def _entries_atop(body: str, start: Place) -> list[tuple[str, yaml.Node, Place]]:
    if not body.startswith("---") or (first := _FINDER.parse(body)[0]).type != "front_matter":
        return []
    return _entries(first.content, start)


def _entries(text: str, start: Place) -> list[tuple[str, yaml.Node, Place]]:
    path, first = start.path, start.line + 1
    try:
        # Nodes keep their lines, and their text as written: 00 is not 0.
        root = yaml.compose(text)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = f"bad front matter: {getattr(error, 'problem', str(error).splitlines()[0])}"
        raise BuildError(cause, path, first + (mark.line if mark else 0)) from None
    except RecursionError:
        raise BuildError("bad front matter: it is nested too deeply", path, first) from None
    if root and not isinstance(root, yaml.MappingNode):
        raise BuildError("front matter is lines like 'label: Part 1'", path, first)
    return [
        (str(key.value).lower(), setting, Place(path, first + key.start_mark.line))
        for key, setting in (root.value if root else [])
    ]
