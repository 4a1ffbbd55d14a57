"""Builds each kernel for the types of its arguments, and launches it."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import warp as wp

from .dtypes import Types, Unsupported, to_numpy
from .memory import Memory, View, is_tensor

Factory = Callable[[Types], Any]


@dataclass
class Reduced:
    """A variable that every iteration contributes to, with its value before the loop."""

    value: Any


@dataclass
class Written:
    """An array that the loop stores into."""

    value: Any


@functools.cache
def _build(factory: Factory, kinds: tuple[tuple[str, Any, bool], ...], numba: bool) -> Any:
    arguments = {name: kind for name, kind, _ in kinds}
    types = Types(factory.__name__, arguments, numba)
    return factory(types), types


def _kind(name: str, value: Any) -> Any:
    """Return the dtype of `value`, or its class if it is one of Python's numbers."""
    if isinstance(value, (np.ndarray, np.generic)):
        return value.dtype
    if isinstance(value, int) and abs(value) >= 2**63:
        raise Unsupported(f"`{name}` needs more than 64 bits")
    for number in (bool, int, float):
        if isinstance(value, number):
            return number
    if is_tensor(value):
        return View.of(value).dtype
    raise Unsupported(f"`{name}` is a {type(value).__name__}")


def _copy(T: Types) -> Any:
    @wp.kernel(module=T.module, enable_backward=False)
    def kernel(out: wp.array2d(dtype=T.out), source: wp.array2d(dtype=T.source)) -> None:  # type: ignore[valid-type]
        i, j = wp.tid()
        out[i, j] = T.out(source[i, j])

    return kernel


class Launcher:
    def __init__(self, memory: Memory, numba: bool) -> None:
        self._memory = memory
        self._numba = numba
        self._constants: dict[tuple[Any, bytes], Any] = {}

    def loop(self, factory: Factory, arguments: dict[str, Any]) -> list[Any]:
        """Run one thread for each iteration, and return the reduced variables."""
        axes = {name: value for name, value in arguments.items() if isinstance(value, range)}
        values = {name: value for name, value in arguments.items() if name not in axes}
        reduced = {name: v.value for name, v in values.items() if isinstance(v, Reduced)}
        threads = [len(axis) for axis in axes.values()]
        if 0 in threads:
            return list(reduced.values())
        writes = {name: v.value for name, v in values.items() if isinstance(v, Written)}
        values |= reduced | writes
        for name, value in values.items():
            if isinstance(value, (list, tuple)) and name not in writes:
                values[name] = np.asarray(value)
        for name, axis in axes.items():
            _check_index(name, axis.stop)
            values |= {f"{name}_start": axis.start, f"{name}_step": axis.step}

        kernel, types = self._kernel(factory, values)
        passed: dict[str, Any] = {}
        ranks: dict[str, int] = {}
        for name, wanted in _parameters(kernel).items():
            if name.removesuffix("_total") in reduced and name not in values:
                name = name.removesuffix("_total")
                cell = np.array([self._scalar(name, values[name])], to_numpy(wanted.dtype))
                passed[name] = wp.array(cell, device=self._memory.device)
            elif hasattr(wanted, "ndim"):
                if not isinstance(values[name], np.ndarray) and not is_tensor(values[name]):
                    raise Unsupported(f"`{name}` is a number, not an array")
                passed[name] = view = self._memory.to_device(values[name])
                if name in types.broadcast:
                    passed[name] = view.broadcast(
                        (1,) * (wanted.ndim - len(view.shape)) + view.shape
                    )
                ranks[name] = wanted.ndim
            else:
                passed[name] = self._scalar(name, values[name])
                if wanted is int:
                    _check_index(name, passed[name])
        launches = _by_component(passed, ranks, list(writes), types.componentwise)
        types.check(passed)
        _check_apart(list(writes), values, passed)
        for name in writes:
            self._memory.to_device(values[name], write=True)
        for each in launches:
            self._launch(kernel, threads, list(each.values()))
        if any(is_tensor(values[name]) for name in writes):
            wp.synchronize_device(self._memory.device)
        return [self._result(passed[name].numpy()[0], first) for name, first in reduced.items()]

    def formula(self, factory: Factory, out: Any, operands: dict[str, Any]) -> Any:
        """Evaluate an array expression into `out`, or into a new array if that is None."""
        kernel, _ = self._kernel(factory, operands if out is None else operands | {"out": out})
        parameters = _parameters(kernel)
        target = parameters.pop("out")
        views = {
            name: self._operand(operands[name])
            for name, wanted in parameters.items()
            if hasattr(wanted, "ndim")
        }
        if out is None:
            shape = np.broadcast_shapes(*(view.shape for view in views.values()))
            out = self._memory.fresh(np.empty(shape, to_numpy(target.dtype)))
        place = self._memory.to_device(out)
        for name, view in views.items():
            views[name] = view.broadcast(place.shape)
            # NumPy evaluates the whole of the right side before it stores anything.
            if view.overlaps(place) and not views[name].same_as(place.broadcast(place.shape)):
                aside = self._memory.fresh(np.empty(view.shape, view.dtype))
                self.copy(aside, operands[name])
                views[name] = self._memory.to_device(aside).broadcast(place.shape)
        scalars = {n: self._scalar(n, operands[n]) for n in parameters if n not in views}
        self._memory.to_device(out, write=True)
        if 0 not in place.shape:
            for part, *parts in _with_rank(target.ndim, [place, *views.values()]):
                passed = scalars | dict(zip(views, parts, strict=True))
                self._launch(kernel, part.shape, [part, *(passed[name] for name in parameters)])
        return out

    def copy(self, out: Any, source: Any) -> Any:
        return self.formula(_copy, out, {"source": source})

    def _kernel(self, factory: Factory, values: dict[str, Any]) -> Any:
        kinds = [(name, _kind(name, value)) for name, value in values.items()]
        # `np.dtype("float64") == float`, so the cache needs more to tell them apart.
        key = tuple((name, kind, isinstance(kind, type)) for name, kind in kinds)
        return _build(factory, key, self._numba)

    def _launch(self, kernel: Any, threads: Any, values: list[Any]) -> None:
        device = self._memory.device
        inputs = [v.to_warp(device) if isinstance(v, View) else v for v in values]
        wp.launch(kernel, dim=threads, inputs=inputs, device=device)

    def _scalar(self, name: str, value: Any) -> Any:
        if len(getattr(value, "shape", ())) != 0:
            raise Unsupported(f"`{name}` is an array, not a number")
        if isinstance(value, np.ndarray):
            self._memory.to_host(value)
        return value.item() if hasattr(value, "item") else value

    def _operand(self, value: Any) -> View:
        if not isinstance(value, np.ndarray) and not is_tensor(value):
            array = np.array(value)
            if len(self._constants) > 256:
                self._constants.clear()
            value = self._constants.setdefault((array.dtype, array.tobytes()), array)
        return self._memory.to_device(value)

    def _result(self, value: Any, first: Any) -> Any:
        """Return a Python number where the present code would have one."""
        return (
            value.item() if self._numba or type(value.item()) is type(first) is not float else value
        )


