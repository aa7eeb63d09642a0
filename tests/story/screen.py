"""Work a figure's controls, and compare what the page shows with what it should."""

import re

import pytest

# For a test of a control, which need not be repeated for every drawing.
one_case = pytest.mark.parametrize("case", ["four"], indirect=True)

# Each circle of `marks.nodes`.
NODES = ".m-lines g > path[data-id][style*=fill-opacity]"

_NUMBER = re.compile(r"([<>]?)([-+]?\d+(?:\.(\d+))?)(%?)(\+?)")


def click_cell(reader, grid, index):
    """Click a cell of a picture that has a `pick`, counting row by row."""
    columns, rows = map(int, grid.get_attribute("data-cells").split()[:2])
    box, (row, column) = grid.bounding_box(), divmod(index, columns)
    x, y = (column + 0.5) / columns * box["width"], (row + 0.5) / rows * box["height"]
    grid.click(position={"x": x, "y": y})
    reader.settle()


def click_shape(reader, shape):
    """Click in the middle of a drawn shape, which itself takes no clicks."""
    x, y = shape.evaluate("""(shape) => {
        const { x, y, width, height } = shape.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    }""")
    reader.page.mouse.click(x, y)
    reader.settle()


def press(reader, control, *keys):
    for key in keys:
        control.press(key)
    reader.settle()


def slide(reader, figure, *keys):
    press(reader, figure.get_by_role("slider"), *keys)


def click_button(reader, inside, name):
    inside.get_by_role("button", name=str(name), exact=True).click()
    reader.settle()


def reads_as(text, expected):
    """Whether the text is the expected number, to the digits that it shows, or the same words."""
    if isinstance(expected, str):
        return text == expected
    shown = _NUMBER.fullmatch(text.strip().replace(",", "").replace("−", "-"))
    if not shown:
        return False
    sign, number, decimals, percent, more = shown.groups()
    expected = expected * (100 if percent else 1)
    if sign or more:
        return expected < float(number) if sign == "<" else expected > float(number)
    if isinstance(expected, int) and not decimals and not percent:
        return int(number) == expected
    # The page works in single precision, which can tip a rounding.
    allowed = 0.5 * 10 ** -len(decimals or "") + 2e-5 * max(abs(expected), 1)
    return abs(float(number) - expected) <= allowed


def amount(text):
    return float(text.strip().replace(",", "").replace("−", "-"))


def assert_adds_up(texts, total, exact):
    """The printed parts make the printed total. To do so, each may stray in its last place."""
    assert sum(map(amount, texts)) == pytest.approx(amount(total), abs=1e-9), (texts, total)
    last_place = 10 ** -len(total.partition(".")[2])
    assert [*map(amount, texts)] == pytest.approx(exact, abs=2 * last_place)


def assert_multiplies(factors, product, exact):
    """The printed factors give the printed product."""
    assert_all(factors, exact)
    assert reads_as(product, amount(factors[0]) * amount(factors[1])), (factors, product)


def assert_texts(locator, expected):
    """These elements of a figure show these numbers, in order."""
    assert_all(locator.all_text_contents(), expected)


def assert_all(texts, expected):
    assert len(texts) == len(expected), (texts, expected)
    assert all(map(reads_as, texts, expected)), (texts, expected)


def assert_beliefs(figure, probabilities):
    """The ten columns of `belief_columns`, which leaves shares under 1% unlabelled."""
    expected = ["" if share < 0.01 else share for share in probabilities]
    assert_texts(figure.locator(".m-columns .m-amount"), expected)
