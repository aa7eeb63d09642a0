"""Draw the pictures of docs/marks.md from its own code: python -m tools.mark_pictures."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tools.manual import DOCS
from tools.manual.examples import examples_in, python_of
from tools.reader import Reader
from unroll.commands.build import build
from unroll.commands.check.browser import launch
from unroll.commands.server import served

PAGE = DOCS / "marks.md"

_STYLE = ".flow > figure { width: 400px; padding: 16px; font-size: 14px } .ledger { display: none }"
_COLOURS = 64


def main() -> None:
    text = PAGE.read_text(encoding="utf-8")
    figures = {each.picture: each.figures[0] for each in examples_in(text) if each.picture}
    files = {
        "site.toml": 'title = "Marks"',
        "style.css": _STYLE,
        "figures.py": python_of(text),
        "page.md": "".join(f":: figure {name}\n" for name in figures.values()),
    }
    with TemporaryDirectory() as site, TemporaryDirectory() as out:
        for name, content in files.items():
            Path(site, name).write_text(content, encoding="utf-8")
        build(Path(site), Path(out))
        with served(Path(out)) as address, sync_playwright() as playwright:
            page = Reader(launch(playwright), reduced_motion="reduce").open(address).page
            for picture, name in figures.items():
                _save(page.locator(f'[data-figure="{name}"]').screenshot(), DOCS / picture)


def _save(screenshot: bytes, path: Path) -> None:
    picture = Image.open(io.BytesIO(screenshot)).convert("RGB")
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)


if __name__ == "__main__":
    main()
