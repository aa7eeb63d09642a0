"""Array types, and the matrix product that every layer uses."""

import sys
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float32]
Labels: TypeAlias = NDArray[np.intp]

HAS_BLAS = sys.platform != "emscripten"
ROWS_WORTH_TRANSPOSING = 12
SHORT_ROW = 32
FEW_PRODUCTS = 50_000


def product(left: Array, right: Array) -> Array:
    """`left @ right` for two matrices, by the quickest route on this platform."""
    if HAS_BLAS or len(left) * right.size < FEW_PRODUCTS:
        return left @ right
    # Without BLAS `@` is a naive loop. einsum is slower to start, but is unrolled along one
    # contiguous axis. So make that the longest, unless there are too few rows to repay transposing.
    (rows, shared), columns = left.shape, right.shape[1]
    if rows >= ROWS_WORTH_TRANSPOSING and shared >= max(rows, columns):
        return _einsum("ij,kj->ik", left, right.T)
    if rows > columns and columns < SHORT_ROW:
        return _einsum("kj,ji->ki", right.T, left.T).T
    return _einsum("ij,jk->ik", left, right)


def _einsum(subscripts: str, left: Array, right: Array) -> Array:
    result: Array = np.einsum(subscripts, np.ascontiguousarray(left), np.ascontiguousarray(right))
    return result
