import numpy as np

from tests.story.live_numbers import assert_numbers, numbers_in, with_article
from tests.story.neuron_reference import (
    Neuron,
    awake_units,
    scores_without_relu,
    sums_of_test_digits,
    taught_knobs,
)
from tests.story.reference import mnist
from tests.story.screen import (
    assert_adds_up,
    assert_multiplies,
    assert_texts,
    click_button,
    click_cell,
    one_case,
    press,
    reads_as,
)


def assert_sum(reader, case, index):
    neuron = Neuron(index, case.image)
    prose, figure = reader.go_to("sum"), reader.figure("sum")
    gained, lost = (
        numbers_in(prose)["earn {}, and the magenta cost {}"] if case.strokes else ("0", "0")
    )
    expected = {
        "{} neurons": 128,
        "number {}": index,
        "earn {}, and the magenta cost {}": (gained, lost),
        "comes to {}": neuron.z,
        "{} multiply-adds": 784,
    }
    assert_numbers(prose, expected)
    assert ("does most" in prose.inner_text()) == (index == case.dense.backers[0])
    z, bias = (
        figure.locator(".m-label", has_text=words).inner_text().split()[-1]
        for words in ("z = ", "bias ")
    )
    assert reads_as(z, neuron.z) and reads_as(bias, neuron.bias)
    assert_adds_up([gained, f"-{lost}", bias], z, [neuron.gained, -neuron.lost, neuron.bias])


def test_sum_of_the_leading_neuron(reader, case):
    assert_sum(reader, case, case.dense.backers[0])


@one_case
def test_any_pixel_shows_its_multiplication(reader, case):
    figure = reader.figure("sum")
    neuron = Neuron(case.dense.backers[0], case.image)
    grid = figure.locator('[data-input="weighed_pixel"]').nth(1)
    readings = figure.locator(".m-text", has_text="This pixel").locator("b")
    pixel = int(case.image.argmax())
    click_cell(reader, grid, pixel)
    for _ in range(4):
        *factors, product = readings.all_text_contents()
        assert_multiplies(factors, product, [neuron.pixels[pixel], neuron.weights[pixel]])
        press(reader, grid, "ArrowDown")
        pixel += 28


def test_cell_stands_above_the_readers_neuron(reader, case):
    assert_numbers(reader.go_to("biology"), {"{} brains": 35})
    output = reader.figure("biology").locator(".m-label b")
    assert_texts(output, [Neuron(case.dense.backers[0], case.image).activation])


def test_each_part_of_the_cell_can_be_picked(reader):
    figure = reader.figure("biology")
    for part, tone in [("Axon", "t-accent"), ("Dendrites", "t-ink")]:
        figure.get_by_role("button", name=part).click()
        reader.settle()
        assert figure.locator(".m-label b").get_attribute("class") == tone


def assert_taught(reader, case, lessons):
    plugboard = reader.get("plugboard")
    awake = awake_units(case.image, plugboard)
    expected = {
        "is this {} {}": with_article(case.truth),
        "wakes {} {}": (len(awake), "unit" if len(awake) == 1 else "units"),
        "after {} {}": (lessons, "lesson" if lessons == 1 else "lessons"),
    }
    assert_numbers(reader.go_to("perceptron"), expected)
    knobs = taught_knobs(case.truth, lessons, plugboard)
    assert reader.get("mark_one")["knobs"] == knobs
    answer = "Yes" if sum(knobs[unit] for unit in awake) > 0 else "No"
    assert reader.figure("perceptron").get_by_text(answer, exact=True).is_visible()


def test_perceptron_learns_by_rosenblatts_rule(reader, case):
    assert_taught(reader, case, 160)


@one_case
def test_lessons_can_be_stepped_through(reader, case):
    slider = reader.figure("perceptron").get_by_role("slider")
    for key, lessons in [("Home", 0), ("ArrowRight", 1)]:
        press(reader, slider, key)
        assert_taught(reader, case, lessons)
    slider.press("End")


def assert_bend(reader, case, index):
    neuron = Neuron(index, case.image)
    gap = abs(case.dense.logits - scores_without_relu(case.dense)).max()
    prose, figure = reader.go_to("relu"), reader.figure("relu")
    expected = {
        "Neuron {}": index,
        "passing on {}": neuron.z,
        "a sum of {}": neuron.z,
        "wrong by as much as {}": gap,
    }
    assert_numbers(prose, expected)
    assert ("so it fires" in prose.inner_text()) == (neuron.z > 0)
    *_, z, _, output, _ = figure.get_by_text(" in, ").inner_text().split()
    assert reads_as(z, neuron.z)
    assert reads_as(output, neuron.activation)
    assert f"{(case.dense.sums <= 0).sum()} silenced" in figure.inner_text()


