"""Blocks of code marked `live`, which the site runs and shows beside their result.

GitHub ignores the mark. A page's Python blocks make one module, as a notebook's cells would.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import indent

from markdown_it import MarkdownIt

import unroll.live
from unroll.live.inputs import Input

_IMPORTS = f"import numpy as np\n\nfrom unroll import {', '.join(unroll.live.__all__)}\n"
_PICTURE = re.compile(r"\n!\[(.*)\]\((.*)\)\n")
_BESIDE = 72
"""Longer lines of code leave no room for their result beside them."""


@dataclass
class Example:
    """Python, Markdown or both in turn, and perhaps the picture that stands in for the result."""

    line: int
    fences: list[str] = field(default_factory=list)
    python: str = ""
    markdown: str = ""
    description: str = "What the code beside it draws."
    picture: str = ""

    @property
    def module(self) -> str:
        """Its Python as written, but an expression at the end becomes what a figure returns."""
        statements = ast.parse(self.python).body
        if not (statements and isinstance(statements[-1], ast.Expr)):
            return self.python
        lines = self.python.splitlines(keepends=True)
        lines[statements[-1].lineno - 1] = "return " + lines[statements[-1].lineno - 1]
        body = indent("".join(lines), "    ")
        return f"@figure(alt={self.description!r})\ndef example_{self.line}():\n{body}"

    @property
    def figures(self) -> list[str]:
        return [
            each.name
            for each in ast.parse(self.module).body
            if isinstance(each, ast.FunctionDef) and "figure" in map(_called, each.decorator_list)
        ]

    @property
    def shown(self) -> str:
        """Beside its code goes its Markdown, or else its figures, or else each input's widget."""
        code = "\n".join(self.fences)
        if self.markdown.startswith("::: step"):  # Steps cannot stand inside a block.
            return f"{code}\n{self.markdown}"
        if result := self.markdown or "".join(f":: figure {name}\n" for name in self.figures):
            return _card(code, result)
        lines, done, cards = self.python.splitlines(keepends=True), 0, ""
        for each in ast.parse(self.python).body:
            if isinstance(each, ast.Assign) and _is_input(_called(each.value)):
                name, python = ast.unparse(each.targets[0]), "".join(lines[done : each.end_lineno])
                widget = f":: input {name}\n\n`{name}` {{{{ repr({name}) }}}}\n"
                cards += _card(f"```python\n{python}```\n", widget)
                done = each.end_lineno or done
        return cards if done == len(lines) else code


def _card(code: str, result: str) -> str:
    layout = "row" if max(map(len, code.splitlines())) <= _BESIDE else "column"
    return f"::: {layout}\n::: column\n{code}:::\n::: column\n{result}:::\n:::\n"


def pieces(text: str) -> Iterator[str | Example]:
    """The whole of a page, in order."""
    lines, done, example = text.splitlines(keepends=True), 0, None
    for token in MarkdownIt().parse(text):
        if token.info not in ("python live", "markdown live") or not token.map:
            continue
        first, last = token.map
        between, is_python = "".join(lines[done:first]), token.info == "python live"
        if not example or is_python or example.markdown or between.strip():
            yield example or ""
            yield between
            example = Example(first + 1)
        example.fences.append("".join(lines[first:last]))
        setattr(example, "python" if is_python else "markdown", token.content)
        done = last
        if picture := _PICTURE.fullmatch("".join(lines[last : last + 2])):
            example.description, example.picture = picture.groups()
            done += 2
    yield example or ""
    yield "".join(lines[done:])


def examples_in(text: str) -> list[Example]:
    return [each for each in pieces(text) if isinstance(each, Example)]


def markdown_of(text: str) -> str:
    return "".join(each if isinstance(each, str) else each.shown for each in pieces(text))


def python_of(text: str) -> str:
    """Empty if the page has no live Python."""
    modules = [each.module for each in examples_in(text) if each.python]
    return "\n\n".join([_IMPORTS, *modules]) if modules else ""


def _called(node: ast.expr) -> str:
    return ast.unparse(node.func) if isinstance(node, ast.Call) else ""


def _is_input(name: str) -> bool:
    kind = getattr(unroll.live, name, None)
    return isinstance(kind, type) and issubclass(kind, Input)
