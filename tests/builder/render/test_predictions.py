"""What the build makes of a prediction, and what it refuses."""

import re

import pytest

from unroll.errors import BuildError

PYTHON = """
import numpy as np
from unroll import Choice
hunch = Choice([0.3, 9, "nine"], label="Hunch")
settled = Choice([1, 2], label="Settled", default=1)
"""


def block(opening):
    return f"Before.\n\n::: predict {opening}\nWhich?\n::: response\nThat.\n:::"


def test_an_answer_is_an_option_or_a_collection_of_them(render):
    cases = {
        "area": "1",
        "'nine'": "2",
        "0.1 + 0.2": "0",
        "np.float32(0.3)": "0",
        "np.array([9, 0.3])": "0 1",
        "{'nine', area}": "1 2",
        "[]": "",
    }
    html = render("\n".join(block(f"hunch; answer {answer}") for answer in cases), PYTHON)
    assert re.findall(r'class="right-options"[^>]*>([^<]*)<', html) == list(cases.values())


@pytest.mark.parametrize(
    ("markdown", "line", "cause"),
    [
        (block("hunch; answer size"), 3, "the answer 3 is none of the options [0.3, 9, 'nine']"),
        (block("hunch; answer [9, '9']"), 3, "the answer '9' is none of the options"),
        (block("hunch; answer None"), 3, "the answer None is none of the options"),
        (block("hunch; answer aera"), 3, "unknown name 'aera'"),
        (block("hunch; answer {{ area }}"), 3, "an answer is plain Python"),
        (block("hunch; answer"), 3, "write '::: predict CHOICE' or"),
        (block("hunhc"), 3, "unknown choice 'hunhc'; did you mean 'hunch'?"),
        (block("size"), 3, "needs a Choice with no default, and 'size' is not one"),
        (block("settled"), 3, "needs a Choice with no default"),
        ("::: predict hunch\nWhich?\n:::", 1, "has no response"),
        ("::: predict hunch\n::: response\nThat.\n:::", 1, "has no question"),
        ("::: predict hunch\nWhich?\n::: response\n:::", 3, "this response is empty"),
        ("::: if size\na\n::: response\nb\n:::", 3, "'response' must follow 'predict'"),
        ("::: predict hunch\na\n::: else\nb\n:::", 3, "'else' must follow 'if' or 'elif'"),
    ],
)
def test_a_mistake_stops_the_build_at_its_line(render, markdown, line, cause):
    with pytest.raises(BuildError) as caught:
        render(markdown, PYTHON)
    assert cause in caught.value.cause
    assert (caught.value.place.path.name, caught.value.place.line) == ("chapter.md", line)
