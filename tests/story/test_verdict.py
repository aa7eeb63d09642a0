import math
import re

import numpy as np
import pytest

from tests.story import verdict_reference as reference
from tests.story.live_numbers import assert_numbers, numbers_in, with_article
from tests.story.reference import Dense, moved, record, weights
from tests.story.screen import (
    amount,
    assert_adds_up,
    assert_all,
    assert_texts,
    click_button,
    one_case,
    press,
    reads_as,
)

PREDICTIONS = {1: "1 or 2", 2: "1 or 2", 3: "3 or 4", 4: "3 or 4"}


def assert_ballot(figure, votes, bias):
    """The tallies, the total and the loudest voters on each side."""
    ayes, noes = sorted(votes[votes > 0], reverse=True), sorted(votes[votes < 0])
    *tallies, total = figure.locator(".m-plot .m-label b").all_text_contents()
    sides = [re.fullmatch(r"(\d+) votes? .*: (.+)", tally).groups() for tally in tallies]
    assert [int(count) for count, _ in sides] == [len(ayes), len(noes)]
    parts = [re.search(r"\((.+)\)", figure.inner_text())[1], *(part for _, part in sides)]
    assert_adds_up(parts, total.removeprefix("= "), [bias, sum(ayes), sum(noes)])
    assert reads_as(parts[0], bias)
    assert_texts(figure.locator(".m-grid .m-note"), ayes[:3] + noes[:3])
    return amount(total.removeprefix("= "))


def assert_nudged(figure, image, right, down):
    dense = Dense(moved(image, right, down))
    assert f"Read as {dense.guess}" in figure.inner_text()
    assert_texts(figure.locator(".m-row .m-amount"), dense.probabilities)


def test_logits_name_the_winner_or_the_mistake(reader, case):
    logits, guess = case.dense.logits, case.dense.guess
    second = int(np.argsort(logits)[-2])
    leads = case.dense.votes(guess) - case.dense.votes(case.truth)
    expected = {
        "{} multiply-adds": 1280,
        "ledger to {}": 101_632,
        "elects {}, with a score of {}": (guess, logits[guess]),
        "winner is {}, with {}": (guess, logits[guess]),
        "Next comes {}, with {}": (second, logits[second]),
        "Your {} scores {}": (case.truth, logits[case.truth]),
        "and {} scores {}": (guess, logits[guess]),
        "neuron {}": int(leads.argmax()),
        "{} would have beaten {}": (case.truth, guess),
        "a better {}": guess,
    }
    prose = reader.go_to("logits")
    assert_numbers(prose, expected)
    misread = case.truth != guess
    assert ("Here is the mistake" in prose.inner_text()) == misread
    decisive = misread and leads.max() > logits[guess] - logits[case.truth]
    assert ("would have beaten" in prose.inner_text()) == decisive


def test_the_votes_add_up_to_the_score_or_the_lead(reader, case):
    figure, biases = reader.figure("logits"), weights("dense")["output.biases"]
    assert_texts(figure.locator(".m-columns .m-amount"), case.dense.logits)
    votes, bias = case.dense.votes(case.dense.guess), biases[case.dense.guess]
    scores = [*map(amount, figure.locator(".m-columns .m-amount").all_text_contents())]
    total = scores[case.dense.guess]
    if case.truth != case.dense.guess:
        votes, bias = votes - case.dense.votes(case.truth), bias - biases[case.truth]
        total -= scores[case.truth]
    assert assert_ballot(figure, votes, bias) == pytest.approx(total)


def test_a_picked_score_shows_its_votes_and_blames_no_step(reader, case):
    figure, biases = reader.figure("logits"), weights("dense")["output.biases"]
    prose = reader.go_to("logits/3")
    for digit in (0, 3, 6, 9):
        bar = figure.locator(f'[data-pick="{digit}"]')
        bar.click()
        reader.settle()
        total = assert_ballot(figure, case.dense.votes(digit), biases[digit])
        assert total == amount(bar.locator(".m-amount").inner_text())
        assert "first green step" not in prose.inner_text()
    press(reader, bar, "Enter")
    assert ("first green step" in prose.inner_text()) == (case.name == "misread")


