"""Scroll through the page with one example's inputs, comparing it with ordinary Python."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Error

from unroll.commands.check.expected import ExpectedPage, has_nan
from unroll.commands.check.report import Report
from unroll.commands.check.visit import Visit
from unroll.errors import Place
from unroll.publish.assembly import Assembly
from unroll.publish.verify.replay import Mismatch, compare, exception_in_browser
from unroll.render.planner import PlannedCell
from unroll.source.python.blame import place_of

_READ_SCREEN = (Path(__file__).parent / "read_screen.js").read_text(encoding="utf-8")
_STOPS = "main :is(.flow, [data-step], [data-beat]), footer"
_SET_ALL = "(inputs) => Promise.all(inputs.map(([name, value]) => unroll.set(name, value)))"
_TAKE_STEPS = """async ([name, steps]) => {
    const job = document.querySelector(`[data-job="${name}"]`);
    if (!job) return;
    const figure = job.closest("figure")?.dataset.figure;
    (document.querySelector(`[data-shows="${figure}"]`) ?? job).scrollIntoView();
    const press = (action) => job.querySelector(`[data-action="${action}"]`);
    press("reset").click();
    for (let step = 0; step < steps; step += 1) press("step").click();
    const failed = () => document.documentElement.dataset.engine === "failed";
    while (job.querySelector("progress").value < steps && !press("step").disabled && !failed()) {
        await new Promise(requestAnimationFrame);
    }
}"""


@dataclass(frozen=True)
class Comparison:
    assembly: Assembly
    expected: ExpectedPage
    visit: Visit
    report: Report

    def run(self, screenshots: Path | None) -> None:
        """With the inputs that the expected page has now."""
        self.report.examples += 1
        try:
            self._set_inputs()
            self._scroll_through(screenshots)
            for name in self.expected.downloads:
                self.visit.get(name)
            for name, claim in self.expected.claims.items():
                if self.assembly.ships_python and not self.visit.get(name):
                    cause = f"the claim '{name}' is false in the browser"
                    self.expected.fault(place_of(claim), "claim", cause)
        except Error as error:
            self._note(self._exception(error.message.partition("\n    at ")[0]))
            self.visit.open(self.visit.page.url)
        self._report_page_errors()

    def _set_inputs(self) -> None:
        page, published = self.visit.page, self.assembly.published.definitions
        page.evaluate("for (const dive of document.querySelectorAll('details')) dive.open = true")
        inputs = [each for each in self.expected.inputs.items() if each[0] in published]
        # Those that another input may just have reset are set a second time.
        again = [each for each in inputs if getattr(published[each[0]], "reset_by", None)]
        page.evaluate(_SET_ALL, inputs + again)
        for job in self.expected.job_steps.items():
            page.evaluate(_TAKE_STEPS, job)

    def _scroll_through(self, screenshots: Path | None) -> None:
        page = self.visit.page
        # With no graphics card, a fifth of the time would go on painting what nobody sees.
        page.evaluate("(seen) => document.documentElement.style.opacity = +seen", bool(screenshots))
        for stop in page.locator(_STOPS).all():
            screen = stop.evaluate(_READ_SCREEN)
            for index, shown, failure in screen["cells"]:
                self._compare(self.assembly.cells[index], screen["step"], shown, failure)
            if screenshots and screen["name"]:
                page.screenshot(path=screenshots / f"{screen['name']}.png", animations="disabled")

    def _compare(
        self, cell: PlannedCell, step: str | None, shown: Any, failure: str | None
    ) -> None:
        if failure is not None:
            self._note(self._exception(failure, cell.place))
        elif has_nan(shown):
            self.expected.fault(cell.place, "nan", f"'{cell.expression}' shows NaN in the browser")
        # A browser rewrites a figure's HTML, so figures are compared under Node.
        elif cell.spec["kind"] != "figure" and (expected := self.expected.shows(cell, step)):
            self.report.numbers += cell.spec["kind"] == "text" and not cell.is_timed
            if mismatch := compare(self.assembly, cell, expected, shown):
                self._note(mismatch)

    def _report_page_errors(self) -> None:
        """Whatever the page has thrown or logged since this was last called."""
        for found in map(self._exception, self.visit.errors):
            # A cell's exception is logged too, and has been reported at a better line.
            if not self.report.mentions(found.cause.removeprefix("in the browser, ")):
                self.expected.fault(found.place, found.cause, found.cause)
        self.visit.errors.clear()

    def _exception(self, trace: str, place: Place | None = None) -> Mismatch:
        site = self.assembly.site
        return exception_in_browser(site, place or site.file.place_of(), trace)

    def _note(self, mismatch: Mismatch) -> None:
        self.expected.fault(mismatch.place, mismatch.kind, mismatch.cause)
