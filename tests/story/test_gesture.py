import re

import numpy as np
import pytest
from playwright.sync_api import expect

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


def pen_place(figure):
    """In the picture's pixels."""
    style = figure.locator('[data-key="pen"]').last.get_attribute("style")
    return 0.28 * np.array(re.findall(r"([\d.]+)%", style), dtype=float)


def test_going_backwards_changes_the_points_and_no_pixel(reader, case):
    figure, points = reader.figure("trajectory"), sequence(case.strokes)
    prose = reader.page.locator("#trajectory")
    changed = differing(points, sequence(backwards(case.strokes)))
    reader.set("pen_order", "backwards")
    expected = {
        "Mark {}": 60,
        "in the air for {}": int(sequence(backwards(case.strokes))[:, 2].sum()),
        "changes {} of the points": changed,
        "{} of the pixels": "none",
    }
    assert_numbers(prose, expected)
    notes = [f"{changed} of 60 points differ", "0 of 784 pixels differ"]
    assert_texts(figure.locator(".m-note"), notes)
    reader.set("pen_order", "reordered")
    points, pixels = figure.locator(".m-note").all_text_contents()
    assert points.startswith("0 ") == (not case.strokes)
    assert pixels == "0 of 784 pixels differ"
    # Even a drawing of one stroke is now cut in two, so the pen must jump.
    assert ("is in the air" in prose.inner_text()) == bool(case.strokes)
    reader.set("pen_order", "drawn")


@one_case
def test_replay_puts_the_pen_on_each_point(reader, case):
    figure, points = reader.figure("trajectory"), sequence(case.strokes)
    frames, places = [0, 1, 58, 59], []
    for keys in (["Home"], ["ArrowRight"], ["End", "ArrowLeft"], ["End"]):
        slide(reader, figure, *keys)
        places.append(pen_place(figure))
    # The path is laid over the picture, so it is the same but for its size and place.
    moves, steps = np.array(places) - places[0], points[frames, :2] - points[0, :2]
    assert moves == pytest.approx(steps * moves[-1, 1] / steps[-1, 1], abs=0.005)
    assert all(case.image[int(y), int(x)] > 127 for x, y in places)
    click_button(reader, figure, "Backwards")
    assert "none of the pixels" in reader.go_to("trajectory").inner_text()
    reader.set("pen_order", "drawn")


@one_case
def test_the_pen_moves_with_the_scroll(reader, case):
    finish = pen_place(reader.figure("trajectory/1"))
    reader.page.emulate_media(reduced_motion="no-preference")
    figure = reader.figure("trajectory/1")
    frame, place = reader.get("scrolled_frame"), pen_place(figure)
    reader.page.emulate_media(reduced_motion="reduce")
    assert 0 < frame < 59
    assert not np.allclose(place, finish)


def settling_point(rnn):
    favourites = rnn.beliefs.argmax(axis=1)
    return next(at for at in range(60) if set(favourites[at:]) == {rnn.guess}) + 1


def test_the_prediction_is_when_the_plain_cell_settles(reader, case):
    point = settling_point(Recurrent("rnn", sequence(case.strokes)))
    prose = reader.go_to("recurrence/2")
    assert not reader.figure("recurrence/2").locator('[data-part="beliefs"]').count()
    click_button(
        reader, prose, f"{'First' if point <= 20 else 'Middle' if point <= 40 else 'Last'} third"
    )
    expect(prose.locator(".verdict")).to_have_text("Right.")


def assert_belief(reader, figure, case, frame):
    rnn = Recurrent("rnn", sequence(case.strokes))
    favourite, share = int(rnn.beliefs[frame].argmax()), rnn.beliefs[frame].max()
    expected = {
        "{} numbers of memory": 128,
        "{} weights": 131 * 128,
        "After point {}": frame + 1,
        "favourite is {}, at {}": (favourite, share),
        "final answer, {}, at point {}": (rnn.guess, settling_point(rnn)),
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
    steady, plain, gated = figure.locator(".m-figure").all_text_contents()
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
    _, plain, gated = map(size_of, figure.locator(".m-figure").all_text_contents())
    assert plain < 1e-8 < 1e-3 < gated
    figure.get_by_role("switch").uncheck()


@pytest.mark.parametrize(
    ("key", "factor", "verb"), [("Home", 0.5, "shrinks"), ("End", 1.1, "swells")]
)
def test_factor_shrinks_or_swells_the_gradient(reader, key, factor, verb):
    figure = reader.figure("vanishing")
    slide(reader, figure, key)
    shown = size_of(figure.locator(".m-figure").first.text_content())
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
    assert_numbers(reader.page.locator("#lstm"), expected)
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
