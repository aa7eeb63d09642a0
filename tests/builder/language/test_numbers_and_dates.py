"""Expected values are written out, or come from Babel's formatters, which no page uses."""

import json
import random
import re
from datetime import date, datetime
from decimal import Decimal
from html import unescape

import numpy as np
import pytest
from babel.dates import format_date, format_skeleton
from babel.localedata import locale_identifiers
from babel.numbers import format_decimal, format_percent

from unroll import formatted, marks
from unroll.live.in_maths import maths_format
from unroll.live.language import ENGLISH, Language, speaking
from unroll.live.marks.scales.date_ticks import date_ticks
from unroll.live.marks.scales.words import date_words, in_format, number_words, tick_words
from unroll.live.own.writing import as_bytes
from unroll.live.summaries import summary
from unroll.publish.verify.figure_differences import figure_difference
from unroll.publish.verify.plain_numbers import plain_numbers, with_plain_numbers
from unroll.source.language.cldr import conventions

DAY = date(2024, 3, 1)
USUAL = ["de", "fr", "es", "pt-BR", "pt-PT", "ja", "zh-TW", "hi", "sv", "tr", "ar", "ru"]
TAGS = USUAL + [
    name.replace("_", "-")
    for name in random.Random(1).sample(sorted(locale_identifiers()), 25)
    if not name.startswith("en")
]


def spoken(tag):
    """As the browser gets it."""
    return speaking(Language(**json.loads(json.dumps(conventions(tag).as_json()))))


def spaces(text):
    """In the tables, _ is a space that does not break, and ~ a narrow one."""
    return text.replace("_", "\u00a0").replace("~", "\u202f")


def seconds(*moments):
    return np.array(moments, "datetime64[ms]").astype(float) / 1000


@pytest.mark.parametrize(
    ("tag", "value", "format", "expected"),
    [
        ("de", 30500.0, ",.1f", "30.500,0"),
        ("de", 30500.25, "", "30500,25"),
        ("de", 2024, "", "2024"),
        ("de", -0.001, ".1f", "0,0"),
        ("de", -0.125, "+.1%", "-12,5_%"),
        ("de", 1.5e-7, ".2e", "1,50e-07"),
        ("de", 2.5, ".>6.1f", "...2,5"),
        ("de", Decimal("1.50"), "", "1,50"),
        ("de", np.float32(0.5), "", "0,5"),
        ("de", (1.5, -2000), "", "(1,5; -2000)"),
        ("de", np.array([1.0, 2.5]), "", "[1  2,5]"),
        ("de", "version 3.11, 1,000 times", "", "version 3.11, 1,000 times"),
        ("de", ["1.5", 2.5], "", "['1.5', 2.5]"),
        ("de", float("nan"), ".1f", "nan"),
        ("de-CH", 1234567.5, ",.1f", "1'234'567.5"),
        ("fr", 1234567.5, ",.1f", "1~234~567,5"),
        ("es", 1234.5, ",.1f", "1234,5"),
        ("es", 12345, ",", "12.345"),
        ("es-MX", 1234.5, ",.1f", "1,234.5"),
        ("hi", 123456789.1234, ",.4f", "12,34,56,789.1234"),
        ("en-IN", 1234567, ",", "12,34,567"),
        ("sv", -3, "", "−3"),
        ("tr", -0.5, ".0%", "-%50"),
        ("de", DAY, "", "1. März 2024"),
        ("de", DAY, "%A, %d. %B %Y (%%B) %x", "Freitag, 01. März 2024 (%B) 1.3.2024"),
        ("de", DAY, "%Y-%m-%d", "2024-03-01"),
        ("de", np.datetime64("2024-10"), "", "Oktober 2024"),
        ("de", np.datetime64("2024-03-01T00:00:00.000"), "", "1. März 2024"),
        ("de", np.datetime64("NaT", "s"), "", "NaT"),
        ("de", datetime(2024, 3, 1, 9, 5, 7, 250000), "", "1. März 2024, 09:05:07,25"),
        ("ru", DAY, "%d %B", "01 марта"),
        ("ru", DAY, "%B %Y", "март 2024"),
        ("ja", datetime(2024, 3, 1, 15), "%P%I時", "午後03時"),
        ("ja", datetime(2024, 3, 1, 15), "%p%I時 (%a)", "午後03時 (金)"),
        ("en-IN", DAY, "", "2024-03-01"),
    ],
)
def test_a_live_value(tag, value, format, expected):
    with spoken(tag):
        assert formatted(value, format).replace("’", "'") == spaces(expected)


