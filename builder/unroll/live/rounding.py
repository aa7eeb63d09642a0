"""A float that was computed is seldom exactly the one that was written."""

import math
from collections.abc import Iterable
from typing import Any


def meant_among(raw: Any, known: Iterable[Any]) -> Any:
    """The known number that differs from `raw` only by rounding, or else `raw` itself."""
    if not isinstance(raw, float):
        return raw
    near = [k for k in known if isinstance(k, int | float) and math.isclose(k, raw, rel_tol=1e-7)]
    return min(near, key=lambda each: abs(each - raw), default=raw)
