"""`unroll check`: open the built site in a browser, and compare it with ordinary Python.

`expected` works out what each set of inputs should show, and `comparison` reads the screen.
"""

from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from unroll.commands.build import hosted_files
from unroll.commands.check.browser import launch
from unroll.commands.check.comparison import Comparison
from unroll.commands.check.embeds import check_embeds
from unroll.commands.check.expected import ExpectedPage
from unroll.commands.check.links import check_links
from unroll.commands.check.report import Report
from unroll.commands.check.visit import Visit
from unroll.commands.server import served
from unroll.errors import BuildError, suggestion
from unroll.live.checks import Example
from unroll.live.inputs import Input
from unroll.progress import progress
from unroll.publish.assembly import Assembly, assembled
from unroll.publish.output import write_site
from unroll.publish.verify.replay import mismatches
from unroll.source.course import address_of
from unroll.source.pages import chosen_pages, read_pages
from unroll.source.python.blame import place_of


def check(
    folder: Path, screenshots: Path | None = None, only: str | None = None, page: str | None = None
) -> Report:
    """`only` names an example, which a course may have on any of its pages."""
    report, examples = Report(), set[str]()
    with ExitStack() as closing:
        browser = cache(lambda: launch(closing.enter_context(sync_playwright())))
        for site in chosen_pages(read_pages(folder), page):
            with assembled(site, with_claims=True) as assembly:
                examples.update(_examples_of(assembly))
                if not site.course:
                    _refuse_unknown(only, examples)
                expected = ExpectedPage(assembly, report)
                check_links(assembly, report)
                pictures = screenshots and screenshots / (site.name if site.course else "")
                _try_examples(assembly, expected, report, browser(), pictures, only)
                with progress("Trying each control at its ends"):
                    _try_extremes(assembly, expected, report)
                expected.report_unreached()
            _replay(assembly, expected, report, only)
    _refuse_unknown(only, examples)
    return report


def _refuse_unknown(only: str | None, examples: set[str]) -> None:
    if only is not None and only not in examples:
        raise BuildError(f"no example is named '{only}'{suggestion(only, examples)}")


def _replay(assembly: Assembly, expected: ExpectedPage, report: Report, only: str | None) -> None:
    if not assembly.ships_python:
        return
    trials = [
        trial if only is None or trial.name == _named(only) else replace(trial, shown={})
        for trial in expected.trials
    ]
    with progress("Comparing each figure with the browser's Python"):
        for trial, mismatch in mismatches(assembly, trials):
            report.add(mismatch.place, mismatch.kind, f"{mismatch.cause}, with {trial.name}")


def _named(example: str) -> str:
    return f"{example} inputs"


def _examples_of(assembly: Assembly) -> dict[str, Example | None]:
    """A shared one is for the shared inputs, so it is no use where the page has its own."""
    site, definitions = assembly.site, assembly.python.definitions
    own = {name for name, each in definitions.items() if not site.is_shared(place_of(each).path)}
    listed = {
        name: each
        for name, each in definitions.items()
        if isinstance(each, Example) and (name in own or own.isdisjoint(each.inputs))
    }
    return {"default": None, **listed}


def _try_examples(
    assembly: Assembly,
    expected: ExpectedPage,
    report: Report,
    browser: Browser,
    screenshots: Path | None,
    only: str | None,
) -> None:
    site = assembly.site
    with TemporaryDirectory() as scratch:
        write_site(hosted_files(assembly), Path(scratch))
        with served(Path(scratch)) as address:
            visit = Visit(browser, reduced_motion="reduce").open(address + address_of(site.name))
            comparison = Comparison(assembly, expected, visit, report)
            for name, example in _examples_of(assembly).items():
                place = place_of(example) if example else site.file.place_of()
                with progress(
                    f"Checking {site.name}: {name}" if site.course else f"Checking {name}"
                ):
                    is_set = expected.take(_named(name), example.inputs if example else {}, place)
                    if is_set and only in (None, name):
                        comparison.run(screenshots and screenshots / name)
            visit.page.close()
            if only in (None, "default"):
                check_embeds(assembly, browser, address, report)


def _try_extremes(assembly: Assembly, expected: ExpectedPage, report: Report) -> None:
    """One control at a time, with the others at their defaults."""
    for name, definition in assembly.published.definitions.items():
        if not isinstance(definition, Input):
            continue
        for setting in (each for each in definition.extremes() if each != definition.default):
            expected.take(
                f"{name} = {setting!r:.80}", {name: setting}, place_of(definition), only=name
            )
            report.extremes += 1
