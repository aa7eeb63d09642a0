"""Screenshot the built story: python -m tools.screenshots [STEP ...] [options]."""

import argparse
import json
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Locator, sync_playwright

import digitnet
from tools.reader import DESKTOP, PHONE, Reader
from unroll.commands.check.browser import launch
from unroll.commands.server import served

DRAWINGS: dict[str, digitnet.Strokes] = {
    **{str(digit): digitnet.SAMPLES[digit] for digit in range(10)},
    "blank": [],
    "misread": [[[0.56, 0.15], [0.52, 0.17], [0.55, 0.2], [0.56, 0.16], [0.46, 0.88]]],
    "dot": [[[0.3, 0.6]]],
    "scribble": [[[0.1 + 0.8 * (n * 0.618 % 1), 0.1 + 0.8 * (n * 0.27 % 1)] for n in range(14)]],
}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", help="steps, or figures outside steps; default: all")
    parser.add_argument("--site", type=Path, default="dist")
    parser.add_argument("--out", type=Path, default="screenshots")
    parser.add_argument("--drawings", nargs="+", choices=DRAWINGS, default=["7"])
    parser.add_argument("--screens", nargs="+", default=["desktop", "phone"])
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--set", type=json.loads, default={}, help="other inputs, as a JSON object")
    return parser.parse_args()


def bring_into_view(reader: Reader, name: str) -> Locator:
    if name in reader.steps():
        return reader.figure(name)
    figure = reader.page.locator(f'[data-figure="{name}"]').first
    figure.evaluate("(figure) => figure.closest('details')?.setAttribute('open', '')")
    figure.evaluate("(figure) => figure.scrollIntoView({ block: 'center' })")
    reader.settle()
    return figure


def shoot(browser: Browser, address: str, screen: str, options: argparse.Namespace) -> None:
    theme = "dark" if options.dark else "light"
    device = {"desktop": DESKTOP, "phone": PHONE}[screen]
    reader = Reader(browser, **device, color_scheme=theme, reduced_motion="reduce").open(address)
    for drawing in options.drawings:
        reader.set("drawing", DRAWINGS[drawing])
        for name, value in options.set.items():
            reader.set(name, value)
        paths = []
        for step in options.steps or reader.steps():
            for fault in reader.layout_faults(bring_into_view(reader, step)):
                print(f"{screen}, {drawing}, {step}: {fault}")
            paths.append(options.out / f"{screen}-{theme}-{drawing}-{step}.png")
            reader.page.screenshot(path=paths[-1], animations="disabled")
        sheet = options.out / f"sheet-{screen}-{theme}-{drawing}.png"
        contact_sheet(paths, 2 if screen == "desktop" else 5).save(sheet)
        print(sheet)
    print(*reader.errors, sep="\n", end="")
    reader.page.close()


def contact_sheet(paths: list[Path], columns: int) -> Image.Image:
    shots = [Image.open(path) for path in paths]
    width, height = (side + 8 for side in shots[0].size)
    columns = min(columns, len(shots))
    sheet = Image.new("RGB", (columns * width, -(-len(shots) // columns) * height), "grey")
    for index, shot in enumerate(shots):
        sheet.paste(shot, (index % columns * width, index // columns * height))
    sheet.thumbnail((2000, 20_000))
    return sheet


def main() -> None:
    options = parse_options()
    options.out.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright, served(options.site) as address:
        browser = launch(playwright)
        for screen in options.screens:
            shoot(browser, address, screen, options)


if __name__ == "__main__":
    main()
