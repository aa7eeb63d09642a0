"""Pages are verified one after another in one Pyodide, which must not change the outcome."""

import pytest

from unroll.errors import BuildError
from unroll.publish.verify import verify
from unroll.publish.verify.node_session import replies_to, request
from unroll.toolchain.node_process import keeping_processes

START = """import sys
import numpy as np
from unroll import Slider
angle = Slider(0, 9, default=1, label="Angle")
"""


def test_each_page_is_judged_as_if_it_were_alone(assemblies):
    shown = {
        "index": "np.set_printoptions(1) or 'first'",
        "waves": "str(np.ones(1) / 3)",
        "orbits": "sys.platform",
    }
    files = {f"{name}/a.py": f"{START}SHOWN = {code}" for name, code in shown.items()}
    files |= {f"{name}/page.md": "{{ SHOWN }} {{ angle }}" for name in shown}
    index, waves, orbits = assemblies(files).values()
    with keeping_processes():
        replies = [replies_to([request(cells=[0])], page)[0] for page in (index, waves)]
        # The second has its own module, in the first one's NumPy.
        assert [reply["cells"]["0"] for reply in replies] == ["first", "[0.3]"]
        verify(waves)
        with pytest.raises(BuildError, match=r"orbits.page\.md:1: 'SHOWN' is emscripten in the"):
            verify(orbits)