def lengths_of_bars(figure):
    """In the picture's own units, by digit."""
    return np.array(
        figure.locator('[data-key^="score"]').evaluate_all("""(all) => all
            .sort((a, b) => a.dataset.key.localeCompare(b.dataset.key))
            .map((bar) => bar.getBBox().width)""")
    )


def assert_stretched(reader, logits, temperature):
    """The losers' bars are to one scale, on which the runner-up's is long."""
    figure, prose = reader.figure("softmax/1"), reader.go_to("softmax/1")
    scores, powers = (
        figure.locator(f'[data-part="{name}"] .m-label').all_text_contents()[1:]
        for name in ("score", "power of e")
    )
    assert_all(scores, logits / temperature)
    for text, score in zip(powers, logits / temperature, strict=True):
        assert reference.is_roughly(text, math.exp(score))
    lengths, losers = lengths_of_bars(figure), np.argsort(logits)[:-1]
    ratios = np.exp((logits - logits[losers[-1]]) / temperature)
    assert lengths[losers[-1]] > 250
    assert lengths[losers] == pytest.approx(lengths[losers[-1]] * ratios[losers], abs=0.3)
    is_cut_short = lengths.max() < lengths[losers[-1]] * ratios.max() - 1
    assert ("as long as" in figure.inner_text()) == is_cut_short

    *_, second, first = sorted(map(amount, scores))
    is_tie = round(first - second, 2) < 0.05
    assert ("all but level" in " ".join(prose.inner_text().split())) == is_tie
    if not is_tie:
        shown = numbers_in(prose)
        assert amount(shown["leads by {}"]) == pytest.approx(first - second)
        assert reference.is_roughly(shown["about {} times"], math.exp(first - second))


def is_chance(text, share):
    if share < 0.001:
        return reference.is_roughly(text.removeprefix("1 in "), 1 / share)
    return reads_as(text, share)


def assert_shared_out(reader, logits, temperature):
    """However little the losers have, it is magnified to fill a strip."""
    figure, prose = reader.figure("softmax/2"), reader.go_to("softmax/2")
    shares, ranking = np.array(reference.shares(logits, temperature)), np.argsort(-logits)
    cells, losers = figure.locator(".m-table tbody td").all_text_contents(), ranking[1:]
    assert [*map(int, cells[::2])] == ranking.tolist()
    assert all(map(is_chance, cells[1::2], shares[ranking]))
    rest = shares[losers].sum()
    assert is_chance(numbers_in(prose)["losers get {}"], rest)
    assert reference.is_roughly(re.search("magnified (.+) times", figure.inner_text())[1], 1 / rest)
    lengths = lengths_of_bars(figure) / 1000
    assert lengths[losers] == pytest.approx(shares[losers] / rest, abs=0.001)
    assert lengths[ranking[0]] == pytest.approx(shares.max(), abs=0.005)


def test_a_gap_becomes_a_ratio_at_any_temperature(reader, case):
    for check, temperatures in (assert_stretched, (1, 50, 0.5)), (assert_shared_out, (0.5, 50, 1)):
        for temperature in temperatures:
            reader.set("temperature", temperature)
            check(reader, case.dense.logits, temperature)


def assert_attacked(reader, case, strength):
    figure, prose = reader.figure("confidence"), reader.go_to("confidence/2")
    guess = case.dense.guess
    forged, scattered = (
        Dense(np.clip(case.image + strength * signs, 0, 255))
        for signs in (reference.harmful_signs(case.image), reference.coin_tosses())
    )
    if strength:
        expected = {
            "your {} has shown": case.truth,
            "At strength {}, the {}": (strength, guess),
            "becomes {} {}": with_article(forged.guess),
            "with {} confidence": forged.confidence,
        }
        assert_numbers(prose, expected)
    assert ("becomes" in prose.inner_text()) == (forged.guess != guess)
    assert ("plain to see" in prose.inner_text()) == bool(strength)
    readings = re.findall(r"(\d) at (\S+%)", figure.inner_text())
    for (digit, belief), dense in zip(readings, (case.dense, forged), strict=True):
        assert int(digit) == dense.guess
        assert reads_as(belief, dense.confidence)
    aimed, random = re.findall(r": (\S+%)", figure.locator(".m-legend").inner_text())
    assert reads_as(aimed, forged.probabilities[guess])
    assert reads_as(random, scattered.probabilities[guess])


