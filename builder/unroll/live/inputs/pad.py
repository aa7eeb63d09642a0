"""A drawing pad."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from unroll.live.inputs.base import Input
from unroll.live.language import say
from unroll.live.marks.canvas import Strokes


class Pad(Input):
    """A drawing: strokes, each a list of `[x, y]` from 0 to 1, with y pointing down.

    A screen reader says `announce`, which may hold `{{ }}`, when a stroke ends.
    """

    widget = "pad"
    MOST_POINTS = 200_000

    def __init__(
        self,
        *,
        default: Strokes = (),
        samples: Mapping[str, Strokes] | None = None,
        label: str | None = None,
        announce: str = "",
    ) -> None:
        super().__init__(default, say("Draw here") if label is None else label)
        self.announce = announce
        self.samples = {name: self.accept(drawn) for name, drawn in (samples or {}).items()}

    def accept(self, raw: Any) -> Strokes:
        if isinstance(raw, str | Mapping):
            raise ValueError("expected strokes, each a list of [x, y]")
        try:
            count = sum(map(len, raw))
            strokes = [] if count > self.MOST_POINTS else [np.array(each, float) for each in raw]
        except (TypeError, ValueError):
            raise ValueError("expected strokes, each a list of [x, y]") from None
        if count > self.MOST_POINTS:
            raise ValueError(f"a drawing may have {self.MOST_POINTS:,} points, not {count:,}")
        strokes = [stroke for stroke in strokes if stroke.size]
        if not all(stroke.shape[1:] == (2,) and np.isfinite(stroke).all() for stroke in strokes):
            raise ValueError("expected strokes, each a list of [x, y]")
        return [stroke.clip(0, 1).tolist() for stroke in strokes]

    def for_script(self) -> dict[str, object]:
        return {"drawn": True}
