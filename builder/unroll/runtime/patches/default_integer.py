"""Make NumPy's default integer 64 bits wide in the browser, as it is on the author's machine.

NumPy takes its default from the width of a pointer, which is 32 bits in WebAssembly. The choice is
compiled into a few C functions, so they are edited here. `wide_results.py` does the rest.
The edits fit the pinned wheel alone: docs/runtime.md says how to find them in another.
"""

from unroll.errors import BuildError
from unroll.runtime.archives import Files
from unroll.runtime.guest import guest_source
from unroll.runtime.patches import wasm
from unroll.runtime.pins import NUMPY

NUMPY_CORE = "numpy/_core/_multiarray_umath.cpython-314-wasm32-emscripten.so"
_IMPORTED_FUNCTIONS = 653  # A disassembler's numbers start with these.

# Instructions, in hexadecimal. The first three push one of NumPy's type numbers.
_INT32, _INT64, _UINT64 = "4107", "4109", "410a"
_TO_DTYPE = "109805"  # call PyArray_DescrFromType
_TO_ADDRESS_OF_ITS_CLASS = "4104 6a"  # add the offset of ob_type
_ADDRESS_OF_INT32_CLASS = "238e02"  # global.get _Intp_dtype
_IS_SIGNED_OR_BOOL = "200c 4101 71 200c 45 72"  # type_number & 1 | type_number == 0
_SELECT, _LEAVE_BLOCK = "1b", "0c00"

_WIDEN = (_INT32 + _TO_DTYPE, _INT64 + _TO_DTYPE)

# By function: what to find in it, and what to put there.
_EDITS: dict[int, list[tuple[str, str]]] = {
    # discover_descriptor_from_pylong: np.array([1]), and np.array([-1]).
    3572: [(_INT32 + _INT64, _INT64 + _INT64), (_INT32 + "2100", _INT64 + "2100")],
    # int_default_descriptor: np.add(1, 2).
    3573: [_WIDEN],
    # int_common_dtype: mask * 2.
    3574: [
        (
            "0d01" + _ADDRESS_OF_INT32_CLASS,
            "0d01" + _INT64 + _TO_DTYPE + _TO_ADDRESS_OF_ITS_CLASS,
        )
    ],
    # PyArray_ArangeObj: np.arange(3).
    3899: [_WIDEN],
    # _convert_from_type: dtype=int.
    3987: [_WIDEN],
    # The module's set-up: the zero that stands in for a Python integer beyond the default's range.
    4507: [("4100 4100" + _WIDEN[0], "4100 4100" + _WIDEN[1])],
    # try_trivial_scalar_call: np.square(3) leaves this short cut, which holds only 32 bits.
    5667: [("230b 2006 46 0440 417e 2108", "4100 0440 417e 2108")],
    # mark_pyscalar_operand: whether a Python integer became the default type.
    5681: [("280210" + _INT32 + "46", "280210" + _INT64 + "46")],
    # PyUFunc_GenericReduction: reduceat's indices gain the flag NPY_ARRAY_SAME_KIND_CASTING.
    5689: [("4101 4101 41810a", "4101 4101 41818a8020")],
    # reducelike_promote_and_resolve: sums and products of truth values and of narrower integers.
    5699: [
        (
            "027f" + _ADDRESS_OF_INT32_CLASS,
            f"027f {_INT64} {_UINT64} {_IS_SIGNED_OR_BOOL} {_SELECT} {_TO_DTYPE} "
            f"{_TO_ADDRESS_OF_ITS_CLASS} {_LEAVE_BLOCK} {_ADDRESS_OF_INT32_CLASS}",
        )
    ],
}
_ALIASES = {b'"int_": "intp"': b'"int_": "int64"', b'"uint": "uintp"': b'"uint": "uint64"'}
_WITH_NARROW_RESULTS = (
    *("__init__", "ma/__init__", "random/__init__", "strings/__init__"),
    "_core/defchararray",
)
_WIDEN_RESULTS = b"\n__import__('_wide_results').widen(__name__)\n"


def with_64_bit_integers(numpy: Files) -> dict[str, bytes]:
    """NumPy's files, edited."""
    files = dict(numpy)
    files[NUMPY_CORE] = wasm.edit_functions(files[NUMPY_CORE], _edited)
    for old, new in _ALIASES.items():
        path = "numpy/_core/_type_aliases.py"
        files[path] = _replace_once(files[path], old, new)
    for module in _WITH_NARROW_RESULTS:
        files[f"numpy/{module}.py"] += _WIDEN_RESULTS
    files["_wide_results.py"] = guest_source("wide_results")
    return files


def _edited(index: int, function: bytes) -> bytes:
    for old, new in _EDITS.get(_IMPORTED_FUNCTIONS + index, []):
        function = _replace_once(function, bytes.fromhex(old), bytes.fromhex(new))
    return function


def _replace_once(code: bytes, old: bytes, new: bytes) -> bytes:
    if code.count(old) != 1:
        raise BuildError(f"the edit of {old.hex()} for 64-bit integers does not fit {NUMPY}")
    return code.replace(old, new)