def test_the_attack_follows_the_gradient(reader, case):
    assert_attacked(reader, case, 40)


@one_case
def test_the_attack_has_a_strength(reader, case):
    slider = reader.figure("confidence").get_by_role("slider")
    for key, strength in ("Home", 0), ("End", 64):
        press(reader, slider, key)
        assert_attacked(reader, case, strength)
    reader.set("attack_strength", 40)


def test_nudge_reports_the_record_and_the_first_upset(reader, case):
    stored, prose = record("dense"), reader.go_to("nudge/3")
    errors, nudged = stored["test_errors"], round(10_000 * (1 - stored["shifted_accuracies"][2]))
    pixels, heading, guess = reference.first_upset(case.image)
    right = [] if case.name == "blank" else [PREDICTIONS.get(pixels, "More")]
    click_button(reader, prose, "1 or 2")
    assert reader.get("upset_answers") == right
    assert ("RIGHT." in prose.inner_text()) == (right == ["1 or 2"])
    time = numbers_in(prose)["on your device: {}"]
    amount, unit = time.split()
    scale = {"microseconds": 1e6, "milliseconds": 1e3}[unit]
    assert reads_as(amount, reader.get("dense_seconds") * scale)
    expected = {
        "on your device: {}": time,
        "misreads {}": errors / 10_000,
        "or {} digits": errors,
        "missed only {}": 23,
        "as few as {}": 9,
        "climb to {}": nudged,
        "Moved {} {} {}": (pixels, "pixel" if pixels == 1 else "pixels", heading),
        "{} turns into {} {}": (case.dense.guess, *with_article(guess)),
        "verdict for {} pixels": 6,
    }
    assert_numbers(prose, expected)
    reader.set("upset_hunch", None)
    assert_texts(reader.figure("nudge/2").locator(".m-amount"), [9, 23, errors, nudged])
    figure = reader.figure("nudge")
    assert_nudged(figure, case.image, 0, 0)
    right, down = reference.HEADINGS[heading or "left"]
    film = [Dense(moved(case.image, right * by, down * by)).guess for by in range(7)]
    assert_texts(figure.locator(".m-pickable .m-text"), film)


@one_case
def test_the_digit_moves_by_mouse_key_and_button(reader, case):
    figure = reader.figure("nudge")
    grid, mouse = figure.locator('[data-input="nudge_drag"]'), reader.page.mouse
    cell = grid.bounding_box()["width"] / 28
    grid.hover()
    mouse.down()
    grid.hover(position={"x": 11 * cell, "y": 15 * cell})
    mouse.up()
    reader.settle()
    assert_nudged(figure, case.image, -3, 1)
    press(reader, grid, "ArrowLeft")
    assert_nudged(figure, case.image, -4, 1)
    assert "4 pixels left, 1 pixel down" in figure.inner_text()
    figure.get_by_role("button", name="2 pixels").click()
    reader.settle()
    right, down = reference.HEADINGS[reference.first_upset(case.image)[1] or "left"]
    assert_nudged(figure, case.image, 2 * right, 2 * down)
    reader.set("nudge_frame", 0)


@one_case
def test_a_dragged_digit_returns_to_its_mark(reader, case):
    figure = reader.figure("nudge")
    grid, home = figure.locator('[data-input="nudge_drag"]'), figure.locator('[data-pick="0"]')
    for put_back in (home.click, lambda: reader.set("drawing", case.strokes)):
        press(reader, grid, "ArrowLeft", "ArrowDown")
        assert home.get_attribute("aria-pressed") == "false"
        put_back()
        reader.settle()
        assert_nudged(figure, case.image, 0, 0)
        assert home.get_attribute("aria-pressed") == "true"


def test_the_printed_page_has_no_timing(story_folder):
    page = (story_folder / "index.html").read_text(encoding="utf-8")
    assert re.search(r"on your device:\s<span[^>]*>\(still to be measured\)", page)
