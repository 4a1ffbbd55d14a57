"""One view of the arrays of NumPy, PyTorch, CuPy, JAX, Warp and `array`."""

from __future__ import annotations

import array
import math
import struct
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

_CODES = {
    "bool": "?",
    **{f"int{8 * 2**i}": code for i, code in enumerate("bhiq")},
    **{f"uint{8 * 2**i}": code for i, code in enumerate("BHIQ")},
    **{f"float{16 * 2**i}": code for i, code in enumerate("efd")},
    "complex64": "f",
    "complex128": "d",
}
_CLASSES = {
    "numpy": "ndarray",
    "torch": "Tensor",
    "cupy": "ndarray",
    "jax": "Array",
    "warp": "array",
}


class Array(NamedTuple):
    """An array's content on the host, in row-major order.

    `stored` is the type of the elements in `data`. It differs from `dtype` for
    types such as bfloat16, which are widened without loss.
    """

    dtype: str
    shape: tuple[int, ...]
    stored: str
    data: bytes

    def items(self) -> Sequence[Any]:
        code = _CODES.get(self.stored)
        if code is None:
            size = len(self.data) // max(1, math.prod(self.shape)) or 1
            return [self.data[i : i + size] for i in range(0, len(self.data), size)]
        flat = struct.unpack(f"{len(self.data) // struct.calcsize(code)}{code}", self.data)
        if self.stored.startswith("complex"):
            return [complex(*flat[i : i + 2]) for i in range(0, len(flat), 2)]
        return flat

    def with_first(self, value: Any) -> Array:
        """Return a copy whose first element is `value`, which must fit the type."""
        code = _CODES.get(self.stored)
        head = bytes([self.data[0] ^ 1]) if code is None else struct.pack(code, value.real)
        return self._replace(data=head + self.data[len(head) :])

    def to_host(self) -> Any:
        """Return a NumPy array, or a flat list where the workload has no NumPy."""
        numpy = sys.modules.get("numpy")
        if numpy is None or self.stored not in _CODES:
            return list(self.items())
        return numpy.frombuffer(self.data, self.stored).reshape(self.shape).copy()


def library_of(value: object) -> str | None:
    """Return the library whose array `value` is, if it is one."""
    if isinstance(value, (array.array, bytearray)):
        return "array"
    for name, class_name in _CLASSES.items():
        kind = getattr(sys.modules.get(name), class_name, None)
        if isinstance(kind, type) and isinstance(value, kind):
            holds_objects = name == "numpy" and value.dtype.hasobject  # type: ignore[attr-defined]
            return None if holds_objects else name
    return None


def _buffer_dtype(view: memoryview) -> str:
    kind = "float" if view.format in "fd" else "uint" if view.format.isupper() else "int"
    return f"{kind}{8 * view.itemsize}"


def describe(value: Any) -> tuple[str, int]:
    """Return text such as `numpy host float64[9,3]`, and the size in bytes."""
    library, device = library_of(value), "host"
    if library == "array":
        view = memoryview(value)
        return f"host {_buffer_dtype(view)}[{len(view)}]", view.nbytes
    dtype, shape = str(value.dtype), ",".join(map(str, value.shape))
    if library == "torch":
        dtype, device = dtype.removeprefix("torch."), str(value.device)
        size = value.numel() * value.element_size()
    elif library == "warp":
        dtype, device, size = value.dtype.__name__, str(value.device), value.capacity
    else:
        size = value.nbytes
        if library == "cupy":
            device = f"cuda:{value.device.id}"
        if library == "jax":
            device = "+".join(sorted(map(str, value.devices())))
    if "cpu" in device.lower():
        device = "host"
    gradients = " with gradients" if getattr(value, "requires_grad", False) else ""
    return f"{library} {device} {dtype}[{shape}]{gradients}", int(size)


def read(value: Any) -> Array:
    """Copy an array to the host. The device must have been synchronised."""
    library = library_of(value)
    if library == "array":
        view = memoryview(value)
        dtype = _buffer_dtype(view)
        return Array(dtype, (len(view),), dtype, view.tobytes())
    dtype = ""
    if library == "torch":
        dtype = str(value.dtype).removeprefix("torch.")
        value = value.detach().cpu().to_dense().resolve_conj().resolve_neg()
        value = (value if dtype in _CODES else value.float()).numpy()
    elif library == "cupy":
        value = value.get()
    elif library == "warp":
        value = value.numpy()
    value = sys.modules["numpy"].asarray(value)
    dtype = dtype or str(value.dtype.newbyteorder("="))
    if dtype.startswith(("bfloat", "float8")):
        value = value.astype("float32")
    if not value.dtype.isnative:
        value = value.astype(value.dtype.newbyteorder("="))
    return Array(dtype, tuple(value.shape), str(value.dtype), value.tobytes())


def write(target: Any, content: Array) -> None:
    """Overwrite `target` in place with `content`, of the same type and shape."""
    library = library_of(target)
    if library == "array":
        memoryview(target).cast("B")[:] = content.data
    elif library == "torch":
        target.data.copy_(sys.modules["torch"].from_numpy(content.to_host()))
    elif library == "cupy":
        target[...] = sys.modules["cupy"].asarray(content.to_host())
    elif library == "warp":
        target.assign(content.to_host())
    else:
        flat = sys.modules["numpy"].frombuffer(content.data, target.dtype.newbyteorder("="))
        target[...] = flat.reshape(content.shape)


def share_memory(first: Any, second: Any) -> bool:
    library = library_of(first)
    if first is second or library != library_of(second):
        return first is second
    if library in ("numpy", "cupy"):
        return bool(sys.modules[library].may_share_memory(first, second))
    if library == "torch":
        address = first.untyped_storage().data_ptr()
        return bool(address and address == second.untyped_storage().data_ptr())
    if library == "warp" and first.ptr and second.ptr:
        return bool(
            first.ptr < second.ptr + second.capacity and second.ptr < first.ptr + first.capacity
        )
    return False
