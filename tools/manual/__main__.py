"""Build what GitHub Pages shows: the digit story, with the manual in its folder manual/."""

import argparse
import shutil
import sys
from pathlib import Path

from tools.manual import ROOT
from tools.manual.site import emptied, write_manual
from unroll.cli import main as unroll

STORY_PAGE = """\
{% extends "unroll/page.html" %}
{% block footer %}{% if not offline %}
<p><a href="manual/">Read Unroll’s manual, and write an explainer of your own</a></p>
{% endif %}{% endblock %}
"""


def write_story(content: Path, folder: Path) -> Path:
    """Only this copy links to the manual, since only this one is published beside it."""
    shutil.copytree(content, emptied(folder), dirs_exist_ok=True)
    (folder / "templates").mkdir(exist_ok=True)
    with (folder / "templates/page.html").open("x", encoding="utf-8") as file:
        file.write(STORY_PAGE)
    return folder


def publish(story: Path, sources: Path, out: Path) -> int:
    """Both sites are first laid out in `sources`, where they stay."""
    manual = write_manual(sources / "manual")
    return unroll(["build", str(manual), "--out", str(out / "manual")]) or unroll(
        ["build", str(write_story(story, sources / "story")), "--out", str(out)]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.manual", description=__doc__)
    parser.add_argument("--out", type=Path, default="dist", metavar="DIR", help="default: dist")
    sys.exit(publish(ROOT / "content", ROOT / "build/sites", parser.parse_args().out))
