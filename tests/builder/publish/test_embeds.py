"""The setting `embeds`: what it names, its snippets, and what the commands say of it."""

import random
import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from unroll.cli import main
from unroll.commands.listing import published_files
from unroll.errors import BuildError
from unroll.publish.assembly import assemble
from unroll.publish.embeds import frames
from unroll.source.site import read_site

PYTHON = """\
from unroll import figure, marks

@figure(alt="Where we are.")
def place(step):
    return marks.text(f"at {step.name} {step.beat} of {len(step.passed)}")

@figure(alt="Many bars.")
def tall():
    return marks.bars(range(36), labels=[f"Town {n}" for n in range(36)])
"""
STEPS = "::: step one place\nA.\n:::\n\n::: step two place\nB.\n\n:: beat\nC.\n:::\n"


def written(folder, settings, **others):
    files = {"site.toml": settings, "a.py": PYTHON, "a.md": STEPS}
    files |= {f"{name}.md": text for name, text in others.items()}
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def frames_of(folder):
    return frames(assemble(read_site(folder), quickly=True))


def attributes(snippet):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, pairs: tags.append((tag, dict(pairs)))
    parser.feed(snippet)
    ((tag, found),) = tags
    assert tag == "iframe"
    return found


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("plaec", "there is no figure or step 'plaec'; did you mean 'place'?"),
        ("one..twoo", "there is no step 'twoo'; did you mean 'two'?"),
        ("one..tall", "there is no step 'tall'; that is a figure"),
        ("two..one", "'one' comes before 'two'"),
        ("one, two", "cannot embed 'one, two'"),
        ("../x", "cannot embed '../x'"),
        ("tall; size 10x10", "from 200 to 4000"),
        ("place; size 700x500", "'place' is embedded already"),
    ],
)
def test_a_bad_entry_is_refused_at_its_line(tmp_path, entry, cause):
    written(tmp_path, f'title = "A"\nembeds = [\n  "place",\n  # "{entry}"\n  "{entry}",\n]')
    with pytest.raises(BuildError, match=rf"site\.toml:5: .*{re.escape(cause)}"):
        frames_of(tmp_path)


@pytest.mark.parametrize(
    ("url", "is_isolated"),
    [("", False), ("https://example.org/a&b/", False), ("https://me.github.io/a/", True)],
)
def test_a_snippet_keeps_the_title_as_text_and_allows_the_least(tmp_path, url, is_isolated):
    title = '"><script>&amp;</script>'
    settings = f"title = '{title}'\nurl = '{url}'\nembeds = ['place ; size 700 x 300']"
    (frame,) = frames_of(written(tmp_path, settings))
    found = attributes(frame.snippet)
    assert found["src"] == f"{url}embed-place.html" and found["title"] == f"{title}: place"
    assert (found["width"], found["height"], found["loading"]) == ("700", "300", "lazy")
    allowed = {"allow-scripts", "allow-popups", "allow-popups-to-escape-sandbox"}
    allowed |= set() if is_isolated else {"allow-same-origin"}
    assert set(found["sandbox"].split()) == allowed
    assert "at two 1 of 2" in frame.html


def test_a_run_holds_all_between_its_ends_and_nothing_else(tmp_path):
    chance = random.Random(17)
    is_step = [chance.random() < 0.7 for _ in range(18)]
    blocks = [
        f"::: step s{n} place\nword{n}.[^{n}]\n:::" if step else f"word{n}.[^{n}]"
        for n, step in enumerate(is_step)
    ]
    chapters = {
        name: "\n\n".join([*blocks[at : at + 6], *(f"[^{n}]: note{n}." for n in range(at, at + 6))])
        for name, at in (("b", 0), ("c", 6), ("d", 12))
    }
    steps = [n for n, step in enumerate(is_step) if step]
    ends = list({tuple(sorted(chance.choices(steps, k=2))) for _ in range(8)})
    entries = [f"s{first}..s{last}" for first, last in ends]
    written(tmp_path, f'title = "A"\nembeds = {entries}', **chapters)
    for (first, last), frame in zip(ends, frames_of(tmp_path), strict=True):
        for kind in ("word", "note"):
            found = {int(n) for n in re.findall(rf"\b{kind}(\d+)\.", frame.html)}
            assert found == set(range(first, last + 1))
        assert f"at s{first} 0 of {steps.index(first) + 3}" in frame.html


def test_a_page_of_a_course_builds_lists_and_checks_its_embeds(tmp_path, capsys):
    site, out = tmp_path / "content", tmp_path / "dist"
    written(site / "waves", 'embeds = ["one..two", "tall"]')
    (site / "site.toml").write_text('title = "A"\nurl = "https://example.org"\npages = ["waves"]')
    assert main(["build", str(site), "--out", str(out)]) == 0
    printed = re.findall("<iframe.*", capsys.readouterr().out)
    paths = ["waves/embed-one-to-two.html", "waves/embed-tall.html"]
    assert [attributes(each)["src"] for each in printed] == [
        f"https://example.org/{path}" for path in paths
    ]
    assert [path for form, path in published_files(site) if form == "embed"] == paths
    for path in [*paths, "waves/embeds.html"]:
        linked = re.findall(r'"([./]*assets/[\w.-]+)"', (out / path).read_text(encoding="utf-8"))
        assert linked and all((out / "waves" / each).is_file() for each in linked)

    # Playwright cannot start twice in one process, and other tests hold it.
    command = [sys.executable, "-m", "unroll", "check"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    (fault,) = re.findall(r".*site\.toml:.*", checked.stderr)
    assert "site.toml:1: the embed 'tall' does not fit 600x450" in fault
    assert fault.endswith('write "tall; size 600x600"')

    with (site / "site.toml").open("a") as file:
        file.write('\nembeds = ["tall"]')
    with pytest.raises(BuildError, match=r"site\.toml:4: an embed belongs to one page"):
        published_files(site)
