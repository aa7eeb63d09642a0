"""The command line, on the digit story, with a warm cache."""

import re
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.bench import STORY, Bench, Row, seconds, spread
from tools.reader import Reader

_UNROLL = (sys.executable, "-m", "unroll")
_PAUSE_SECONDS = 3  # In which `serve` writes the offline copy, as it would while an author types.
# Asked in every frame, so it gives the time of the first in which the page holds a word.
_SHOWN = """(word) => document.querySelector("main")?.textContent.includes(word) && Date.now()"""


class Edit(NamedTuple):
    file: Path
    before: str
    """Words of the first chapter, before which the new ones go."""
    addition: str = "{word} "

    def make(self) -> str:
        """Gives the word that it adds. No earlier run has had it, so no cache holds the result."""
        word, text = f"Edit{secrets.token_hex(4)}", self.file.read_text(encoding="utf-8")
        assert self.before in text
        edited = text.replace(self.before, self.addition.replace("{word}", word) + self.before, 1)
        self.file.write_text(edited, encoding="utf-8")
        return word


def unroll(*arguments: str | Path) -> None:
    subprocess.run([*_UNROLL, *arguments], check=True, capture_output=True)


def measure(bench: Bench) -> Iterator[Row]:
    python = bench.time(partial(subprocess.run, [sys.executable, "-c", ""]))
    helping = bench.time(partial(unroll, "--help"))
    yield Row(
        "`unroll --help`", spread(helping, " s"), f"bare Python {spread(python, ' s')}", "0.15 s"
    )
    story = shutil.copytree(STORY, bench.scratch / "edited")
    words = Edit(story / "opening/chapter.md", "A real network")
    number = words._replace(addition="{{ '{word}' }} ")
    code = Edit(story / "opening/figures.py", "The network’s")

    build = partial(unroll, "build", story, "--out", bench.scratch / "build")
    build()
    for what, edit, target in [
        ("editing prose", words, "3 s"),
        ("adding a live number", number, ""),
        ("editing Python", code, "8 s"),
    ]:
        times = [(edit.make(), seconds(build))[1] for _ in range(bench.runs)]
        yield Row(f"`unroll build`, after {what}", spread(times, " s"), "", target)
    times = bench.time(partial(unroll, "export", story, "--out", bench.scratch / "export.html"))
    yield Row("`unroll export`", spread(times, " s"))

    edits = {"the story's prose": words, "a new live number in it": number, "its Python": code}
    yield from saves(bench, story, edits)
    unroll("new", bench.scratch / "starter")
    starter = bench.scratch / "starter/content"
    words = Edit(starter / "waves/chapter.md", "Add up enough")
    number = words._replace(addition=number.addition)
    yield from saves(bench, starter, {"the starter": words, "a new live number in it": number})


def saves(bench: Bench, site: Path, edits: dict[str, Edit], page: str = "") -> Iterator[Row]:
    with _served(site) as address:
        reader = Reader(bench.browser).open(address + page)
        for what, edit in edits.items():
            times = [_seconds_to_show(reader, edit) for _ in range(bench.runs)]
            target = "0.3 s" * (edit.file.suffix == ".md")
            yield Row(f"Save to updated page: {what}", spread(times, " s"), "", target)
        reader.page.close()


def _seconds_to_show(reader: Reader, edit: Edit) -> float:
    time.sleep(_PAUSE_SECONDS)
    word, saved = edit.make(), time.time()
    shown: float = reader.page.wait_for_function(_SHOWN, arg=word).json_value()
    reader.wait_for_engine()
    return shown / 1000 - saved


@contextmanager
def _served(site: Path) -> Iterator[str]:
    command = [*_UNROLL, "serve", str(site), "--out", f"{site}-out", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        assert server.stdout
        try:
            yield next(filter(None, (re.search(r"http\S+", line) for line in server.stdout)))[0]
        finally:
            server.terminate()


def measure_check(_bench: Bench) -> Iterator[Row]:
    yield Row("`unroll check`, one run", f"{seconds(partial(unroll, 'check', STORY)):.0f} s")