def _parameters(kernel: Any) -> dict[str, Any]:
    return {name: kind for name, kind in kernel.func.__annotations__.items() if name != "return"}


def _check_index(name: str, value: Any) -> None:
    if not isinstance(value, int) or abs(value) >= 2**30:
        raise Unsupported(f"`{name}` is {value}, which is no 32-bit index")


def _check_apart(writes: list[str], values: dict[str, Any], passed: dict[str, Any]) -> None:
    """The iterations are independent only if what they write has one name."""
    for name in writes:
        written = passed[name]
        axes = zip(written.shape, written.strides, strict=True)
        if 0 not in written.shape and any(n > 1 and not step for n, step in axes):
            raise Unsupported(f"the elements of `{name}` overlap")
        for other, view in passed.items():
            if other != name and isinstance(view, View) and view.overlaps(written):
                pair = values[name], values[other]
                if not all(isinstance(a, np.ndarray) for a in pair) or np.shares_memory(*pair):
                    raise Unsupported(f"`{name}` and `{other}` share memory")


def _by_component(
    passed: dict[str, Any], ranks: dict[str, int], writes: list[str], allowed: bool
) -> list[dict[str, Any]]:
    """Return the arguments of each launch: of one, unless `x[i]` turns out to be a vector."""
    vectors = {name: passed[name] for name in ranks if len(passed[name].shape) != ranks[name]}
    if not vectors:
        return [passed]
    rest = {view.shape[ranks[name] :] for name, view in vectors.items()}
    for name, view in vectors.items():
        fits = allowed and view.dtype.kind == "f" and len(view.shape) == ranks[name] + 1
        if not fits or len(rest) != 1 or not vectors.keys() >= set(writes):
            raise Unsupported(f"`{name}` has {len(view.shape)} axes, not {ranks[name]}")
    return [
        passed
        | {
            name: replace(
                view,
                address=view.address + component * view.strides[-1],
                shape=view.shape[:-1],
                strides=view.strides[:-1],
            )
            for name, view in vectors.items()
        }
        for component in range(rest.pop()[0])
    ]


def _with_rank(rank: int, views: list[View]) -> list[list[View]]:
    """Return views of one shape as one or more sets of views with `rank` axes."""
    # An axis is its length, and its stride in each view.
    axes: list[tuple[int, list[int]]] = []
    for index, length in enumerate(views[0].shape):
        strides = [view.strides[index] for view in views]
        if axes and axes[-1][1] == [length * s for s in strides] and axes[-1][0] * length < 2**30:
            axes[-1] = axes[-1][0] * length, strides
        elif length != 1:
            axes.append((length, strides))
    axes = [(1, [0] * len(views))] * (rank - len(axes)) + axes
    # The shortest axes that the kernel has no room for take one launch for each step.
    spare = sorted(range(len(axes)), key=lambda index: axes[index][0])[: len(axes) - rank]
    kept = [axis for index, axis in enumerate(axes) if index not in spare]
    return [
        [
            replace(
                view,
                address=view.address
                + sum(map(math.prod, zip(steps, (axes[a][1][v] for a in spare), strict=True))),
                shape=tuple(length for length, _ in kept),
                strides=tuple(strides[v] for _, strides in kept),
            )
            for v, view in enumerate(views)
        ]
        for steps in np.ndindex(*(axes[index][0] for index in spare))
    ]
