"""`[the tallest bar](@Rain)`. Its figure may come later, so names are checked afterwards."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from markdown_it.token import Token
from markupsafe import Markup, escape

from unroll.errors import Place
from unroll.render.staging.parts import Parts, find_parts
from unroll.source.markdown.staging.names import names_in

_BLANK = re.compile(r'<a data-refers="(\d+)">')


def is_pointer(link: Token) -> bool:
    """A file whose name starts with @ can still be linked to."""
    address, place = unquote(str(link.attrs["href"])), link.meta.get("place")
    if not (place and address.startswith("@")):
        return False
    return address.split("/")[0] not in {path.name for path in place.path.parent.iterdir()}


@dataclass
class Pointers:
    """Those of one step or one run of prose, and the figures that they can reach."""

    figures: list[Parts]
    _written: list[tuple[list[str], Place]] = field(default_factory=list)

    def add(self, link: Token) -> str:
        place = link.meta["place"]
        names = names_in(unquote(str(link.attrs["href"])), place)
        if not all(names):
            raise place.error("write the name of a part of the figure after '@'")
        self._written.append((names, place))
        return f'<a data-refers="{len(self._written) - 1}">'

    def fill(self, html: str) -> Markup:
        """One name to a line, since a name may hold anything else."""
        found = ["\n".join(find_parts(self.figures, *each)) for each in self._written]
        return Markup(_BLANK.sub(lambda at: f'<a data-refers="{escape(found[int(at[1])])}">', html))
