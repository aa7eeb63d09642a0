"""Whatever the data, the ticks are round, few and true."""

import re
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from itertools import pairwise

import numpy as np
import pytest

from tests.builder.live.charts import Chart, share, value_of
from unroll import marks
from unroll.live.marks import Axis


def labels(axis, *shapes):
    return list(Chart(marks.plot(*shapes, x=axis)).ticks("x"))


@pytest.mark.parametrize("seed", range(10))
def test_a_line_reads_true_from_round_ticks(seed):
    random = np.random.default_rng(seed)
    for _ in range(20):
        spread = 10 ** random.uniform(-12, 18)
        middle = spread * random.choice([0, 1, -3, 1e3, -1e6])
        y = middle + spread * random.normal(size=9)
        chart = Chart(marks.plot(marks.line(range(9), y)))
        ticks = np.array([value_of(each) for each in chart.ticks("y")])
        (points,) = chart.outlines()
        assert np.allclose(chart.reading("y", points[:, 1]), y, rtol=0, atol=np.ptp(y) / 1000)
        assert 3 <= len(ticks) <= 9
        assert sorted(chart.ticks("y").values())[:: len(ticks) - 1] == [0, 1]
        assert points.min() >= 0 and points.max() <= 1
        assert {f"{gap:.3e}"[:5] for gap in abs(np.diff(ticks))} in (
            {"1.000"},
            {"2.000"},
            {"5.000"},
        )
        assert not re.search(r"\de", "".join(chart.ticks("y")))


@pytest.mark.parametrize("seed", range(10))
def test_a_logarithmic_axis_always_has_ticks_and_reads_true(seed):
    random = np.random.default_rng(seed)
    for _ in range(20):
        y = 10 ** (random.uniform(-20, 20) + 10 ** random.uniform(-3, 1.5) * random.random(6))
        for axis in (Axis(log=True), Axis(y.min(), y.max(), log=True)):
            chart = Chart(marks.plot(marks.line(range(6), y), y=axis))
            (points,) = chart.outlines()
            read = chart.reading("y", points[:, 1], log=True)
            assert 2 <= len(chart.ticks("y")) <= 9
            assert np.allclose(np.log(read / y), 0, atol=np.ptp(np.log(y)) / 300)
            assert points.min() >= 0 and points.max() <= 1


def date_of(label, earlier):
    """A label leaves out what has not changed since the one before."""
    small, _, large = label.partition("\n")
    if ":" in small:
        day = datetime.strptime(f"{large} {earlier.year}", "%d %b %Y") if large else earlier
        return datetime.combine(day, datetime.fromisoformat(f"2000-01-01 {small}").time())
    if re.fullmatch(r"\d+ \w+", small):
        return datetime.strptime(f"{small} {large or earlier.year}", "%d %b %Y")
    return datetime.strptime(small, "%b %Y" if " " in small else "%Y")


@pytest.mark.parametrize("seed", range(10))
def test_each_date_tick_stands_at_its_date(seed):
    random = np.random.default_rng(seed)
    for _ in range(20):
        start = datetime(int(random.integers(1600, 2100)), 1, 1) + timedelta(random.uniform(0, 350))
        span = timedelta(seconds=10 ** random.uniform(0, 10))
        ticks = Chart(marks.plot(marks.line([start, start + span], [0, 1]))).all("m-x-tick")
        assert 2 <= len(ticks) <= 8
        when = start
        for tick in ticks:
            when = date_of("".join(tick.itertext()), when)
            assert (when - start) / span == pytest.approx(share(tick, "left"), abs=1e-3)


@pytest.mark.parametrize(
    ("axis", "expected"),
    [
        (Axis(1000000, 1000004), "1,000,000|1,000,001|1,000,002|1,000,003|1,000,004"),
        (Axis(20, 80, log=True), "20|30|40|50|60|70|80"),
        (Axis(1, 1000, log=True), "1|10|100|1000"),
        (Axis(-0.25, 0.65), "−0.2|0|0.2|0.4|0.6"),
        (Axis(1990, 2020), "1990|1995|2000|2005|2010|2015|2020"),
        (Axis(0, 1.5e9), "0|500 million|1 billion|1.5 billion"),
        (Axis(0, 2e9, ticks=[1.4e9]), "1.4 billion"),
        (Axis(0, 4, ticks=[0, np.pi]), "0|3.14159"),
        (Axis(0, 1.5, format=".0f"), "0|1"),
        (Axis(0, 2.5, format=".0f"), "0|1|2"),
        (Axis(0, 3000, format=",d"), "0|500|1,000|1,500|2,000|2,500|3,000"),
        (Axis(0, 3, ticks=[1, 2], format=lambda n: f"${n:g}"), "$1|$2"),
        (Axis(1, 3, format=lambda n: f"${n:.0f}"), "$1|$2|$3"),
        (Axis(0, 2000, ticks=[2000], format="R$,.0f"), "R$2,000"),
        (Axis(0, 2000, ticks=[2000], format="₹,d"), "₹2,000"),
        (Axis(0, 2000, ticks=[2000], format="$>6d"), "$$2000"),
        (Axis(-2000, 2000, format="$,.0f"), "−$2,000|−$1,000|$0|$1,000|$2,000"),
        (Axis(0.012, 0.014, format=".0%"), "1.2%|1.25%|1.3%|1.35%|1.4%"),
        (Axis(0.01, 10, format=".0f", log=True), "0.01|0.1|1|10"),
        (Axis("2020-01-01", "2021-06-01", format="%Y"), "2020|2021"),
        (Axis(0, 3, ticks={1: marks.strong("a"), 2: None}), "a|"),
        (Axis(3, 0, ticks={1: "one", 2: "two", 9: "nine"}), "two|one"),
        (Axis("2020-01-01", date(2020, 4, 1), format="%B", ticks=["2020-02-01"]), "February"),
    ],
)
def test_ticks_are_readable(axis, expected):
    assert labels(axis) == expected.split("|")