def assert_scores(reader, stacked, merged):
    assert np.allclose(reader.get("stacked_scores"), stacked, atol=1e-3)
    assert np.allclose(reader.get("merged_scores"), merged, atol=1e-3)


def test_relu_keeps_two_layers_apart(reader, case):
    assert_bend(reader, case, case.dense.backers[0])
    assert_scores(reader, case.dense.logits, scores_without_relu(case.dense))


@one_case
def test_two_layers_are_one_without_relu(reader, case):
    figure, linear = reader.figure("relu"), scores_without_relu(case.dense)
    figure.get_by_role("switch").uncheck()
    assert "agree in every score" in reader.go_to("relu").inner_text()
    assert_scores(reader, linear, linear)
    reader.set("picked_neuron", int(case.dense.sums.argmin()))
    prose = reader.go_to("relu")
    assert "silent" not in prose.inner_text()
    passed_on = numbers_in(prose)["passes on its sum of {}"]
    reader.figure("relu")
    assert reads_as(passed_on, case.dense.sums.min())
    assert f"{passed_on} out" in figure.inner_text()
    reader.set("picked_neuron", None)
    heights = figure.locator(".m-columns i").evaluate_all(
        "all => all.map(bar => Math.round(bar.getBoundingClientRect().height))"
    )
    assert len(heights) == 20 and np.allclose(heights[:10], heights[10:], atol=1)
    figure.get_by_role("switch").check()


def assert_account(figure, neuron):
    *parts, output = figure.locator(".m-figure").all_text_contents()
    assert_adds_up(parts, f"{neuron.z:.2f}", [neuron.gained, -neuron.lost, neuron.bias])
    assert reads_as(output, neuron.activation)


def assert_portrait(reader, case, index):
    sums, (_, labels) = sums_of_test_digits()[:, index], mnist("test")
    neuron = Neuron(index, case.image)
    favourites = labels[np.argsort(-sums)[:9]].tolist()
    commonest = max(favourites, key=favourites.count)
    expected = {
        "neuron {}": index,
        "Under {}": "your ink",
        "fires at {}": neuron.activation,
        "fires for {}": int((sums > 0).sum()),
        "{} test digits": 1000,
        "winner is {} {}": with_article(favourites[0]),
        "top {}": 9,
        "labelled {}": commonest,
        "{} are labelled": favourites.count(commonest),
    }
    assert_numbers(reader.go_to("portrait"), expected)
    figure = reader.figure("portrait")
    assert_texts(figure.locator(".m-grid .m-note"), favourites)
    assert_account(figure, neuron)


def test_portrait_of_the_leading_neuron(reader, case):
    assert "favourites" not in reader.figure("portrait/2").inner_text()
    prose, (_, labels) = reader.go_to("portrait/2"), mnist("test")
    click_button(reader, prose, 0)
    winner = labels[sums_of_test_digits()[:, case.dense.backers[0]].argmax()]
    assert_texts(prose.locator("button[data-right]"), [int(winner)])
    assert_portrait(reader, case, case.dense.backers[0])


@one_case
def test_every_step_follows_a_picked_neuron(reader, case):
    quietest, idlest = case.dense.sums.argmin(), (sums_of_test_digits() > 0).sum(axis=0).argmin()
    for step, index in ("sum", int(quietest)), ("portrait", int(idlest)):
        click_cell(reader, reader.figure(step).locator('[data-input="picked_neuron"]'), index)
        for check in assert_sum, assert_bend, assert_portrait:
            check(reader, case, index)
        reader.set("picked_neuron", None)


@one_case
def test_a_favourite_can_be_tried_on(reader, case):
    figure, index = reader.figure("portrait"), case.dense.backers[0]
    images, _ = mnist("test")
    for image in (images[sums_of_test_digits()[:, index].argmax()], case.image):
        figure.get_by_role("button", name="Try favourite 1,").click()
        reader.settle()
        assert_account(figure, Neuron(index, image))
        said = numbers_in(reader.go_to("portrait/3"))["fires at {}"]
        assert reads_as(said, Neuron(index, image).activation)
