"""Motion, sampled. The clock is made slow and even, and each test picks its moments."""

from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from tools.reader import Reader
from unroll.commands.build import build
from unroll.commands.server import served

HERE = Path(__file__).parent
DEFAULTS = {"angle": -60, "frame": 0, "other": False, "cell": None}
SHUFFLE = [5, 0, 3, 9, 14, 1, 12, 7, 2, 15, 4, 10, 8, 13, 6, 11]


class Film(Reader):
    def roll(self, address):
        self.open(address)
        self.page.evaluate((HERE / "moving.js").read_text(encoding="utf-8"))
        self.page.add_style_tag(content=":root { --glide: 10000s linear }")
        return self

    def start(self, step, **inputs):
        """At rest at a step."""
        self.page.evaluate(
            """async ([step, inputs]) => {
                document.getElementById(step).scrollIntoView();
                await Promise.all(Object.entries(inputs).map((each) => unroll.set(...each)));
                await film.finish();
            }""",
            [step, DEFAULTS | inputs],
        )

    def scroll(self, step):
        self.page.evaluate(
            """async (step) => {
                document.getElementById(step).scrollIntoView();
                unroll.get("other");
                await film.seek(0);
            }""",
            step,
        )
        self.settle()

    def seek(self, share):
        self.page.evaluate("film.seek", share)

    def finish(self):
        self.page.evaluate("film.finish")

    def is_moving(self):
        return self.page.evaluate("film.count") > 0

    def ask(self, selector, script):
        return self.page.locator(selector).evaluate(script)

    def box(self, selector):
        return np.array(self.ask(selector, "film.box"))

    def points(self, selector):
        return np.array(self.ask(selector, "film.points"))

    def html(self):
        return self.page.locator("[data-shown] .drawn").inner_html()

    def place(self, across, down):
        """A point of the picture on stage."""
        x, y, width, height = self.box("[data-shown] .m-picture:not([data-is-leaving])")
        return np.array([x + (across - 0.5) * width, y + (down - 0.5) * height])


def shown(key):
    return f'[data-shown] [data-key="{key}"]'


def flying(key):
    return f'[data-is-flying="{key}"]'


def near(expected, pixels=1):
    return approx(np.array(expected), abs=pixels)


@pytest.fixture(scope="module")
def opened(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("moving")
    build(HERE / "moving", folder)
    with served(folder) as address:
        film = Film(browser).roll(address)
        yield film
        film.page.close()


@pytest.fixture
def film(opened):
    yield opened
    opened.finish()
    left = "[data-is-leaving], [data-is-away], canvas, .flight, [data-leaving], .board[inert]"
    assert (opened.page.locator(left).count(), opened.errors) == (0, [])


def bob_at(angle):
    turn = np.radians(angle)
    return np.array([0.5 + 0.4 * np.sin(turn), 0.8 * np.cos(turn)])


@pytest.mark.parametrize("angle", [30, -60])
def test_a_bob_stays_on_its_string_while_the_picture_grows_and_its_colour_blends(film, angle):
    film.start("pendulum")
    colour = "(bob) => getComputedStyle(bob).color.match(/\\d+/g).map(Number)"
    film.page.evaluate(
        "(to) => Promise.all([unroll.set('angle', to), unroll.set('other', true)])", angle
    )
    for share in (0, 0.3, 0.75):
        film.seek(share)
        across, down = (1 - share) * bob_at(-60) + share * bob_at(angle)
        expected = film.place(across, down / (1 + share / 2))
        assert film.box(shown("bob"))[:2] == near(expected)
        assert film.points("[data-shown] .m-lines path")[-1] == near(expected)
        rust, green = np.array([0xB0, 0x45, 0]), np.array([0x0B, 0x7A, 0x4B])
        assert film.ask(shown("bob"), colour) == near(rust + share * (green - rust))


def test_a_glide_turns_back_from_where_it_is(film):
    film.start("pendulum")
    html = film.html()
    film.set("angle", 60)
    film.seek(0.5)
    film.set("angle", -60)
    halfway = (bob_at(-60) + bob_at(60)) / 2
    for share in (0, 0.5):
        film.seek(share)
        expected = film.place(*(halfway + share * (bob_at(-60) - halfway)))
        assert film.box(shown("bob"))[:2] == near(expected)
    film.finish()
    assert film.html() == html


def test_a_stream_of_changes_is_followed_and_a_single_one_glides(film):
    film.start("pendulum")
    page, slider = film.page, "[data-shown] [data-name=angle] input"
    x, y, *_ = film.box(slider)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 30, y)
    page.mouse.up()
    film.settle()
    angle = film.get("angle")
    assert not film.is_moving() and film.box(shown("bob"))[:2] == near(film.place(*bob_at(angle)))
    for is_first in (True, False):
        page.keyboard.down("ArrowLeft")
        film.settle()
        assert film.is_moving() == is_first
    page.keyboard.up("ArrowLeft")
    page.locator("[data-shown] [data-action=play]").click()
    page.wait_for_function("document.querySelector('[data-name=frame] input').value === '2'")
    film.settle()
    assert not film.is_moving()


