"""Each shape's geometry, read back from the ticks and compared with plain loops."""

import re
from datetime import date, timedelta

import numpy as np
import pytest

from tests.builder.live.charts import Chart, share, value_of
from unroll import marks
from unroll.live.marks import Axis

TEN = {"x": Axis(0, 10), "y": Axis(0, 10)}


def paints(chart, kind):
    return [re.search(f"{kind}:([^;]+)", each.get("style"))[1] for each in chart.paths()]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("way", [1, -1], ids=["upright", "level"])
def test_bars_stack_from_zero_on_both_sides(seed, way):
    amounts = np.random.default_rng(seed).integers(-9, 9, (3, 4))
    towns, groups = list("wxyz") * 3, np.repeat(list("abc"), 4)
    chart = Chart(marks.plot(marks.bar(*(towns, amounts.ravel())[::way], color=groups)))
    beside, along = "xy"[::way]
    boxes = chart.boxes().reshape(3, 4, 2, 2)[..., ::way]
    for group, town in np.ndindex(3, 4):
        amount = amounts[group, town]
        start = sum(each for each in amounts[:group, town] if (each < 0) == (amount < 0))
        ends = chart.reading(along, boxes[group, town, :, 1])
        assert sorted(ends) == pytest.approx(sorted([start, start + amount]), abs=0.02)
        middle = chart.ticks(beside)["wxyz"[town]]
        assert boxes[group, town, :, 0].mean() == pytest.approx(middle, abs=1e-3)


def test_grouped_bars_stand_side_by_side():
    chart = Chart(
        marks.plot(marks.bar(list("xyxy"), [1, 2, 3, 4], color=list("aabb"), grouped=True))
    )
    left, top, right, bottom = chart.boxes().T
    assert chart.reading("y", top) == pytest.approx([1, 2, 3, 4], abs=0.01)
    assert bottom == pytest.approx([1] * 4)
    assert right[:2] == pytest.approx(left[2:]) == [0.25, 0.75]


def test_areas_stack_unless_they_have_a_base():
    data = [0, 10, 0, 10], [1, 2, 3, 4]
    lower, upper = Chart(marks.plot(marks.area(*data, color=list("aabb")), **TEN)).outlines()
    assert 10 - 10 * lower[:, 1] == pytest.approx([1, 2, 0, 0], abs=0.01)
    assert 10 - 10 * upper[:, 1] == pytest.approx([4, 6, 2, 1], abs=0.01)
    _, upper = Chart(marks.plot(marks.area(*data, base=0, color=list("aabb")), **TEN)).outlines()
    assert 10 - 10 * upper[:, 1] == pytest.approx([3, 4, 0, 0], abs=0.01)


@pytest.mark.parametrize("seed", range(8))
def test_a_histogram_counts_every_value_once(seed):
    random = np.random.default_rng(seed)
    values = random.lognormal(random.uniform(-3, 9), 0.6, 300).round(seed % 2 * 6)
    chart = Chart(marks.histogram([*values, np.nan]))
    ((_, *rows),) = chart.tables()
    bins = []
    for name, count in rows:
        low, _, high = name.partition(" – ")
        bins.append((value_of(low), value_of(high) if high else value_of(low) + 1, int(count)))
    assert [count for *_, count in bins] == [sum(a <= v < b for v in values) for a, b, _ in bins]
    assert sum(count for *_, count in bins) == 300
    assert chart.reading("y", chart.boxes()[:, 1]) == pytest.approx([n for *_, n in bins], abs=0.2)


def test_a_histogram_takes_edges_dates_groups_and_other_shapes():
    def counts(mark):
        return [[row[1] for row in rows] for _, *rows in Chart(mark).tables()]

    assert counts(marks.histogram([0, 1, 1, 2, 9], bins=[0, 1, 2])) == [["1", "3"]]
    assert counts(marks.histogram([1, 1, 2], color=list("aba"))) == [["1", "1"], ["1"]]
    year = [date(2021, 1, 1) + timedelta(day) for day in range(365)]
    assert counts(marks.histogram(year, bins=12))[0][:3] == ["31", "28", "31"]
    rule = marks.rule(x=1.5)
    assert marks.plot(marks.histogram([1, 2]), rule) == marks.Mark(
        marks.histogram([1, 2], rule).html
    )


