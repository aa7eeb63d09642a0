"""Dates and times in the page's language."""

import re
from datetime import date, datetime, time

from unroll.live.language import current


def as_date(when: date, form: str, decimals: int = 0) -> str:
    """`form` names one of the language's patterns, and `decimals` are those of the seconds."""
    language, fraction = current(), ""
    if decimals and isinstance(when, datetime):
        fraction = language.decimal + f"{when.microsecond:06}"[:decimals]
    return language.dates[form].format(when, language.months[when.month - 1], fraction)


def with_time(when: datetime, form: str, clock: str, decimals: int = 0) -> str:
    return current().dates["both"].format(as_date(when, clock, decimals), as_date(when, form))


def in_full(when: date) -> str:
    """As a sentence has it, in a language other than English. Midnight goes unsaid."""
    if not isinstance(when, datetime) or when.time() == time():
        return as_date(when, "whole day")
    clock = "second" if when.second or when.microsecond else "minute"
    return with_time(when, "whole day", clock, len(f"{when.microsecond:06}".rstrip("0")))


def by_strftime(when: date, format: str) -> str:
    """The names are the language's, and so are the layouts of %x, %X and %c."""
    language = current()
    if not language.weekdays:
        return when.strftime(format)
    moment = when if isinstance(when, datetime) else datetime.combine(when, time())
    # Many languages decline a month's name after its day.
    is_alone = not re.search(r"%[-_#]?[de]", format.replace("%%", ""))
    month, weekday = language.months[when.month - 1], language.weekdays[when.weekday()]

    def written(code: re.Match[str]) -> str:
        match code[2]:
            case "b" | "h" | "B":
                words = month[2 * (code[2] == "B") + is_alone]
            case "a" | "A":
                words = weekday[code[2] == "A"]
            case "p":
                words = language.halves[moment.hour >= 12]
            case "P":
                words = language.halves[moment.hour >= 12].lower()
            case "x" | "X":
                words = as_date(moment, "digits" if code[2] == "x" else "second")
            case "c":
                words = with_time(moment, "day", "second")
            case _:
                return when.strftime(code[0])
        return words.upper() if code[1] == "^" else words

    return re.sub(r"%([-_0^#:]?)(.)", written, format)
