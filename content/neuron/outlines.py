"""SVG outlines for the illustrations. A point is a complex number, x + yj."""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]


def at(point: complex) -> str:
    return f"{point.real:.2f} {point.imag:.2f}"


def disc(centre: complex, radius: float) -> str:
    half = f"a{radius:g} {radius:g} 0 1 0"
    return f"M{at(centre - radius)}{half} {2 * radius:g} 0{half} {-2 * radius:g} 0"


def blob(corners: Points) -> str:
    """A closed shape with every corner rounded off."""
    points: list[complex] = corners.tolist()
    pairs = zip(points, points[1:] + points[:1], strict=True)
    curves = "".join(f"Q{at(corner)} {at((corner + after) / 2)}" for corner, after in pairs)
    return f"M{at((points[-1] + points[0]) / 2)}{curves}Z"


def limb(spine: Points, radii: NDArray[np.float64]) -> str:
    """A smooth stroke whose thickness varies along it."""
    heading = np.gradient(spine)
    across = 1j * heading / abs(heading) * radii
    return blob(np.concatenate([spine + across, (spine - across)[::-1]]))
