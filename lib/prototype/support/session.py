"""What the host side of a variant calls: its `gpu` parameter is a `Session`."""

from __future__ import annotations

import types
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .dtypes import supports
from .launcher import Factory, Launcher, Reduced, Written
from .memory import Memory, is_tensor

_PLAIN = (int, float, complex, str, bytes, range, type, type(None), np.generic, np.dtype)


@dataclass
class _Formula:
    factory: Factory
    operands: dict[str, Any]


class Session:
    def __init__(self, kernels: Any, memory: Memory, numba: bool) -> None:
        self._kernels = kernels
        self._memory = memory
        self._launcher = Launcher(memory, numba)

    def launch(self, kernel: str, /, **arguments: Any) -> Any:
        """Run a loop as a kernel, with one thread for each step of the `range` arguments."""
        results = self._launcher.loop(getattr(self._kernels, kernel), arguments)
        return results[0] if len(results) == 1 else results

    def reduced(self, value: Any) -> Reduced:
        """Mark an argument of `launch` whose final value it returns."""
        return Reduced(value)

    def written(self, array: Any) -> Written:
        """Mark an argument of `launch` that the kernel stores into."""
        return Written(array)

    def formula(self, kernel: str, /, **operands: Any) -> _Formula:
        """Return an array expression, to be assigned to `gpu[array][index]`."""
        return _Formula(getattr(self._kernels, kernel), operands)

    def evaluate(self, kernel: str, /, **operands: Any) -> Any:
        """Return the value of an array expression."""
        result = self._launcher.formula(getattr(self._kernels, kernel), None, operands)
        return result if result.ndim else self[result][()]

    def __getitem__(self, array: Any) -> Any:
        """`gpu[a][i]` is `a[i]`, read or written wherever the elements of `a` now are."""
        return _Elements(self, array, reads=False)

    def updated(self, array: Any) -> Any:
        """As `gpu[array]`, for `+=` and the like on the host."""
        return _Elements(self, array, reads=True)

    def read(self, value: Any) -> Any:
        """Return `value`, up to date on the host."""
        return self._fetch(value, write=False)

    def write(self, value: Any) -> Any:
        """Return `value`, for the host to change."""
        return self._fetch(value, write=True)

    def release(self) -> None:
        """Bring every array to the host, for statements that could do anything."""
        self._memory.committed = True
        self._memory.release(write=True)

    def call(self, function: Any) -> Callable[..., Any]:
        """Return `function`, for a call that may change its arguments or have other effects."""

        def synchronised(*arguments: Any, **keywords: Any) -> Any:
            self._memory.committed = True
            owner = getattr(function, "__self__", None)
            if isinstance(owner, np.ndarray):
                self.write(owner)
            elif not isinstance(function, (types.BuiltinFunctionType, np.ufunc)):
                self._memory.release(write=True)
            for value in (*arguments, *keywords.values()):
                self.write(value)
            return function(*arguments, **keywords)

        return synchronised

    def view(self, array: Any, dtype: Any = None) -> Any:
        """Return `array`, for an operation that copies it only if it has to."""
        plain = isinstance(array, np.ndarray) and array.flags.c_contiguous
        return array if plain and (dtype is None or dtype == array.dtype) else self.read(array)

    def empty(self, *arguments: Any, **keywords: Any) -> Any:
        return self._fresh(np.empty(*arguments, **keywords), zeroed=False)

    def zeros(self, *arguments: Any, **keywords: Any) -> Any:
        return self._fresh(np.empty(*arguments, **keywords), zeroed=True)

    def empty_like(self, *arguments: Any, **keywords: Any) -> Any:
        return self._fresh(np.empty_like(*arguments, **keywords), zeroed=False)

    def zeros_like(self, *arguments: Any, **keywords: Any) -> Any:
        return self._fresh(np.empty_like(*arguments, **keywords), zeroed=True)

    def copy(self, array: Any) -> Any:
        if not _is_numeric(array):
            return self.read(array).copy()
        return self._launcher.copy(self.empty(array.shape, array.dtype), array)

    def astype(self, array: Any, dtype: Any) -> Any:
        if not _is_numeric(array) or not supports(np.dtype(dtype)):
            return self.read(array).astype(dtype)
        return self._launcher.copy(self.empty_like(array, dtype), array)

    def _fresh(self, array: Any, zeroed: bool) -> Any:
        if _is_numeric(array):
            return self._memory.fresh(array, zeroed)
        return np.zeros_like(array) if zeroed else array

    def _fetch(self, value: Any, write: bool) -> Any:
        if isinstance(value, np.ndarray):
            self._memory.to_host(value, write)
        elif type(value) is tuple:
            for part in value:
                self._fetch(part, write)
        elif not isinstance(value, _PLAIN):
            # It could hold any array.
            self._memory.committed |= write
            self._memory.release(write)
        return value


def _is_numeric(value: Any) -> bool:
    return type(value) is np.ndarray and supports(value.dtype)


def _view(array: Any, index: Any) -> Any:
    """Return `array[index]` as a view, even of one element, or None if it would be a copy."""
    parts = index if isinstance(index, tuple) else (index,)
    basic = (int, np.integer, slice, type(None), type(...))
    if not all(isinstance(part, basic) and not isinstance(part, bool) for part in parts):
        return None
    return array[parts if ... in parts else (*parts, ...)]


class _Elements:
    def __init__(self, session: Session, array: Any, reads: bool) -> None:
        self._session = session
        self._array = array
        self._reads = reads

    def __getitem__(self, index: Any) -> Any:
        gpu, array = self._session, self._array
        if not isinstance(array, np.ndarray):
            return (array if type(array) in (list, tuple, dict) else gpu.read(array))[index]
        view = _view(array, index)
        if view is None:
            return gpu.read(array)[index]
        if view.ndim and self._reads:
            return gpu.write(array)[index]
        if view.ndim or gpu._memory.is_current(array):
            return array[index]
        return gpu.read(gpu.copy(view))[()]

    def __setitem__(self, index: Any, value: Any) -> None:
        gpu, array = self._session, self._array
        view = _view(array, index) if _is_numeric(array) or is_tensor(array) else None
        if isinstance(value, _Formula):
            out = gpu.copy(self[index]) if view is None else view
            value = gpu._launcher.formula(value.factory, out, value.operands)
        elif view is not None and (_is_numeric(value) or is_tensor(value)):
            gpu._launcher.copy(view, value)
        elif view is not None:
            # NumPy converts the value, or refuses to.
            converted = np.empty(np.shape(gpu.read(value)), view.dtype)
            converted[...] = value
            gpu._launcher.copy(view, converted if converted.ndim else converted[()])
        if view is None:
            gpu.write(array)[index] = gpu.read(value)
