"""A CSV file as people save it, or a message that says what is wrong with it."""

import io
import re
from collections.abc import Iterator
from itertools import dropwhile

import numpy as np
from numpy.typing import NDArray

from unroll.live.own.base import Unusable

_MISSING = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null"}
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)
_MOST_NAMED = 8
_MOST_TITLES = 30


class Table(dict[str, list[str]]):
    """Columns of text. A name is found whatever its capitals."""

    lines: tuple[int, ...] = ()
    """The line of the file that each row starts on."""
    separator = ","

    def __missing__(self, name: str) -> list[str]:
        if (found := self._spelling_of(name)) is None:
            names = ", ".join([*self][:_MOST_NAMED]) + ", …" * (len(self) > _MOST_NAMED)
            raise Unusable(
                "It has no column “{name}”, only: {names}.", name=name, names=names[:200]
            )
        return self[found]

    def __contains__(self, name: object) -> bool:
        return self._spelling_of(name) is not None

    def get(self, name: str, default: object = None) -> object:  # type: ignore[override]
        return self[name] if name in self else default  # noqa: SIM401

    def numbers(self, name: str) -> NDArray[np.float64]:
        """A column as floats, with NaN for what is blank."""
        cells = self[name]
        given = {c: c.replace("−", "-") for c in dict.fromkeys(cells) if c.lower() not in _MISSING}
        # Spreadsheets part cells with semicolons where the comma marks decimals.
        usual = "," if self.separator == ";" else "."
        mark = "," if self.separator != "," and any("," in cell for cell in given) else "."
        marked = [cell for cell in given if mark in cell]
        if mark != usual and marked and all(_GROUPED.fullmatch(given[cell]) for cell in marked):
            raise Unusable(
                "In line {line}, “{cell}” may have decimals or thousands. Save plain numbers.",
                line=self.lines[cells.index(marked[0])],
                cell=marked[0],
            )
        meant = {}
        for cell, written in given.items():
            plain = written.replace(mark, ".")
            if not _NUMBER.fullmatch(plain) or (mark == "," and "." in written):
                raise Unusable(
                    "In line {line}, “{cell}” under “{name}” is not a plain number.",
                    line=self.lines[cells.index(cell)],
                    cell=cell[:40],
                    name=name,
                )
            meant[cell] = float(plain)
        numbers = np.array([meant.get(cell, np.nan) for cell in cells], dtype=np.float64)
        is_labelled = any(_TOTAL.fullmatch(column[-1]) for column in self.values())
        if is_labelled and np.isclose(numbers[-1], np.nansum(numbers[:-1]), rtol=1e-3):
            raise Unusable("Line {line} is a total of the others. Remove it.", line=self.lines[-1])
        return numbers

    def _spelling_of(self, name: object) -> str | None:
        return next((each for each in self if _plain(each) == _plain(str(name))), None)


def read_table(text: str) -> Table:
    text = _composed(text)
    separator = separator_of(text)
    rows = [(line, row) for line, row in _rows(text, separator) if any(row)]
    if rows and rows[0][1][0].lower().startswith("sep="):
        del rows[0]
    del rows[: _rows_of_title([row for _, row in rows[:_MOST_TITLES]])]
    if len(rows) < 2:
        raise Unusable("It needs a row of names, and at least one row below that.")
    (first, names), body = rows[0], rows[1:]
    for line, row in body:
        if any(row[len(names) :]):
            raise Unusable(
                "Line {line} has more cells than line {first}, which should name the columns.",
                line=line,
                first=first,
            )
    table = Table()
    table.lines, table.separator = tuple(line for line, _ in body), separator
    taken = set()
    for at, name in enumerate(names):
        column = [row[at] if at < len(row) else "" for _, row in body]
        # pandas and R leave the first column without a name.
        if not name and at and any(column):
            raise Unusable("Line {first} should name every column, but does not.", first=first)
        if name and _plain(name) in taken:
            raise Unusable("It has two columns called “{name}”.", name=name[:40])
        if name:
            taken.add(_plain(name))
            table[name] = column
    return table


def _rows_of_title(rows: list[list[str]]) -> int:
    """Notes above the table are narrower than it, and its names are words over numbers."""
    widths = [sum(map(bool, row)) for row in rows]
    at = widths.index(max(widths)) if widths else 0
    names, below = (
        any(_NUMBER.fullmatch(cell.replace(",", ".")) for row in part for cell in row)
        for part in (rows[at : at + 1], rows[at + 1 : at + 2])
    )
    # With one name missing, the first row may be the names as pandas and R write them.
    return at if below and not names and rows[0][0] else 0


def separator_of(text: str, among: str = "\t;,") -> str:
    """The commonest in the first line, outside quotes, unless another suits the next better."""
    lines = [line for line in re.sub(r'"[^"]*"', "x", text[:20_000]).splitlines() if line.strip()]
    # A title may have none, while every line of the table has some.
    parted = list(dropwhile(set(among).isdisjoint, lines[:_MOST_TITLES]))
    if len(parted) > 1 and not any(map(set(among).isdisjoint, parted)):
        lines = parted

    def fit(separator: str) -> tuple[bool, int]:
        counts = [line.count(separator) for line in lines[:5]] or [0]
        return bool(counts[0]) and len(set(counts)) == 1, counts[0]

    # In a tie the comma loses, since it turns up in names and numbers.
    best = max(among, key=fit)
    return best if fit(best)[1] else ","


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    import csv  # It is not part of start-up.

    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            yield line, list(map(str.strip, row))
            line = reader.line_num + 1
    except csv.Error:
        raise Unusable("From line {line}, its quotation marks do not pair up.", line=line) from None


def _composed(text: str) -> str:
    """With each accent and its letter as one character."""
    if text.isascii():
        return text
    import unicodedata  # Its tables are a download of their own.

    return unicodedata.normalize("NFC", text)


def _plain(name: str) -> str:
    return " ".join(_composed(name).casefold().split())
