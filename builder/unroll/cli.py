"""The `unroll` command. Each command imports its own modules, so that --help waits for none."""

import argparse
import io
import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from unroll.commands.garbage import collect_garbage_seldom
from unroll.errors import BuildError
from unroll.examples import EXAMPLES, requirements_of


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"'{text}' is not a port from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="unroll", description="Turn Markdown and Python into a live, scrolling explainer."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    new = commands.add_parser("new", help="start a project")
    serve = commands.add_parser("serve", help="preview the site, and rebuild it on every save")
    check = commands.add_parser("check", help="test the site in a browser against ordinary Python")
    build = commands.add_parser("build", help="write the site as static files")
    export = commands.add_parser("export", help="write the site as one file that works offline")
    listing = commands.add_parser("list", help="name the site's files that a build publishes")
    words = commands.add_parser("words", help="print the page's own words, to translate or replace")

    new.add_argument("folder", type=Path, metavar="DIR", help="the site goes in DIR/content")
    new.add_argument("--example", choices=EXAMPLES, default="starter", help="default: starter")
    for command in (serve, check, build, export, listing):
        command.add_argument(
            "site", nargs="?", type=Path, default="content", metavar="SITE", help="default: content"
        )
    for command in (serve, build):
        command.add_argument(
            "--out", type=Path, default="dist", metavar="DIR", help="default: dist"
        )
    export.add_argument(
        "--out", type=Path, default="story.html", metavar="FILE", help="default: story.html"
    )
    serve.add_argument("--port", type=_port, default=8000, help="default: 8000; 0 takes a free one")
    check.add_argument(
        "--screenshots", type=Path, metavar="DIR", help="save a picture of each step"
    )
    check.add_argument(
        "--only", metavar="EXAMPLE", help="open just this example, or 'default', in the browser"
    )
    words.add_argument("language", nargs="?", metavar="LANGUAGE", help="such as de or pt-BR")
    for command in (check, listing):
        command.add_argument("--page", metavar="NAME", help="just this page of a course")
    return parser


def _run(options: argparse.Namespace) -> int:
    if options.command == "new":
        from unroll.commands.new import new

        new(options.folder, options.example)
        where = "Now" if options.folder.samefile(".") else f"In {options.folder},"
        print(f"Made {options.folder / 'content'}. {where} run: unroll serve")
        if packages := requirements_of(options.example).split():
            print("First, it needs: pip install", *(f'"{each}"' for each in packages))
    elif options.command == "serve":
        from unroll.commands.serve import serve

        serve(options.site, options.out, options.port)
    elif options.command == "check":
        from unroll.commands.check import check

        report = check(options.site, options.screenshots, options.only, options.page)
        print(*report.faults, sep="\n", end="\n" * bool(report.faults), file=sys.stderr)
        print(report.summary)
        return 1 if report.faults else 0
    elif options.command == "list":
        from unroll.commands.listing import published_files

        for form, path in published_files(options.site, options.page):
            print(f"{form:8}{path}")
    elif options.command == "words":
        from unroll.commands.words import words_table

        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # As `site.toml` is, whatever a pipe prefers.
        print(words_table(options.language))
    else:
        from unroll.commands.build import build, export

        started = time.perf_counter()
        if options.command == "export":
            export(options.site, options.out)
        elif snippets := build(options.site, options.out):
            print("To embed, paste into another page:", *snippets, sep="\n\n", end="\n\n")
        print(f"Built {options.out} in {time.perf_counter() - started:.1f} s")
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A Windows pipe lacks most letters.
    options = _parser().parse_args(arguments)
    collect_garbage_seldom()
    try:
        return _run(options)
    except BrokenPipeError:  # Whatever reads the output, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
