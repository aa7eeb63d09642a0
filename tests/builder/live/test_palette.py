"""The groups' colours, as people with and without colour blindness see them."""

import re
from itertools import combinations

import numpy as np
import pytest

from unroll.toolchain.template import TEMPLATE

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "typical": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def colours(name, theme):
    styles = "".join(path.read_text() for path in sorted((TEMPLATE / "styles").glob("*.css")))
    pairs = re.findall(rf"--{name}: light-dark\(#(\w+), #(\w+)\)", styles)
    rgb = np.array([list(bytes.fromhex(pair[theme])) for pair in pairs]) / 255
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def cielab(linear):
    x, y, z = np.cbrt(linear.clip(0.009, 1) @ TO_XYZ.T / TO_XYZ.sum(1)).T
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], 1)


@pytest.mark.parametrize("theme", [0, 1], ids=["light", "dark"])
@pytest.mark.parametrize("sight", SIGHTS)
def test_groups_stay_apart(theme, sight):
    seen = cielab(colours(r"(?:group-\d|no-group)", theme) @ np.transpose(SIGHTS[sight]))
    assert len(seen) == 9
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 10


@pytest.mark.parametrize("theme", [0, 1], ids=["light", "dark"])
def test_groups_stand_out_from_the_paper_and_the_ramp_rises_from_it(theme):
    def contrast(name):
        ratios = (colours(name, theme) @ TO_XYZ[1] + 0.05) / (
            colours("paper", theme) @ TO_XYZ[1] + 0.05
        )
        return np.maximum(ratios, 1 / ratios)

    assert contrast(r"group-\d").min() >= 3
    low, middle, high = contrast(r"ramp-\w+")
    assert 1.3 < low < middle < high
