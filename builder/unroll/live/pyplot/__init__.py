"""A matplotlib figure as a mark. It is imported only once matplotlib has been.

`layouts` draws the figure for a wide screen and for a narrow one, `rewriting` makes each drawing
part of the page, and `colors` gives it the theme's colours.
"""

import sys
import warnings
from collections.abc import Callable
from importlib import import_module
from typing import Any

from unroll.live.marks.base import Mark, element
from unroll.live.pyplot.layouts import drawings
from unroll.live.pyplot.rewriting import rewritten
from unroll.live.pyplot.tick_labels import ticks_in_language

# Each holds unless the author has chosen otherwise.
_LOOK = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.axisbelow": True,
    "axes.edgecolor": "0.55",
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "date.converter": "concise",
    "grid.color": "0.87",
    "legend.edgecolor": "none",
    "xtick.color": "0.55",
    "xtick.labelcolor": "0.35",
    "ytick.color": "0.55",
    "ytick.labelcolor": "0.35",
}
_SAVING = {
    "svg.fonttype": "none",
    "svg.hashsalt": "unroll",
    "svg.image_inline": True,
    "savefig.bbox": None,
}


def drawn_with_matplotlib(draw: Callable[[], object]) -> object:
    """What `draw` returns, as a mark if it is matplotlib's. Any figure that it opens is closed."""
    matplotlib = import_module("matplotlib")
    settings, usual = matplotlib.rcParams, matplotlib.rcParamsDefault
    look = {name: ours for name, ours in _LOOK.items() if settings[name] == usual[name]}
    opened = _open_figures()
    try:
        with matplotlib.rc_context(look):
            return as_mark(draw())
    finally:
        for number in _open_figures() - opened:
            sys.modules["matplotlib.pyplot"].close(number)


def as_mark(drawn: Any) -> object:
    """A figure, its axes, or what holds one, as seaborn's grids do. Anything else is left alone."""
    matplotlib = import_module("matplotlib")
    figure = drawn.flat[0] if getattr(drawn, "dtype", None) == "O" and drawn.size else drawn
    figure = getattr(getattr(figure, "figure", None), "figure", None)
    if not isinstance(figure, import_module("matplotlib.figure").Figure):
        return drawn
    with matplotlib.rc_context(_SAVING), warnings.catch_warnings(), ticks_in_language(figure):
        warnings.simplefilter("ignore")  # Of letters that its own fonts lack, and of tight layouts.
        svgs = [rewritten(svg, kind, notes) for kind, svg, notes in drawings(figure)]
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)
    return element("div", "m-pyplot", Mark("".join(svgs)))


def _open_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()