def test_bins_of_unequal_width_are_refused_since_their_areas_would_mislead():
    with pytest.raises(ValueError, match="equally wide"):
        marks.histogram([1, 2, 3], bins=[0, 1, 10])
    assert Chart(marks.histogram([2, 20], bins=[1, 10, 100], x=Axis(log=True))).boxes()[0, 2] == 0.5


@pytest.mark.parametrize(
    ("shape", "corners"),
    [
        (marks.rect(1, 2, 3, 6), [1, 2, 3, 6]),
        (marks.box(1, 2, 2, 4), [1, 2, 3, 6]),
        (marks.band([1, 3], [2, 3], [5, 6]), [1, 2, 3, 6]),
        (marks.polygon([1, 3, 2], [2, 2, 6]), [1, 2, 3, 6]),
        (marks.segments((1, 2), [(3, 6)]), [1, 2, 3, 6]),
        (marks.error_bars(1, 2, 6), [1, 2, 1, 6]),
        (marks.error_bars(2, 1, 3, horizontal=True), [1, 2, 3, 2]),
        (marks.rule(y=2), [0, 2, 10, 2]),
    ],
)
def test_a_shape_reaches_its_corners(shape, corners):
    left, top, right, bottom = Chart(marks.plot(shape, **TEN)).boxes()[0] * 10
    assert [left, 10 - bottom, right, 10 - top] == pytest.approx(corners, abs=0.01)


def test_a_dots_area_is_in_proportion_and_small_ones_are_on_top():
    chart = Chart(marks.plot(marks.dots([1, 2, 3], 5, size=[1, 9, 4], key=list("abc")), **TEN))
    circles = {
        each.get("data-key"): float(each.get("r")[:-1]) for each in chart.root.iter("circle")
    }
    assert list(circles) == ["b", "c", "a"]
    assert [r / circles["a"] for r in circles.values()] == pytest.approx([3, 2, 1], rel=0.01)


def test_groups_keep_their_colours_when_sorted_and_never_share_one():
    def colours(names, **options):
        chart = Chart(marks.plot(marks.dots(range(len(names)), 1, color=names), **options))
        parts = [path.get("data-part") for path in chart.paths()]
        return dict(zip(parts, paints(chart, "stroke"), strict=True))

    assert colours(list("abc")) == colours(list("cab"))
    assert colours(["c"], color=list("abc"))["c"] == colours(list("abc"))["c"]
    assert colours(list("ab"), color={"b": "#123"})["b"] == "#123"
    many = list(colours(list("abcdefghijk")).values())
    assert len(set(many[:8])) == 8 and set(many[8:]) == {"var(--no-group)"}
    assert len(set(colours(["Orange", "Lime"]).values()) & {"Orange", "Lime"}) == 0


@pytest.mark.parametrize("color", ["teal", "#0a8", "#00AA88cc", "rgb(1 2 3 / 50%)", "var(--mine)"])
def test_any_css_colour(color):
    assert paints(Chart(marks.plot(marks.line([0, 1], 1, color=color))), "stroke") == [color]
    assert paints(Chart(marks.plot(marks.dots([0, 1], 1, color=[color] * 2))), "stroke") == [color]


def test_a_ramp_runs_one_way_or_both_ways_from_zero():
    def shades(amounts):
        chart = Chart(marks.plot(marks.bar(range(3), 1, color=amounts)))
        return [re.search(r"--([\w-]+)\) (\d+)%", each).groups() for each in paints(chart, "fill")]

    assert shades([0, 75, 100]) == [("ramp-low", "100"), ("ramp-high", "50"), ("ramp-high", "100")]
    assert shades([-5, 0, 10]) == [("below", "50"), ("below", "0"), ("accent", "100")]


