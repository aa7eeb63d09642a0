"""`![A cat](my cat.jpg)`: a file's name may have spaces in it, which CommonMark forbids.

So may the parts of a figure, in `[both](@New York, Rio)`.
"""

import re
from types import SimpleNamespace
from typing import Any

from markdown_it import MarkdownIt, helpers

_SPACED_NAME = re.compile(r"""[^\s()<>"]+ [^\n()<>"]{0,250}\.\w{2,5}(?=\)| ")""")
_PARTS = re.compile(r'@(?:"[^"\n]*"|\([^()\n]*\)|[^()"]){0,500}(?=\))')


def file_names_plugin(md: MarkdownIt) -> None:
    ours: Any = SimpleNamespace(**{**vars(helpers), "parseLinkDestination": _destination})
    md.helpers = ours


def _destination(text: str, start: int, stop: int) -> object:
    name = _SPACED_NAME.match(text, start, stop) or _PARTS.match(text, start, stop)
    if not name:
        return helpers.parseLinkDestination(text, start, stop)
    bracketed = "<" + re.sub("[<>]", r"\\\g<0>", name[0]).replace("\n", " ") + ">"
    destination = helpers.parseLinkDestination(bracketed, 0, len(bracketed))
    destination.pos = name.end()
    return destination