def test_the_scroll_and_a_job_are_followed(film):
    film.start("driven")
    start = film.box(shown("driven"))
    film.page.evaluate("scrollBy(0, 150)")
    film.settle()
    scrolled = film.box(shown("driven"))
    assert scrolled[0] > start[0] and not film.is_moving()
    film.page.locator("[data-shown] [data-action=step]").click()
    film.settle()
    assert film.box(shown("driven"))[1] > scrolled[1] and not film.is_moving()


def test_axes_slide_with_all_that_is_on_them(film):
    film.start("series")
    film.set("other", True)
    film.seek(0.5)

    def place(x, y):
        return film.place((x / 10 + x / 40) / 2, 1 - y / 4)

    line = film.points(shown("series"))
    assert line[:16] == near([place(x, x % 4) for x in range(16)])
    assert line[-1][0] == near(film.place(1, 0)[0])
    late = film.box(shown("late"))[:2]
    assert late == near(place(30, 2))
    assert film.ask("[data-shown] .m-points", "(dots) => getComputedStyle(dots).opacity") == "0.5"
    for value, tick in ((10, "[data-id='x 10']"), (20, "[data-id='x 20']")):
        assert film.box(f"[data-shown] {tick}")[0] == near(place(value, 0)[0])
    leaving = ".m-x-tick[data-is-leaving]:has([data-text='4'])"
    assert film.box(leaving)[0] == near(place(4, 0)[0])
    film.set("other", False)
    film.seek(0.5)
    assert film.box(leaving)[0] == near(film.place(0.75 * 4 / 10 + 0.25 * 4 / 40, 0)[0])


def test_a_dot_stays_on_the_end_of_a_line_that_grows(film):
    film.start("series")
    film.set("other", True)
    film.seek(0.4)
    assert film.points(shown("marked"))[-1] == near(film.box("[data-shown] .m-dot")[:2])


def test_bars_change_places_and_what_leaves_is_out_of_reach(film):
    film.start("ranking")
    html = film.html()
    row, bar = "[data-shown] .m-bar:has-text('Oslo')", " .m-track > i"
    before, ghost = film.box(row + bar), film.box("[data-shown] .m-bar:has-text('Bodø')")
    ball = film.box(shown("ball"))
    film.set("other", True)
    film.seek(0.25)
    moment, ball_then = film.box(row + bar), film.box(flying("ball"))
    assert film.page.locator(".m-track > [data-is-leaving]").count() == 0
    assert film.box(".m-bar[data-is-leaving]") == near(ghost)
    drawn = film.page.locator("[data-shown] .drawn")
    assert "Bodø" not in drawn.aria_snapshot() + drawn.text_content()
    film.finish()
    assert moment == near(0.75 * before + 0.25 * film.box(row + bar), 2)
    assert ball_then == near(0.75 * ball + 0.25 * film.box(shown("ball")))
    film.start("ranking")
    assert film.html() == html