def test_lines_are_named_at_their_ends_or_else_in_a_legend():
    lines = marks.line([0, 1] * 2, [0, 1, 0, 2], label=list("aabb"))
    assert Chart(marks.plot(lines)).texts("m-series") == ["b", "a"]
    assert Chart(marks.plot(lines)).texts("m-legend") == []
    assert Chart(marks.plot(lines, legend=True)).texts("m-legend") == ["ab"]
    longer = marks.line([0, 9], 1, label="c")
    assert Chart(marks.plot(lines, longer)).texts("m-legend") == ["abc"]


def test_a_chart_carries_its_numbers():
    days = [date(2020, 1, 31), date(2020, 2, 1)]
    dots = marks.dots(days, [1234567.25, 1 / 3], tip=["A\tb", "C"], pick="p", index=[7, 3])
    chart = Chart(marks.plot(dots, x="Day", y=Axis(0, 2e6, "Cost")))
    rows = [["A b", "31 Jan 2020", "1,234,567"], ["C", "1 Feb 2020", "0.3333"]]
    assert chart.tables() == [[["", "Day", "Cost"], *rows]]
    (data,) = chart.all("m-data")
    assert (data.get("data-input"), data.get("data-picks")) == ("p", "7 3")
    assert data.get("data-points").split()[1::2] == ["38.3", "100.0"]


def test_a_large_shape_offers_a_sample_unless_it_asks_for_tooltips():
    def rows(**options):
        tables = Chart(marks.plot(marks.dots(range(5000), 1, **options))).tables()
        return sum(len(table) - 1 for table in tables)

    assert [rows(), rows(tip=True), rows(tip=False)] == [1000, 5000, 0]


def test_labels_may_be_arrays():
    chart = Chart(marks.canvas(marks.label([1, 3], 2, ["a", "b"], "!"), size=(4, 4)))
    assert chart.texts("m-label") == ["a!", "b!"]
    assert [share(each, "left") for each in chart.all("m-label")] == [0.25, 0.75]


def test_parts_and_keys_name_marks_and_shapes():
    shapes = marks.part("both", marks.line([0, 1], 1, key="wire"), marks.dot(1, 1, key="bob"))
    figure = marks.column(
        marks.plot(shapes), marks.part("a", marks.part("b", marks.keyed("k", "x")))
    )
    names = re.findall(r'data-(?:key|part)="(\w+)"', figure.html)
    assert set(names) == {"both", "wire", "bob", "a", "b", "k"}
    assert not re.search(r"<[^>]*data-part[^>]*data-part", figure.html)


def test_stages_have_an_arrow_into_each_but_the_first():
    chart = Chart(marks.stages("x", "y", "z", names=list("abc"), arrows=["f", "g"]))
    steps = [(each.get("data-part"), "".join(each.itertext())) for each in chart.all("m-step")]
    assert steps == [("b", "f"), ("c", "g")]
    assert chart.texts("m-stage") == ["x", "y", "z"]


def test_users_text_stays_text_in_every_channel():
    words = ['"><script>', "';&"]
    named = {"label": words, "key": words, "tip": words, "pick": words}
    mark = marks.column(
        marks.plot(marks.bar(words, [1, 2], color=words), x=words[0], color=words[0]),
        marks.plot(marks.dots(1, words, text=words, **named), marks.line([0, 1], words, **named)),
        marks.canvas(marks.part(words[0], marks.nodes([0, 1], 0, text=words)), size=(1, 1)),
        marks.bars([1, 2], labels=words, color=words, key=words, tip=words),
        marks.stages(*words, names=words, notes=words),
    )
    assert not list(Chart(mark).root.iter("script"))
    assert words[0] in Chart(mark).texts("m-label")
