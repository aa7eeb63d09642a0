"""A course of any length. Each page has its own Python, maths, steps and links."""

from pathlib import Path

_PYTHON = """import numpy as np
from unroll import Slider, figure, marks, value
from ..shared import TIMES
angle = Slider(0, 90, default=30, label="Angle")
@value
def heights(angle):
    return np.sin(np.radians(angle) * TIMES) * FACTOR
@figure(alt="A wave that ends at {{ heights[-1]:.2f }}", controls=[angle])
def wave(heights):
    return marks.plot(marks.line(TIMES, heights))
"""
_OPENING = "# Lesson NUMBER\n\nIt follows $y = NUMBER \\sin t$, as [the first](../p1/#s1) does.\n\n"
_STEP = "::: step NAME wave\n" + "Words about {{ heights.mean():.2f }} and so on. " * 10 + "\n:::\n"


def write_course(folder: Path, pages: int, edition: float = 1.0) -> None:
    """Another `edition` changes the Python of every page, so that no cached result serves."""
    names = [f"p{number}" for number in range(1, pages + 1)]
    files = {
        "site.toml": f'title = "Course"\npages = {names}',
        "shared.py": "import numpy as np\nTIMES = np.linspace(0, 10, 200)",
    }
    for name in names:
        steps = "".join(_STEP.replace("NAME", f"s{step}") for step in range(5))
        files[f"{name}/page.md"] = _OPENING.replace("NUMBER", name[1:]) + steps
        files[f"{name}/figures.py"] = _PYTHON.replace("FACTOR", f"{name[1:]} * {edition}")
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
