"""Drive a built page as a reader would. The tests and the screenshots both use this."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator

from unroll.commands.check.visit import Visit

DESKTOP: dict[str, Any] = {"viewport": {"width": 1440, "height": 900}}
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
}

_LAYOUT_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text(encoding="utf-8")


class Reader(Visit):
    def steps(self) -> list[str]:
        names: list[str] = self.page.locator("[data-step]").evaluate_all(
            "all => all.map(s => s.id)"
        )
        return names

    def stops(self) -> list[str]:
        """The steps, and their beats as "step/1". A beat that opens a step is not apart from it."""
        stops = self.page.locator("[data-step], [data-beat]:not(:first-child)")
        names: list[str] = stops.evaluate_all("all => all.map(s => s.dataset.beat ?? s.id)")
        return names

    def go_to(self, stop: str) -> Locator:
        """Scroll to a step or a beat, and give the whole step's prose."""
        there = self.page.locator(f'[data-step="{stop}"], [data-beat="{stop}"]')
        there.evaluate("(stop) => stop.scrollIntoView()")
        self.settle()
        return self.page.locator(f'[data-step="{stop.partition("/")[0]}"]')

    def scroll_to(self, element: Locator, height: float) -> None:
        """Bring an element's top to this many pixels from the top of the window."""
        element.evaluate("(e, y) => scrollBy(0, e.getBoundingClientRect().top - y)", height)
        self.settle()

    def height_of(self, element: Locator) -> float:
        """How many pixels an element's top is from the top of the window."""
        self.settle()
        height: float = element.evaluate("(e) => e.getBoundingClientRect().top")
        return height

    def copy_link(self) -> str:
        """Copy a link from the contents, and give what the clipboard then holds."""
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.locator(".notice").evaluate("(notice) => notice.replaceChildren()")
        self.page.locator(".menu").click()
        self.page.locator(".contents [data-share]").click()
        self.page.locator(".notice").get_by_text("copied").wait_for()
        link: str = self.page.evaluate("navigator.clipboard.readText()")
        return link

    def figure(self, stop: str, *, as_named: bool = False) -> Locator:
        """Scroll to a beat, or to a step's last unless `as_named`, and give its figure."""
        beats = [each for each in self.stops() if each.startswith(f"{stop}/") and not as_named]
        prose = self.go_to([stop, *beats][-1])
        name = prose.get_attribute("data-shows")
        # With no stage, a figure that changes from beat to beat stands among them.
        if (stills := prose.locator(f'[data-still="{name}"]:visible')).count():
            stills.last.scroll_into_view_if_needed()
            self.settle()
            return stills.last
        # In a window that short, a brief last beat at the top leaves the next step in the middle.
        if prose.get_attribute("data-active") is None:
            self.go_to(stop.partition("/")[0])
        return self.page.locator(f'[data-shown]:is([data-figure="{name}"], [data-still="{name}"])')

    def draw(self, strokes: Sequence[Sequence[Sequence[float]]], name: str = "drawing") -> None:
        """Clear the first pad and draw on it with the mouse."""
        widget = self.page.locator(f'[data-widget="pad"][data-name="{name}"]').first
        widget.get_by_role("button", name="Clear").click()
        pad = widget.locator("[data-input]")
        pad.scroll_into_view_if_needed()
        box = pad.bounding_box()
        assert box
        for stroke in strokes:
            for index, (x, y) in enumerate(stroke):
                self.page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
                if index == 0:
                    self.page.mouse.down()
            self.page.mouse.up()
        self.settle()

    def layout_faults(self, figure: Locator) -> list[str]:
        """Text that is tiny, cut off or overlapping, and a figure that is empty or does not fit."""
        faults: list[str] = figure.evaluate(_LAYOUT_FAULTS)
        return faults
