"""What also runs in the browser: inputs, the value graph, jobs and marks.

It imports only NumPy and the standard library, and all of it but what shows the working is on the
page's start-up path.
"""

from unroll.live import marks
from unroll.live.baking.declared import baked
from unroll.live.baking.series import Series
from unroll.live.baking.tables import Table
from unroll.live.checks import Example, claim
from unroll.live.definitions import File, Step, Tour, figure, job, timing, value
from unroll.live.formatting import formatted
from unroll.live.inputs import (
    Button,
    Choice,
    Clock,
    Drag,
    Number,
    Pad,
    Pick,
    Player,
    Point,
    Range,
    Scroll,
    Select,
    Slider,
    Text,
    Toggle,
    simulation,
)
from unroll.live.marks import Mark
from unroll.live.own import Code, Document, Upload, download

__all__ = [
    "Button",
    "Choice",
    "Clock",
    "Code",
    "Document",
    "Drag",
    "Example",
    "File",
    "Mark",
    "Number",
    "Pad",
    "Pick",
    "Player",
    "Point",
    "Range",
    "Scroll",
    "Select",
    "Series",
    "Slider",
    "Step",
    "Table",
    "Text",
    "Toggle",
    "Tour",
    "Upload",
    "baked",
    "claim",
    "download",
    "figure",
    "formatted",
    "job",
    "marks",
    "simulation",
    "timing",
    "value",
]
