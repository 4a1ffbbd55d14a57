"""Keeps arrays on the device for the length of one call.

Host code always holds NumPy arrays, so that shapes, views and aliasing work as they
do in the present code. The memory behind each has a mirror on the device, and is
copied only when the side that needs it is out of date. A CUDA tensor is its own
mirror: it stands behind a NumPy array whose pages are untouched unless they are read.
"""

from __future__ import annotations

import importlib
import weakref
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import warp as wp

from .dtypes import Unsupported, to_numpy, to_warp


@dataclass(frozen=True)
class View:
    """Where an array's elements are. Strides count bytes."""

    address: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    dtype: Any
    storage: Any = None

    @staticmethod
    def of(array: Any) -> View:
        if isinstance(array, np.ndarray):
            return View(array.ctypes.data, array.shape, array.strides, array.dtype)
        if isinstance(array, wp.array):
            return View(array.ptr or 0, array.shape, array.strides, to_numpy(array.dtype), array)
        layout = array.__cuda_array_interface__
        shape, dtype = tuple(layout["shape"]), np.dtype(layout["typestr"])
        strides = layout.get("strides") or np.empty(shape, dtype).strides
        return View(layout["data"][0], shape, tuple(strides), dtype, array)

    def bounds(self) -> tuple[int, int]:
        if 0 in self.shape:
            return self.address, self.address
        spans = [(n - 1) * stride for n, stride in zip(self.shape, self.strides, strict=True)]
        low = self.address + sum(span for span in spans if span < 0)
        return low, low + sum(map(abs, spans)) + self.dtype.itemsize

    def overlaps(self, other: View) -> bool:
        (low, high), (other_low, other_high) = self.bounds(), other.bounds()
        return max(low, other_low) < min(high, other_high)

    def same_as(self, other: View) -> bool:
        return (self.address, self.shape, self.strides, self.dtype) == (
            other.address,
            other.shape,
            other.strides,
            other.dtype,
        )

    def broadcast(self, shape: tuple[int, ...]) -> View:
        axes = list(zip(self.shape, self.strides, strict=True))
        axes = [(1, 0)] * (len(shape) - len(axes)) + axes
        while len(axes) > len(shape) and axes[0][0] == 1:
            del axes[0]
        if len(axes) > len(shape) or any(
            n not in (1, wanted) for (n, _), wanted in zip(axes, shape, strict=True)
        ):
            raise ValueError(f"could not broadcast from shape {self.shape} into shape {shape}")
        return replace(self, shape=shape, strides=tuple(s if n != 1 else 0 for n, s in axes))

    def to_warp(self, device: Any) -> Any:
        if any(abs(n) >= 2**30 for n in self.shape + self.strides):
            raise Unsupported("an array is too long for Warp's 32-bit indices")
        return wp.array(
            ptr=self.address,
            dtype=to_warp(self.dtype),
            shape=self.shape,
            strides=self.strides,
            device=device,
        )


@dataclass
class _Mirror:
    """The bytes of one allocation, on both sides."""

    host: Any
    device: Any
    on_host: bool = True
    on_device: bool = False
    # Whether the call made it, so that the caller cannot see it change.
    private: bool = False
    tensor: Any = None


def is_tensor(value: Any) -> bool:
    """Whether `value` is an array on a device."""
    if getattr(value, "requires_grad", False):
        raise Unsupported("an argument requires gradients")
    return isinstance(value, wp.array) or hasattr(value, "__cuda_array_interface__")


def _root(array: Any) -> Any:
    while isinstance(array.base, np.ndarray):
        array = array.base
    return array


def _unit(size: int) -> Any:
    return wp.uint32 if size % 4 == 0 else wp.uint8


def _bytes_at(low: int, high: int, device: Any) -> Any:
    unit = _unit(high - low)
    count = (high - low) // to_numpy(unit).itemsize
    if count >= 2**31:
        raise Unsupported("an array is too long for Warp's 32-bit indices")
    return wp.array(ptr=low, dtype=unit, shape=count, device=device)


