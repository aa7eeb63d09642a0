import re

import numpy as np
import pytest

from tests.story.gesture_reference import Recurrent, backwards, sequence
from tests.story.live_numbers import assert_numbers
from tests.story.reference import weights
from tests.story.screen import (
    assert_texts,
    click_button,
    click_cell,
    one_case,
    reads_as,
    slide,
)

LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789", ",")


def size_of(text):
    return float(re.sub(r"\s×\s10", "e", text).translate(LOWERED))


def differing(points, others):
    return sum(
        not np.allclose(a, b, rtol=0, atol=1e-4) for a, b in zip(points, others, strict=True)
    )


def test_going_backwards_changes_the_points_and_no_pixel(reader, case):
    figure, points = reader.figure("trajectory"), sequence(case.strokes)
    changed = differing(points, sequence(backwards(case.strokes)))
    reader.set("pen_order", "backwards")
    expected = {
        "Mark {}": 60,
        "in the air for {}": int(sequence(backwards(case.strokes))[:, 2].sum()),
        "changes {} of the points": changed,
        "{} of the pixels": "none",
    }
    assert_numbers(reader.go_to("trajectory"), expected)
    notes = [f"{changed} of 60 points differ", "0 of 784 pixels differ"]
    assert_texts(figure.locator(".m-note"), notes)
    reader.set("pen_order", "reordered")
    points, pixels = figure.locator(".m-note").all_text_contents()
    assert points.startswith("0 ") == (not case.strokes)
    assert pixels == "0 of 784 pixels differ"
    # Even a drawing of one stroke is now cut in two, so the pen must jump.
    assert ("is in the air" in reader.go_to("trajectory").inner_text()) == bool(case.strokes)
    reader.set("pen_order", "drawn")


@one_case
def test_replay_puts_the_pen_on_each_point(reader, case):
    figure, points = reader.figure("trajectory"), sequence(case.strokes)
    for keys, frame in [(["Home", "ArrowRight"], 1), (["End"], 59)]:
        slide(reader, figure, *keys)
        place = re.findall(r"([\d.]+)%", figure.locator(".m-dot").first.get_attribute("style"))
        assert np.array(place, dtype=float) == pytest.approx(50 + 36 * points[frame, :2], abs=0.01)
    click_button(reader, figure, "Backwards")
    assert "none of the pixels" in reader.go_to("trajectory").inner_text()
    reader.set("pen_order", "drawn")


def assert_belief(reader, figure, case, frame):
    rnn = Recurrent("rnn", sequence(case.strokes))
    favourites = rnn.beliefs.argmax(axis=1)
    favourite, share = int(favourites[frame]), rnn.beliefs[frame].max()
    settles = next(at for at in range(60) if set(favourites[at:]) == {rnn.guess}) + 1
    expected = {
        "{} numbers of memory": 128,
        "{} weights": 131 * 128,
        "After point {}": frame + 1,
        "favourite is {}, at {}": (favourite, share),
        "final answer, {}, at point {}": (rnn.guess, settles),
    }
    assert_numbers(reader.page.locator("#recurrence"), expected)
    assert_texts(figure.locator(".m-stat > *"), [favourite, share])


def test_plain_cell_has_a_belief_half_way(reader, case):
    assert_belief(reader, reader.figure("recurrence"), case, 29)


@one_case
def test_belief_follows_the_scrubber(reader, case):
    figure = reader.figure("recurrence")
    for keys, frame in [(["Home"], 0), (["End", "ArrowLeft"], 58)]:
        slide(reader, figure, *keys)
        assert_belief(reader, figure, case, frame)
    reader.set("reading_frame", 29)


def test_gradients_through_time_match_finite_differences(reader, case):
    figure, points = reader.figure("vanishing"), sequence(case.strokes)
    echoes = [Recurrent(name, points).echo(case.truth) for name in ("rnn", "lstm")]
    plain, gated, steady = figure.locator(".m-figure").all_text_contents()
    assert [size_of(plain), size_of(gated)] == pytest.approx(echoes, rel=0.05, abs=0)
    expected = {
        "Multiply {} times by {}": (60, 0.9),
        "shrinks to about {}": "0.0018",
        "answer to be {}": case.truth,
        "first point at {}": plain,
        "arrives at {}": gated,
    }
    assert_numbers(reader.go_to("vanishing"), expected)
    assert steady == "0.0018"


@one_case
def test_gradient_vanishes_in_the_untrained_plain_cell(reader, case):
    figure = reader.figure("vanishing")
    figure.get_by_role("switch").check()
    reader.settle()
    plain, gated, _ = map(size_of, figure.locator(".m-figure").all_text_contents())
    assert plain < 1e-8 < 1e-3 < gated
    figure.get_by_role("switch").uncheck()


@pytest.mark.parametrize(
    ("key", "factor", "verb"), [("Home", 0.5, "shrinks"), ("End", 1.1, "swells")]
)
def test_factor_shrinks_or_swells_the_gradient(reader, key, factor, verb):
    figure = reader.figure("vanishing")
    slide(reader, figure, key)
    shown = size_of(figure.locator(".m-figure").last.text_content())
    assert shown == pytest.approx(factor**60, rel=0.05, abs=0)
    assert verb in reader.go_to("vanishing").inner_text()
    reader.set("fade_factor", 0.9)


def test_lstm_gives_its_verdict_both_ways(reader, case):
    lstm = Recurrent("lstm", sequence(case.strokes))
    backwards_guess = Recurrent("lstm", sequence(backwards(case.strokes))).guess
    expected = {
        "{} multiply-adds": 4_025_600,
        "as {}, at {}": (lstm.guess, lstm.confidence),
        "meant {}": case.truth,
        "dense network said {}": case.dense.guess,
        "says {}": backwards_guess,
    }
    figure = reader.figure("lstm")
    assert_numbers(reader.go_to("lstm"), expected)
    assert_texts(figure.locator(".m-stat > *"), [lstm.guess, lstm.confidence])
    votes = lstm.steps[-1]["hidden"] * weights("lstm")["output.weights"][:, lstm.guess]
    assert_follows(figure, lstm, votes.argmax())


def assert_follows(figure, lstm, slot):
    title = figure.locator(".m-title").nth(3).text_content()
    assert title.startswith(f"Number {slot} ")
    assert reads_as(title.split()[-1], lstm.steps[-1]["cell"][slot])
    for index, gate in enumerate(["forget", "write", "reveal"]):
        ribbon = figure.locator(".m-picture").nth(index).locator("path").last.get_attribute("d")
        openness = [float(radius) / 50 for radius in re.findall(r"M[^a]+a([\d.]+)", ribbon)]
        assert openness == pytest.approx([step[gate][slot] for step in lstm.steps], abs=0.011)


@one_case
def test_ribbons_are_the_gates_of_the_picked_number(reader, case):
    figure, lstm = reader.figure("lstm"), Recurrent("lstm", sequence(case.strokes))
    slots = figure.locator('[data-input="picked_slot"]')
    click_cell(reader, slots, 1 * 32 + 5)
    slots.press("ArrowDown")
    reader.settle()
    assert_follows(figure, lstm, 2 * 32 + 5)
    reader.set("picked_slot", None)


def test_chain_reads_one_point_a_round(reader):
    assert_numbers(reader.go_to("after"), {"wait for the {}": 59, "{} comparisons": 3600})
    figure = reader.figure("after")
    slide(reader, figure, "Home", "ArrowRight")
    assert figure.locator(".m-note").first.text_content() == "2 of 60 points read\nafter 2 rounds"
    reader.set("race_round", 19)