def test_any_part_of_an_axis_may_be_fixed():
    line = marks.line([13, 47.5], [1, 2])
    assert labels(None, line)[:: len(labels(None, line)) - 1] == ["10", "50"]
    assert labels(Axis(low=0), line) == ["0", "10", "20", "30", "40", "50"]
    assert labels(Axis(high=100), line) == ["0", "20", "40", "60", "80", "100"]
    assert Chart(marks.plot(line, x="Age")).texts("m-x-title") == ["Age"]


def test_whole_numbers_get_whole_ticks():
    assert labels(None, marks.line([2019, 2020, 2021], [1, 2, 3])) == ["2019", "2020", "2021"]
    assert labels(None, marks.bar([2019, 2020], [1, 2])) == ["2019", "2020"]


def test_categories_keep_their_order_unless_ticks_give_one():
    dots = marks.dots(["Wed", "Mon", "Wed"], [1, 2, 3])
    assert Chart(marks.plot(dots)).ticks("x") == {"Wed": 0.25, "Mon": 0.75}
    assert labels(Axis(ticks=["Mon", "Tue"]), dots) == ["Mon", "Tue", "Wed"]


def test_text_is_read_as_what_it_spells():
    days = marks.line(["2020-01-01", "2020-01-02", "2020-01-11"], 1)
    assert Chart(marks.plot(days, x=Axis(ticks={"2020-01-04": "a"}))).ticks("x") == {"a": 0.3}
    seasons, counts = ["2009-10", "2010-11"], ["0", "1", "2", "3+"]
    assert labels(None, marks.line(seasons, 1)) == seasons
    assert labels(Axis(ticks=counts), marks.line(counts[::-1], 1)) == counts
    assert labels(Axis(format="%Y"), marks.line([], []), marks.line(["NA"], [1])) != ["NA"]


def test_only_a_scatter_that_is_heaped_at_one_end_is_given_a_logarithm():
    heaped = [1, 3, 20, 50, 400, 1e5]
    shapes = [marks.dots(heaped, 1), marks.line(heaped, 1), marks.dots(np.linspace(1, 1e5, 9), 1)]
    kinds = [re.search(r'data-scales="(\w+)', marks.plot(each).html)[1] for each in shapes]
    assert kinds == ["log", "linear", "linear"]
    assert 'data-scales="linear' in marks.plot(shapes[0], x=Axis(log=False)).html


DAYS = [date(2021, 3, 1), date(2021, 3, 2), date(2021, 3, 5)]


@pytest.mark.parametrize(
    "x",
    [
        np.array(DAYS, "datetime64[D]"),
        np.array(DAYS, "datetime64[ns]"),
        list(np.array(DAYS, "datetime64[s]")),
        [f" {day} " for day in DAYS],
        [datetime(2021, 3, n, tzinfo=timezone(timedelta(hours=9))) for n in (1, 2, 5)],
        [
            datetime(2021, 3, 1, tzinfo=UTC),
            *map(datetime.fromisoformat, ["2021-03-02T01:00+01:00", "2021-03-05T00:00Z"]),
        ],
        dict.fromkeys(DAYS).keys(),
    ],
)
def test_dates_of_any_kind_give_one_chart(x):
    assert marks.plot(marks.line(x, [1, 2, 3])) == marks.plot(marks.line(DAYS, [1, 2, 3]))


def test_dates_are_joined_in_order_of_time():
    (points,) = Chart(marks.plot(marks.line([DAYS[1], DAYS[2], DAYS[0]], [2, 3, 1]))).outlines()
    assert points.tolist() == [[0, 1], [0.25, pytest.approx(0.5, abs=1e-3)], [1, 0]]


@pytest.mark.parametrize(
    "y", [["9", " 10", "1e2"], map(Decimal, [9, 10, 100]), np.uint8([9, 10, 100])]
)
def test_numbers_of_any_kind_give_one_chart(y):
    assert marks.plot(marks.line(DAYS, y)) == marks.plot(marks.line(DAYS, [9, 10, 100]))


@pytest.mark.parametrize(
    "y", [[], [5], [5, 5], [0, 0], [np.nan], [1e-320, 2e-320], [0.3, 0.1 + 0.2]]
)
@pytest.mark.parametrize("shape", [marks.line, marks.dots, marks.area, marks.bar])
def test_empty_or_level_data_still_has_axes(shape, y):
    chart = Chart(marks.plot(shape(range(len(y)), y)))
    ticks = list(chart.ticks("y").values())
    assert len(ticks) >= 2 and all(a > b for a, b in pairwise(ticks))
    assert "nan" not in marks.plot(shape(range(len(y)), y)).html


def test_a_year_is_a_limit_for_dates():
    line = marks.line([date(1985, 6, 1), date(2011, 1, 1)], [1, 2])
    by_date = marks.plot(line, x=Axis(date(1990, 1, 1), date(2010, 1, 1)))
    assert marks.plot(line, x=Axis(1990, "2010")) == by_date
