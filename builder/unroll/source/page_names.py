"""The folders that the setting `pages` names. Each name is also part of an address."""

import re
import unicodedata
from pathlib import Path

from unroll.errors import Place, suggestion
from unroll.source.course import INDEX
from unroll.source.folders import entries_in

MOST_PAGES = 500


def page_folders(root: Path, listed: list[str], place: Place) -> dict[str, Path]:
    """By name, in reading order. `place` is the line of the setting."""
    if len(listed) > MOST_PAGES:
        raise place.error(f"a site may have {MOST_PAGES} pages, and this lists {len(listed):,}")
    # Looked up in a listing, so that capitals matter, and the form of an accent does not, anywhere.
    present = {composed(path.name): path for path in entries_in(root)}
    folders: dict[str, Path] = {}
    spellings: dict[str, str] = {}
    for written in listed:
        name = composed(written).replace("\\", "/").removeprefix("./").rstrip("/")
        if why := _why_not(name, root):
            raise place.error(f"'{written}' cannot be a page: {why}")
        if (first := spellings.get(name.casefold())) == name:
            raise place.error(f"the page '{name}' is listed twice")
        if first:
            raise place.error(
                f"the pages '{first}' and '{name}' differ only in capitals, which some systems "
                "do not tell apart; rename one"
            )
        if name not in present or not present[name].is_dir():
            known = (each for each, path in present.items() if path.is_dir())
            hint = suggestion(name, known)
            if f"{name}.md" in present:
                hint = f"; make one, and move {name}.md into it"
            raise place.error(f"the page '{name}' has no folder{hint}")
        spellings[name.casefold()], folders[name] = name, present[name]
    return folders


def composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _why_not(name: str, root: Path) -> str | None:
    if not name or "/" in name or not name.strip("."):
        return "a page is a folder that stands beside site.toml"
    if name.lower().endswith(".md"):
        return "a page is a folder, so move the file into one and list that"
    if (plain := "".join(map(_in_address, name))) != name:
        plain = re.sub("-+", "-", plain).strip("-").lower() or "page"
        return f"its name is its address, so use letters, digits, '-' and '_', like '{plain}'"
    if name.lower() == INDEX and name != INDEX:
        return f"the front page is '{INDEX}', in lower case"
    if name == "templates" and any((root / name).glob("**/*.html")):
        return "that folder holds the site's templates"
    if name.lower() == "assets":
        return "the built site keeps its own files in a folder of that name"
    return None


def _in_address(letter: str) -> str:
    return letter if letter == "_" or unicodedata.category(letter)[0] in "LMN" else "-"