def test_cells_scatter_and_the_focus_stays(film):
    film.start("peel")
    film.page.locator("[data-shown] [data-cells]").focus()

    def inks(places):
        points = [film.place((at % 4 + 0.5) / 4, (at // 4 + 0.5) / 4).tolist() for at in places]
        return film.page.evaluate("(points) => points.map(film.inkAt)", points)

    film.set("other", True)
    film.seek(0)
    ramp = inks(range(16))
    assert ramp == sorted(set(ramp))
    # The first cell has landed, and the last has not left.
    film.seek(0.5)
    assert inks([15]) >= [ramp[15]] and inks([SHUFFLE.index(0)]) != [ramp[1]]
    film.seek(0.999)
    assert inks(range(16)) == near([ramp[cell] for cell in SHUFFLE], 2)
    assert film.page.evaluate("document.activeElement.dataset.input") == "cell"


def test_a_crowd_moves_and_turns_back_as_one_dot_does(film):
    film.start("crowd")
    html = film.html()
    corners = [(0.5, 0.5), (9.5, 19.5), (1, 1)]
    for other, share, gone in ((True, 0.43, 4.3), (False, 0.5, 2.15)):
        film.set("other", other)
        film.seek(share)
        points = [film.place((x + gone) / 20, 1 - y / 20).tolist() for x, y in corners]
        assert film.page.evaluate("(all) => all.map(film.inkAt)", points) == [255, 255, 0]
    film.finish()
    assert film.html() == html


def test_a_charts_table_waits_for_its_dots_to_land(film):
    film.start("crowd")
    table = film.page.locator('[data-figure="crowd"] .chart-numbers table')
    table.wait_for(state="attached")
    film.set("other", True)
    film.seek(0.5)
    film.page.wait_for_timeout(600)  # Longer than a figure that does not move has to rest.
    assert not table.count()
    film.finish()
    table.wait_for(state="attached")
    assert table.locator("tbody tr").count() == 200


def test_a_canvas_stands_in_for_a_cloud_only_while_it_changes(film):
    film.start("cloud", angle=5)
    html = film.html()
    film.start("cloud")
    dots = [(0.5, 0), (49.5, 49), (20.5, 30), (21, 30.5)]
    points = [film.place((x + 10) / 70, (50 - y) / 51).tolist() for x, y in dots]
    inks = film.page.evaluate(
        """async (points) => {
            const slider = document.querySelector("[data-shown] input");
            for (const event of [new PointerEvent("pointerdown"), new Event("input")]) {
                slider.value = 5;
                slider.dispatchEvent(event);
            }
            await unroll.get("angle");
            return points.map(film.inkAt);
        }""",
        points,
    )
    assert inks == [255, 255, 255, 0]
    film.page.wait_for_selector("[data-is-stand-in]", state="detached")
    assert film.html() == html


def test_portraits_unroll_into_rows(film):
    film.start("portraits")
    # Each tile is 2 by 2, with a margin of 1.
    starts = [
        film.place((4 * (tile % 3) + 1.5 + at % 2) / 12, (4 * (tile // 3) + 1.5 + at // 2) / 8)
        for tile in range(6)
        for at in range(4)
    ]
    film.scroll("matrix")
    ends = [film.place((cell % 4 + 0.5) / 4, (cell // 4 + 0.5) / 6) for cell in range(24)]
    for share, points in ((0, starts), (0.999, ends)):
        film.seek(share)
        inks = film.page.evaluate("(all) => all.map(film.inkAt)", np.array(points).tolist())
        assert inks == sorted(set(inks)) and inks[0] > 0


CARRIED = {"a": "", "c": "", "Oslo": " .m-track > i", "inner": "", "outer": ""}


def test_keyed_marks_fly_solid_between_figures(film):
    film.start("before")
    starts = {key: film.box(shown(key) + body) for key, body in CARRIED.items()}
    line = film.points(shown("trend"))
    film.scroll("after")
    ends = {key: film.box(shown(key) + body) for key, body in CARRIED.items()}
    film.seek(0.25)
    for key in CARRIED:
        for node in film.page.locator(flying(key)).all():
            assert node.evaluate("film.box") == near(0.75 * starts[key] + 0.25 * ends[key])
    tips = 0.75 * line[[0, -1]] + 0.25 * film.points(shown("trend"))[[0, -1]]
    assert film.points(flying("trend"))[[0, -1]] == near(tips)
    opacities = "(all) => all.map((each) => +getComputedStyle(each).opacity)"
    for share in (0.25, 0.5, 0.9):
        film.seek(share)
        for key in ("a", "words"):
            assert max(film.page.locator(flying(key)).evaluate_all(opacities)) == 1
    assert film.page.locator(flying("twin")).count() == 0


def test_a_flight_is_aimed_anew_and_turned_back_with_no_jump(film):
    film.start("before")
    home = film.box(shown("c"))
    film.scroll("after")
    film.seek(0.5)
    halfway = film.box(flying("c"))
    film.set("other", True)
    film.seek(0)
    assert film.box(flying("c")) == near(halfway)
    film.seek(0.5)
    plot = film.box("[data-shown] .m-plot > .m-picture")
    later = (halfway[:2] + plot[:2] + plot[2:] * [-0.4, 0.2]) / 2
    assert film.box(flying("c"))[:2] == near(later)
    film.scroll("before")
    for share in (0, 0.5):
        film.seek(share)
        assert film.box(flying("c"))[:2] == near(later + share * (home[:2] - later))


def test_what_is_hidden_does_not_fly(film):
    film.start("before")
    hidden = "[data-figure=before] [data-key=a], [data-figure=after] [data-key=b]"
    style = film.page.add_style_tag(content=hidden + "{ visibility: hidden }")
    film.scroll("after")
    assert [film.page.locator(flying(key)).count() for key in "abc"] == [0, 0, 1]
    style.evaluate("(style) => style.remove()")


def test_a_key_flies_from_the_ledger_and_on_to_the_next_stage(film):
    film.start("after")
    ledger = ".ledger [data-key=digit]"
    film.scroll("digit")
    film.seek(0.5)
    halfway = (film.box(ledger) + film.box(shown("digit"))) / 2
    assert film.page.locator(flying("digit")).last.evaluate("film.box") == near(halfway)
    assert film.ask(ledger, "(digit) => getComputedStyle(digit).clipPath") == "none"
    film.finish()
    film.scroll("strip")
    x, y, side, _ = film.box(ledger)
    assert film.page.evaluate("film.inkAt", [x + side / 3, y + side / 3]) == 255


def test_what_python_has_yet_to_redraw_is_never_in_the_air(film):
    film.start("after")
    jump = """async () => {
        await unroll.set("other", true);
        await film.finish();
        const images = (at) => [...document.querySelectorAll(`${at} img`)].map((i) => i.src);
        const [old] = images("[data-figure=digit]");
        document.getElementById("digit").scrollIntoView();
        const answered = unroll.get("other");
        await null;
        const first = images(".flight");
        await answered;
        await film.seek(0.5);
        return [old, images(".ledger")[0], first, images(".flight")];
    }"""
    old, new, first, later = film.page.evaluate(jump)
    assert old != new
    assert set(first) == set(later) == {new}


def test_controls_glide_when_their_figure_changes_height(film):
    film.start("pendulum", other=True)
    end = film.box("[data-shown] .controls")
    film.start("pendulum")
    start = film.box("[data-shown] .controls")
    assert end[1] - start[1] > 50
    film.set("other", True)
    for share in (0, 0.5):
        film.seek(share)
        assert film.box("[data-shown] .controls") == near(
            start + share * (end - start), 8 * share + 1
        )


@pytest.mark.parametrize("media", [{"reduced_motion": "reduce"}, {"media": "print"}])
def test_reduced_motion_and_paper_get_the_end(film, media):
    film.start("series", other=True)
    end = film.html()
    film.start("series")
    film.set("other", True)
    film.page.emulate_media(**media)
    film.page.evaluate("film.frames")
    found = film.html(), film.is_moving()
    film.set("other", False)
    assert (found, film.is_moving()) == ((end, False), False)
    film.page.emulate_media(reduced_motion="no-preference", media="screen")


def test_a_beat_glides_on_a_page_with_no_python(browser, tmp_path):
    files = {
        "site.toml": 'title = "A"',
        "a.md": "::: step walk\n:: beat\nFirst.\n\n:: beat\nSecond.\n:::",
        "a.py": "from unroll import figure, marks\n@figure(alt='A dot.')\ndef walk(step):\n"
        "    return marks.canvas(marks.dot(4 * step.beat, 1, key='dot'), size=(10, 2))",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    build(tmp_path, tmp_path / "dist")
    with served(tmp_path / "dist") as address:
        film = Film(browser).roll(address)
        film.page.locator("[data-beat='walk/2']").evaluate("(beat) => beat.scrollIntoView()")
        film.settle()
        film.seek(0.5)
        assert film.box(shown("dot"))[:2] == near(film.place(0.6, 0.5))
        film.page.close()
