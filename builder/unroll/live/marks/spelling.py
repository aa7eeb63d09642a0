"""Whether a column of text spells numbers or dates, as one from a CSV file may."""

import re
from datetime import datetime

_NOTHING = {"", "-", "–", "—", ".", "..", "?", "na", "n/a", "#n/a", "nan", "null"}
_NUMBER = r"[-+−]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"
_ISO_DATE = r"\d{4}-(0[1-9]|1[0-2])(-\d\d([T ]\d\d:\d\d.*)?)?"
_NEARLY = {
    "date": rf"{_ISO_DATE}|\d{{1,4}}[/.]\d\d?[/.]\d{{2,4}}\b.*|\d\d?:\d\d(:\d\d)?",
    "number": rf"{_NUMBER}|[-+−<>~]?[$€£¥]?\d[\d,.\s]*([%€]|\s\S{{1,4}})?",
}


def spelt(words: list[str], what: str) -> dict[str, float | datetime] | None:
    """What each word stands for, if all are numbers or all are dates. Blanks are left out."""
    given = _given(words)
    if all(re.fullmatch(_NUMBER, word) for word in given):
        return {word: float(word.replace("−", "-")) for word in given}
    if _are_seasons(given) or not all(re.fullmatch(_ISO_DATE, word) for word in given):
        return None
    try:
        return {word: datetime.fromisoformat(word + "-01" * (len(word) == 7)) for word in given}
    except ValueError as error:
        raise ValueError(f"{what} has a date that cannot be: {error}") from None


def doubt_about(words: list[str], what: str) -> str | None:
    """As categories, amounts would be drawn in the order that they came, whatever their size."""
    given = _given(words)
    for kind, exact in (("date", _ISO_DATE), ("number", _NUMBER)):
        nearly = sum(bool(re.fullmatch(_NEARLY[kind], word)) for word in given)
        odd = next((word for word in given if not re.fullmatch(exact, word)), None)
        if odd and 2 * nearly > len(given) and not _are_seasons(given):
            return (
                f"{what} looks like {kind}s, but {odd!r:.40} is not a plain {kind}; convert it, or "
                "if they are categories, list them in Axis(ticks=)"
            )
    return None


def _given(words: list[str]) -> list[str]:
    return [word for word in dict.fromkeys(words) if word.lower() not in _NOTHING]


def _are_seasons(words: list[str]) -> bool:
    """Such as "2009-10" and "2010-11"."""
    are_pairs = len(words) > 1 and all(re.fullmatch(r"\d{4}-\d\d", word) for word in words)
    return are_pairs and all((int(word[:4]) + 1) % 100 == int(word[5:]) for word in words)
