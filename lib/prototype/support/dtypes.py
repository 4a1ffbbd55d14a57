"""The types of one call's arguments, and those that arithmetic on them gives.

Warp never promotes, so each kernel is built for the types that it is given, with
a conversion wherever the present code would promote.
"""

from __future__ import annotations

import zlib
from typing import Any

import numpy as np
import warp as wp

_WARP_TYPES = {
    np.dtype(name): getattr(wp, name)
    for name in ["bool", "float32", "float64"]
    + [f"{kind}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)]
}
_NUMPY_TYPES = {warp: numpy for numpy, warp in _WARP_TYPES.items()}


class Unsupported(Exception):
    """The variant cannot do what the present code does with these arguments."""


def supports(dtype: Any) -> bool:
    return dtype in _WARP_TYPES


def to_warp(dtype: Any) -> Any:
    if (found := _WARP_TYPES.get(np.dtype(dtype))) is None:
        raise Unsupported(f"there are no kernels for {np.dtype(dtype)}")
    return found


def to_numpy(warp_type: Any) -> Any:
    return _NUMPY_TYPES[warp_type]


class Types:
    """`T.x` is the Warp type of the argument `x`, or of its elements."""

    # Terms for `common`, besides arguments' names and types.
    REAL = "a float of the least precision"
    WIDE = "an integer of 64 bits"
    SUM = "the type in which numba adds integers"

    def __init__(self, label: str, arguments: dict[str, Any], numba: bool) -> None:
        """Each argument is a dtype, or the `bool`, `int` or `float` of a Python number."""
        self._arguments = arguments
        self._numba = numba
        # A kernel's factory sets these. The arrays that may have fewer axes than it takes:
        self.broadcast: list[str] = []
        # And whether it may run once for each component, where `x[i]` is a vector.
        self.componentwise = False
        self._of_64_bits: list[set[Any]] = []
        self._lengths: list[tuple[str, int, int]] = []
        # Warp's cache tells kernels apart by their text, which does not show these.
        digest = zlib.crc32(repr((arguments, numba)).encode())
        self.module = wp.get_module(f"{label}_{digest:08x}")
        # A fused multiply-add rounds once where the present code rounds twice.
        self.module.options.update(fuse_fp=False, max_unroll=0)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name not in self._arguments:
            raise AttributeError(name)
        return to_warp(self._arguments[name])

    def require(self, name: str, axis: int, length: int) -> None:
        """Record that the kernel is right only if `name.shape[axis] == length`."""
        self._lengths.append((name, axis, length))

    def check(self, values: dict[str, Any]) -> None:
        for name, axis, length in self._lengths:
            if values[name].shape[axis] != length:
                raise Unsupported(f"axis {axis} of `{name}` does not have {length} elements")

    def common(self, *terms: Any) -> Any:
        """Return the type that the terms promote to: in NumPy 2, or in numba."""
        kinds = [
            self._arguments[term] if isinstance(term, str) else _NUMPY_TYPES.get(term, term)
            for term in terms
            if term not in (self.REAL, self.WIDE, self.SUM)
        ]
        if self._numba:
            dtype = _promote_as_numba([np.dtype(kind) for kind in kinds], self.SUM in terms)
        else:
            # A Python number takes the type of the array element that it meets.
            dtype = np.result_type(*(kind() if isinstance(kind, type) else kind for kind in kinds))
        if dtype.kind != "f" and self.REAL in terms:
            dtype = np.dtype(np.float64)
        if dtype.kind != "f" and dtype.itemsize < 8 and self.WIDE in terms:
            dtype = np.dtype(np.int64)
        # Promotion does not associate: a byte divided by 255 is a float64 by the time
        # that it meets a float32. So a type is no narrower than one made from its parts.
        parts = {float if term == self.REAL else term for term in terms} - {int, self.SUM}
        if dtype == np.float32 and any(earlier <= parts for earlier in self._of_64_bits):
            dtype = np.dtype(np.float64)
        if (
            dtype.itemsize == 8
            and self.WIDE not in terms
            and any(isinstance(k, np.dtype) for k in kinds)
        ):
            self._of_64_bits.append(parts)
        return to_warp(dtype)


def _promote_as_numba(dtypes: list[Any], adds: bool) -> Any:
    kinds = {dtype.kind for dtype in dtypes}
    if "f" in kinds or not adds:
        return np.result_type(*dtypes)
    return np.dtype(np.uint64 if kinds == {"u"} else np.int64)