@pytest.mark.parametrize("tag", TAGS)
def test_it_writes_as_babel_does_and_check_reads_that_back(tag):
    chance, locale = random.Random(tag), conventions(tag).tag.replace("-", "_")
    for _ in range(20):
        # Large, since Babel would group a small number in Spanish.
        number = round(10 ** chance.uniform(5, 12)) + chance.choice([0.25, 0.5])
        day = date.fromordinal(chance.randrange(700_000, 750_000))
        with spoken(tag):
            written, share = formatted(number, ",.15g"), formatted(0.37, ".0%")
            assert written == format_decimal(number, locale=locale)
            assert number_words(np.array([number // 1000])) == [
                formatted(int(number // 1000), "," * (number >= 1e7))
            ]
            assert formatted(day) == format_date(day, "long", locale)
            (short,) = date_words(seconds(day))
            assert short.strip("\u2067\u2069") == format_skeleton("yMMMd", day, locale=locale)
            both = f"{formatted(-number, ',.2f')} {share}"
        assert plain_numbers(both, conventions(tag)).replace("−", "-") == f"{-number:.2f} 37%"
    assert re.sub("[\u200e\u200f]", "", share) == format_percent(0.37, locale=locale)


@pytest.mark.parametrize("tag", ["en", "EN-us", "en-GB", "en-AU", "tlh", "qaa-QM"])
def test_english_and_what_is_unknown_are_as_python_writes(tag):
    assert conventions(tag) == ENGLISH
    assert conventions(tag).as_json() == {}


@pytest.mark.parametrize("tag", ["DE", "de-QM", "de-DE-1996", "de-u-co-phonebk", "de-x-schule"])
def test_a_tag_falls_back_to_its_language(tag):
    with spoken(tag):
        assert formatted(30500.5, ",") == "30.500,5"


@pytest.mark.parametrize(
    ("tag", "ticks", "expected"),
    [
        ("en", (0, 5e8, 1.5e9), "0|500 million|1.5 billion"),
        ("de", (0, 5e8, 1.5e9), "0|500_Mio.|1,5_Mrd."),
        ("de", (-5e3, 2.5e4), "−5.000|25.000"),
        ("de", (1990, 2000), "1990|2000"),
        ("de", (-1e-6, 2.5e-6), "−10⁻⁶|2,5×10⁻⁶"),
        ("fr", (5e5, 2e12), "500~000|2_Bn"),
        ("ja", (5e3, 1.5e4, 2e7, 3e8), "5,000|1.5万|2000万|3億"),
        ("zh-TW", (2e4, 3e8), "2萬|3億"),
        ("ar", (0, 2e6), "0|\u20672_مليون\u2069"),
        ("hi", (5e4, 2e5, 3e7), "50,000|2_लाख|3_क॰"),
    ],
)
def test_ticks(tag, ticks, expected):
    with spoken(tag):
        assert "|".join(tick_words(*ticks)) == spaces(expected)


def test_ticks_of_dates_and_money():
    days, hours = seconds("2024-09-28", "2024-10-02"), seconds("2024-03-01T08", "2024-03-01T14")
    with spoken("de"):
        assert list(date_ticks(*days, 0).values())[2:4] == ["30. Sept.", "1. Okt."]
        assert in_format(-1200.5, "€,.2f") == spaces("−1.200,50_€")
        assert in_format(2.5, lambda x: f"v{x}") == "v2.5"
    with spoken("ja"):
        assert next(iter(date_ticks(*days, 0).values())) == "9月28日\n2024年"
        assert next(iter(date_ticks(*hours, 0).values())) == "8:00\n3月1日"


def test_a_number_in_maths():
    with spoken("de"):
        mathml = formatted(-12.345, maths_format("base", ",.1%"))
    assert re.findall(">([^<]+)<", mathml) == ["(", "−", "1.234,5", spaces("_%"), ")"]


def chart(last=2.25):
    return marks.column(
        marks.plot(
            marks.dots([0.5, 1.5], [30500.5, 2.5e4], text=[0.75, last], key=[7.5, 8.5]),
            marks.line([0, 1], [2e4, 3e4], label=9.5),
            marks.label(1, 2.7e4, "v1.5 ", 3.5),
        ),
        marks.histogram([1, 2], color=[3.25, 4.25]),
        marks.bars([0.25], labels=[4.5]),
        marks.heatmap([[0.125]], labels=True),
        marks.table(["a"], [[6.5], [DAY]]),
        marks.quote("Ja", "b"),
    ).html


def test_marks_change_their_words_and_nothing_that_a_script_reads():
    english = chart()
    with spoken("de"):
        german = chart()
    shown = set(re.split("<[^>]*>|[\t\n]", unescape(german)))
    assert shown >= {"30.500,5", "0,75", "v1.5 3,5", "0,25", "4,5", "0,125", "6,5", "„Ja“"}
    assert shown >= {"1. März 2024", "9,5", "3,25"}
    assert not shown & {"9.5", "3.25"}
    machine_read = r' (?:d|style|data-(?:points|axes|key|part))="[^"]*"'
    in_english, in_german = (re.findall(machine_read, each) for each in (english, german))
    assert ' data-key="7.5"' in in_german
    assert [each for each in in_german if "--left" not in each] == [
        each for each in in_english if "--left" not in each
    ]
    assert chart() == english


def test_check_forgives_a_last_digit_and_no_more():
    with spoken("de"):
        first, near, far = (
            with_plain_numbers(chart(last), conventions("de")) for last in (2.25, 2.26, 2.35)
        )
    assert figure_difference(first, near) is None
    assert figure_difference(first, far) == ("2.25", "2.35")


def test_the_working_follows_and_a_download_does_not():
    with spoken("de"):
        assert summary([1.5, 2])["text"] == "[1,5; 2]"
        assert summary(np.zeros((2000, 2)))["text"] == "2.000 × 2"
        assert b"30500.5,2024-03-01" in as_bytes({"x": [30500.5], "day": [DAY]}, "a.csv")


def test_matplotlib_follows_except_for_the_authors_own_labels():
    from matplotlib.dates import DateFormatter
    from matplotlib.figure import Figure

    from unroll.live.pyplot import as_mark

    figure = Figure()
    left, right = figure.subplots(1, 2)
    left.plot([date(2024, 1, 1), date(2024, 12, 1)], [0, 2.5])
    left.xaxis.set_major_formatter(DateFormatter("%B"))
    right.set_xticks([0.5], ["March 3.11"])
    with spoken("de"):
        shown = set(re.findall(">([^<]+)</text>", as_mark(figure).html))
    assert shown >= {"2,5", "Januar", "March 3.11"}
    assert "2.5" not in shown
