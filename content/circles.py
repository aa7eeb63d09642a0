"""Many circles as one path, which is far quicker than a shape for each."""

import numpy as np
from numpy.typing import ArrayLike


def discs(centres: ArrayLike, radii: ArrayLike) -> str:
    x, y = np.reshape(centres, (-1, 2)).T
    r = np.broadcast_to(radii, len(x))
    numbers = np.stack([x - r, y, r, r], axis=1).ravel().tolist()
    return "M%.3f %.3fa%.3f %.3f 0 1 0 0 -0.001z" * len(x) % tuple(numbers)
