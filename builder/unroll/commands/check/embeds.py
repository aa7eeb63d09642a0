"""Open each embed in a frame of its size, and see that it starts and that it fits."""

from urllib.parse import quote

from playwright.sync_api import Browser

from unroll.commands.check.report import Report
from unroll.commands.check.visit import Visit
from unroll.progress import progress
from unroll.publish.assembly import Assembly
from unroll.publish.embeds import frames
from unroll.source.embeds import Embed

_LEAST_SCALE = 0.75
_LARGER_FRAMES = [(600, 600), (800, 600), (800, 800), (1000, 800), (1000, 1200)]
_MEASURE = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const settle = async () => {
        await document.fonts.ready;
        await frame();
        do await frame(); while (document.documentElement.hasAttribute("data-busy"));
        await frame();
    };
    const next = document.querySelector(".stepper > :last-child");
    let smallest = ["", 1];
    scrollTo(0, 0);
    for (let before = -1; scrollY > before; next?.click()) {
        before = scrollY;
        await settle();
        for (const { dataset } of document.querySelectorAll("figure[data-shown][data-scale]")) {
            if (dataset.scale < smallest[1]) smallest = [dataset.figure, Number(dataset.scale)];
        }
    }
    const box = document.querySelector(".alone > .controls");
    return [...smallest, Boolean(box) && box.scrollHeight > box.clientHeight + 1];
}"""


def check_embeds(page: Assembly, browser: Browser, root: str, report: Report) -> None:
    """`root` is the address at which the built site is served."""
    for frame in frames(page):
        embed, visit = frame.embed, Visit(browser, reduced_motion="reduce")
        with progress(f"Checking the embed {embed.name}"), visit.page:
            _resize(visit, embed.size)
            visit.open(root + quote(frame.path))
            if misfit := _misfit(visit):
                cause = "the embed '{}' does not fit {}x{}".format(embed.name, *embed.size)
                report.add(embed.place, embed.name, f"{cause}: {misfit}; {_remedy(visit, embed)}")
            for error in visit.errors:
                cause = error.strip().splitlines()[-1]
                report.add(embed.place, cause, f"in the embed '{embed.name}', {cause}")


def _misfit(visit: Visit) -> str:
    figure, scale, are_controls_cut = visit.page.evaluate(_MEASURE)
    if are_controls_cut:
        return "its controls have to scroll"
    return f"'{figure}' would have to shrink to {scale:.0%}" if scale < _LEAST_SCALE else ""


def _remedy(visit: Visit, embed: Embed) -> str:
    for frame in _LARGER_FRAMES:
        width, height = map(max, frame, embed.size)
        _resize(visit, (width, height))
        if not _misfit(visit):
            return f'write "{embed.name}; size {width}x{height}"'
    return "give it a larger size, or draw less"


def _resize(visit: Visit, size: tuple[int, int]) -> None:
    visit.page.set_viewport_size({"width": size[0], "height": size[1]})