class Memory:
    def __init__(self, device: Any, arguments: list[Any]) -> None:
        self.device = device
        # Whether anything that the caller can see has changed.
        self.committed = False
        self._mirrors: dict[int, _Mirror] = {}
        self._finalizers: list[Any] = []
        self._shadows: dict[int, Any] = {}
        self._library: str | None = None
        arrays = [value for value in arguments if isinstance(value, np.ndarray)]
        # A part of a larger array is copied alone, unless another argument is near it.
        self._alone = {
            id(_root(array)): array
            for array in arrays
            if sum(_root(other) is _root(array) for other in arrays) == 1
        }
        for a in arrays:
            if any(_root(a) is not _root(b) and np.may_share_memory(a, b) for b in arrays):
                raise Unsupported("two arguments share a buffer that NumPy does not own")

    def shadow(self, tensor: Any) -> Any:
        """Return a NumPy array that stands for `tensor`."""
        if id(tensor) in self._shadows:
            return self._shadows[id(tensor)]
        view = self._tensor_view(tensor)
        if any(view.overlaps(View.of(m.tensor)) for m in self._borrowed()):
            raise Unsupported("two tensors share memory")
        low, high = view.bounds()
        pages = np.empty(high - low, np.uint8)
        mirror = self._track(pages, _bytes_at(low, high, self.device))
        mirror.on_host, mirror.on_device, mirror.tensor = False, True, tensor
        array = np.ndarray(view.shape, view.dtype, pages, view.address - low, view.strides)
        self._shadows[id(tensor)] = array
        return array

    def fresh(self, array: Any, zeroed: bool = False) -> Any:
        """Give a new array its mirror, with nothing to copy there."""
        mirror = self._mirror(array)
        if zeroed:
            mirror.device.zero_()
        mirror.on_host, mirror.on_device, mirror.private = not zeroed, True, True
        return array

    def to_device(self, array: Any, write: bool = False) -> View:
        if not isinstance(array, np.ndarray):
            self.committed |= write
            return self._tensor_view(array)
        if type(array) not in (np.ndarray, np.memmap):
            raise Unsupported(f"an array is a {type(array).__name__}")
        if not array.flags.aligned or (write and not array.flags.writeable):
            raise Unsupported("an array is read-only or not aligned")
        to_warp(array.dtype)
        view = View.of(array)
        if array.size == 0:
            return replace(view, address=0)
        mirror = self._mirror(array)
        self._upload(mirror)
        if write:
            mirror.on_host = False
            self.committed |= mirror.tensor is not None
        address = mirror.device.ptr + view.address - mirror.host.ptr
        return replace(view, address=address, storage=mirror.device)

    def to_host(self, array: Any, write: bool = False) -> None:
        mirror = self._find(array)
        self.committed |= write and not (mirror and mirror.private)
        if mirror:
            self._download(mirror)
            mirror.on_device &= not write

    def is_current(self, array: Any) -> bool:
        """Whether the host's elements are up to date."""
        mirror = self._find(array)
        return not mirror or mirror.on_host

    def release(self, write: bool) -> None:
        """Bring everything to the host, for code that could touch any array."""
        for mirror in list(self._mirrors.values()):
            self._download(mirror)
            mirror.on_device &= not write

    def finish(self, result: Any) -> Any:
        """Leave each array where the caller expects it."""
        result = self._as_given(result) if self._library else result
        for mirror in list(self._mirrors.values()):
            (self._download if mirror.tensor is None else self._upload)(mirror)
        wp.synchronize_device(self.device)
        return result

    def close(self) -> None:
        for finalizer in self._finalizers:
            finalizer.detach()
        self._mirrors.clear()

    def _as_given(self, result: Any) -> Any:
        """Return `result` with its arrays as tensors of the library that the caller used."""
        if type(result) in (tuple, list):
            return type(result)(map(self._as_given, result))
        if not isinstance(result, np.ndarray):
            return result
        mirror = self._mirror(result)
        if mirror.tensor is not None and result is self._shadows.get(id(mirror.tensor)):
            return mirror.tensor
        view = self.to_device(result)
        array = view.to_warp(self.device)
        array.storage = view.storage, mirror.tensor
        if mirror.private:
            mirror.tensor = array
        if self._library == "torch":
            return wp.to_torch(array)
        if self._library == "cupy":
            return importlib.import_module("cupy").asarray(array)
        return array

    def _tensor_view(self, tensor: Any) -> View:
        if isinstance(tensor, wp.array):
            here = tensor.device == self.device
        else:
            locate = getattr(tensor, "__dlpack_device__", lambda: (None, self.device.ordinal))
            here = self.device.is_cuda and locate()[1] == self.device.ordinal
        if not here:
            raise Unsupported(f"a tensor is not on {self.device}")
        self._library = self._library or type(tensor).__module__.split(".")[0]
        # Its library may have work queued on a stream of its own.
        wp.synchronize_device(self.device)
        return View.of(tensor)

    def _borrowed(self) -> list[_Mirror]:
        return [mirror for mirror in self._mirrors.values() if mirror.tensor is not None]

    def _find(self, array: Any) -> _Mirror | None:
        root = _root(array)
        mirror = self._mirrors.get(id(root))
        if mirror and id(root) in self._alone:
            (low, high), (first, last) = View.of(array).bounds(), View.of(mirror.host).bounds()
            if low < high and (low < first or high > last):
                raise Unsupported("an argument is part of another array that is used")
        return mirror

    def _mirror(self, array: Any) -> _Mirror:
        if mirror := self._find(array):
            return mirror
        root = _root(array)
        low, high = View.of(self._alone.get(id(root), root)).bounds()
        host = _bytes_at(low, high, "cpu")
        self._track(root, wp.empty(host.shape, dtype=host.dtype, device=self.device), host)
        return self._mirror(array)

    def _track(self, root: Any, device: Any, host: Any = None) -> _Mirror:
        if host is None:
            host = _bytes_at(*View.of(root).bounds(), "cpu")
        mirror = self._mirrors[id(root)] = _Mirror(host, device)
        self._finalizers.append(weakref.finalize(root, self._mirrors.pop, id(root), None))
        return mirror

    def _upload(self, mirror: _Mirror) -> None:
        if not mirror.on_device and mirror.host.size:
            wp.copy(mirror.device, mirror.host)
        mirror.on_device = True

    def _download(self, mirror: _Mirror) -> None:
        if not mirror.on_host and mirror.host.size:
            wp.copy(mirror.host, mirror.device)
            wp.synchronize_device(self.device)
            self.committed |= not mirror.private and mirror.tensor is None
        mirror.on_host = True
