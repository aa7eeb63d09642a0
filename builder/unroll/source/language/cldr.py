"""How a language writes numbers, dates and quotations, from CLDR by way of Babel."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from unroll.live.language import ENGLISH, Language, current

if TYPE_CHECKING:
    from babel import Locale

# Babel leaves out two things that CLDR has. These are version 48's, wherever a locale differs from
# its parent, except that Spain, Switzerland and French inner quotations have their printers'
# marks.
_QUOTES = {
    "„“‚‘": "bs-Cyrl cs de dsb et hr hsb is ksh lb luy mk nds sk sl",
    "«»“”": "ast blo bm br ca cv dyo el es eu ewo fr fr-CA ie it kab kk lij mg mua nnh pms "
    "pt-PT sc sg ti",
    "«»‹›": "am az-Arab az-Cyrl de-CH de-LI fa fr-CH gsw jgo kkj mzn rm sdh wae",
    "«»„“": "bas be bua ky os ru sah tyv uk",
    "«»‘’": "dua ksf no rw",
    "«»«»": "ht hy oc yav",
    "«»„”": "shi zgh",
    "»«›‹": "kk-Arab ug",
    "「」『』": "ja yue zh-Hant",
    "””’’": "fi he lag rn se sn sv yi",
    "”“’‘": "ar lld ms-Arab syr ur",
    "„”«»": "nmg pl ro",
    "„”»«": "hu szl",
    "„”‚’": "agq ff",
    "„”‘’": "bs",
    "„”’’": "sr",
    "„“„“": "bg lt prg sgs",
    "„“«»": "ka",
    "‘’‘’": "nl",
    "‘’“”": "fur ia ti-ER tn",
    "“”«»": "eo",
    "“”“”": "tk",
    "“”’‘": "uz",
    "“’“”": "st",
    "“”‘’": "bm-Nkoo es-419 ff-Adlm uz-Arab uz-Cyrl",
}
_DIGITS_BEFORE_A_GROUP = {
    1: "es-419 pt-AO",
    2: "be bg es et hu hy ia ie it ka lv pl pt-PT ru-UA sl sq",
    3: "ee",
}
_SKELETONS = {
    "year": "y",
    "month": "yMMM",
    "whole month": "yMMMM",
    "day": "yMMMd",
    "day of year": "MMMd",
    "digits": "yMd",
    "minute": "Hm",
    "second": "Hms",
}
_FIELDS = {"d": "day", "M": "month", "L": "month", "H": "hour", "m": "minute", "s": "second"}
_MONTH_NAMES = [("M", 3), ("L", 3), ("M", 4), ("L", 4)]
_DIRECTION_MARKS = "[\u200e\u200f\u061c]"


def is_known(tag: str) -> bool:
    return tag.lower() == "en" or bool(_locale(tag))


def cldr_licence() -> dict[str, str]:
    """By name, if the page in hand carries any of its data."""
    if current().tag == "en":
        return {}
    text = files("babel") / "locale-data" / "LICENSE.unicode"
    return {"Unicode CLDR": text.read_text(encoding="utf-8")}


def lineage(tag: str) -> list[str]:
    """From the locale itself to its plain language: "zh-TW" gives "zh-Hant-TW" and "zh-Hant"."""
    if tag.lower() == "en" or not (locale := _locale(tag)):
        return [tag.partition("-")[0].lower()]
    from babel.core import get_global

    found, name = [], str(locale)
    while name not in ("", "root"):
        found.append(name.replace("_", "-"))
        name = get_global("parent_exceptions").get(name) or name.rpartition("_")[0]
    return found


@cache
def conventions(tag: str) -> Language:
    """A language that CLDR lacks is written as English is."""
    if tag.lower() == "en" or not (locale := _locale(tag)):  # So English never imports Babel.
        return ENGLISH
    family = lineage(tag)
    language = Language(tag=family[0], **_numbers(locale, family))
    if locale.language == "en":
        # Only its numbers change from region to region, and in most they do not.
        if (language.decimal, language.group, language.grouping) == ENGLISH[1:4]:
            return ENGLISH
        return language._replace(large=_large(locale, "long"))
    quotes = list(_inherited(_QUOTES, family, "“”‘’"))
    if locale.language == "fr":
        space = "\u00a0" if locale.territory == "CA" else "\u202f"
        quotes[:2] = quotes[0] + space, space + quotes[1]
    return language._replace(large=_large(locale, "short"), quotes=quotes, **_dates(locale))


@cache
def _locale(tag: str) -> "Locale | None":
    """What CLDR does not know of a tag is dropped from its end."""
    from babel import Locale, UnknownLocaleError

    parts = re.split("-[a-z]-", tag.lower())[0].split("-")[:3]
    for count in range(len(parts), 0, -1):
        try:
            found = Locale.parse("_".join(parts[:count]))
        except (UnknownLocaleError, ValueError):
            continue
        return None if parts[0] == "und" else found
    return None


def _inherited(table: Mapping[Any, str], family: list[str], otherwise: Any) -> Any:
    found = (key for name in family for key, names in table.items() if name in names.split())
    return next(found, otherwise)


def _numbers(locale: "Locale", family: list[str]) -> dict[str, Any]:
    """For the digits 0 to 9, which are the ones that Python writes."""
    symbols, (last, others) = locale.number_symbols["latn"], locale.decimal_formats[None].grouping
    percent, money = locale.percent_formats[None], locale.currency_formats["standard"]
    around_money = f"{money.prefix[0]}{{amount}}{money.suffix[0]}"
    return {
        "decimal": symbols["decimal"],
        "group": symbols["group"],
        "grouping": [last, others, last + _inherited(_DIGITS_BEFORE_A_GROUP, family, 1)],
        "minus": symbols["minusSign"],
        "percent": f"{percent.prefix[0]}{{}}{percent.suffix[0]}".replace(
            "%", symbols["percentSign"]
        ),
        "money": re.sub(_DIRECTION_MARKS, "", around_money).replace("¤", "{sign}"),
    }


def _large(locale: "Locale", length: str) -> list[list[Any]]:
    """Short names such as "Mio." have no plural to get wrong. Thousands stay in digits."""
    found: list[list[Any]] = []
    patterns = locale.compact_decimal_formats[length]["other"]
    for size in sorted(patterns, key=int):
        least, written = len(size) - 1, patterns[size].pattern.partition(";")[0]
        power = least + 1 - written.count("0")
        pattern = re.sub(f"'|{_DIRECTION_MARKS}", "", re.sub("0+", "{}", written))
        if power > 3 and pattern != "{}" and [power, pattern] not in (each[1:] for each in found):
            found.append([least, power, pattern])
    return [[least, power, _isolated(pattern, locale)] for least, power, pattern in found[::-1]]


def _isolated(pattern: str, locale: "Locale") -> str:
    """A figure runs from left to right, which would scramble "9 يونيو 2024"."""
    return f"\u2067{pattern}\u2069" if locale.text_direction == "rtl" else pattern


def _dates(locale: "Locale") -> dict[str, Any]:
    patterns = {form: locale.datetime_skeletons[name] for form, name in _SKELETONS.items()}
    patterns["whole day"] = locale.date_formats["long"]
    dates = {form: "".join(_template(each.pattern, locale)) for form, each in patterns.items()}
    dates |= {form: _isolated(dates[form], locale) for form in ("month", "day", "day of year")}
    kinds = [(use, width) for width in ("abbreviated", "wide") for use in ("format", "stand-alone")]
    days, halves = locale.days["format"], locale.day_periods["format"]["abbreviated"]
    return {
        "dates": dates | {"both": str(locale.datetime_formats["medium"]).replace("'", "")},
        "months": [[locale.months[use][width][at] for use, width in kinds] for at in range(1, 13)],
        "weekdays": [[days["abbreviated"][at], days["wide"][at]] for at in range(7)],
        "halves": [halves["am"], halves["pm"]],
    }


def _template(pattern: str, locale: "Locale") -> Iterator[str]:
    """A CLDR pattern as one for `str.format`."""
    from babel.dates import format_date, tokenize_pattern

    for kind, token in tokenize_pattern(pattern):
        if kind != "field" or isinstance(token, str):
            yield str(token)
        elif token in _MONTH_NAMES:
            yield f"{{1[{_MONTH_NAMES.index(token)}]}}"
        elif token[0] in "yY":
            yield "{0.year}"
        elif token[0] in _FIELDS:
            yield f"{{0.{_FIELDS[token[0]]}{':02' * (token[1] == 2)}}}{'{2}' * (token[0] == 's')}"
        else:  # The era, which is always the same.
            yield format_date(date(2000, 1, 1), token[0] * token[1], locale)
