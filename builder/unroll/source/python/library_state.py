"""Undo what one page's Python has set in the libraries, since a reader's browser starts afresh."""

import decimal
import random
import sys

import numpy as np

_PRINTING, _ERRORS = np.get_printoptions(), np.geterr()


def forget_library_state() -> None:
    np.set_printoptions(**_PRINTING)
    np.seterr(**_ERRORS)
    decimal.setcontext(decimal.Context())
    random.seed()
    if "numpy.random" in sys.modules:
        np.random.seed()  # noqa: NPY002
    if matplotlib := sys.modules.get("matplotlib"):
        matplotlib.rc_file_defaults()
