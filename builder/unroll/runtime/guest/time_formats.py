"""Runs in Pyodide: gives `strftime` the codes that it has on Linux, such as `%P` for "pm".

The browser's C library answers any format that holds one of them with an empty string.
"""

import time
from functools import wraps
from typing import Any

_in_c = time.strftime
_SPACED_HOURS = {"k": "H", "l": "I"}


@wraps(_in_c)
def _strftime(format: str, /, *moment: Any) -> str:
    import re  # Start-up imports it anyway, but later.

    def expanded(code: re.Match[str]) -> str:
        flags, letter = code[1].replace("^", ""), code[2]
        if letter in _SPACED_HOURS:
            return f"%{flags or '_'}{_SPACED_HOURS[letter]}"
        if letter == "P":
            return _in_c("%p", *moment).lower()
        if "^" in code[1]:
            return _in_c(f"%{flags}{letter}", *moment).upper().replace("%", "%%")
        return code[0]

    return _in_c(re.sub(r"%([-_0^]*)(.)", expanded, format), *moment)


time.strftime = _strftime
