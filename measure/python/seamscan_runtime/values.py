"""Takes arguments and results apart into named arrays and plain data."""

from __future__ import annotations

import copy
import enum
import hashlib
import inspect
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

from seamscan_runtime import arrays

# The steps from an argument to a value inside it: (".", name) or ("[", key).
Path = tuple[tuple[str, Any], ...]

_MAX_DEPTH = 8
_MAX_PARTS = 100_000
# A longer tuple of plain data is a sequence, not a record of separate outputs.
_MAX_RECORD = 16
_SCALARS = (type(None), bool, int, float, complex, str, bytes)


class Plain(NamedTuple):
    """A scalar, or containers that hold only scalars."""

    value: Any


class Opaque(NamedTuple):
    """An object that cannot be looked into, and so cannot be compared."""

    type_name: str


Leaf = arrays.Array | Plain | Opaque


def name_of(path: Path) -> str:
    """Return the name used in plans and reports, such as `result[0].faces`."""
    steps = (f".{key}" if how == "." else f"[{key!r}]" for how, key in path[1:])
    return str(path[0][1]) + "".join(steps)


def is_private(path: Path) -> bool:
    return any(how == "." and key.startswith("_") for how, key in path)


def is_held(path: Path) -> bool:
    """Whether the value is an attribute of an object, rather than passed itself."""
    return any(how == "." for how, _ in path)


def _is_numpy_scalar(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("numpy"), "generic", ()))


def _is_plain(value: object, depth: int = 0) -> bool:
    if isinstance(value, _SCALARS) or _is_numpy_scalar(value):
        return True
    if depth > _MAX_DEPTH:
        return False
    if isinstance(value, dict):
        return _is_plain(list(value.items()), depth + 1)
    return isinstance(value, (list, tuple, set, frozenset)) and all(
        _is_plain(item, depth + 1) for item in value
    )


def _children(value: Any, path: Path) -> list[tuple[tuple[str, Any], Any]] | None:
    """Return the parts of `value`, or None if it is a leaf."""
    if arrays.library_of(value) or isinstance(value, enum.Enum):
        return None
    # The parts of a returned record can each be given their own comparison.
    record = len(path) == 1 and (
        isinstance(value, tuple) or (isinstance(value, dict) and path[0][1] == "result")
    )
    if not (record and 0 < len(value) <= _MAX_RECORD) and _is_plain(value):
        return None
    if isinstance(value, dict):
        return [(("[", k), v) for k, v in list(value.items()) if _is_plain(k)]
    is_object_array = isinstance(value, getattr(sys.modules.get("numpy"), "ndarray", ()))
    if isinstance(value, (list, tuple)) or (is_object_array and value.ndim):
        return [(("[", i), item) for i, item in enumerate(value)]
    if inspect.isroutine(value) or inspect.isclass(value) or inspect.ismodule(value):
        return None
    if type(value).__module__.split(".")[0] in ("logging", "threading", "warp"):
        return None
    fields = dict(getattr(value, "__dict__", {}))
    for kind in type(value).__mro__:
        for name, member in vars(kind).items():
            if inspect.ismemberdescriptor(member) and hasattr(value, name):
                fields.setdefault(name, getattr(value, name))
    return [((".", k), v) for k, v in fields.items() if isinstance(k, str)] or None


class Parts:
    """The live values under some named roots.

    Private attributes count only where they hold arrays: the rest of an
    object's private state is taken to be caches, which variants need not share.
    """

    def __init__(self, roots: dict[str, Any]) -> None:
        self.leaves: dict[Path, Any] = {}
        self.containers: dict[Path, Any] = {}
        self.cut_short = False
        for name, value in roots.items():
            self._visit((("[", name),), value, set())

    def _visit(self, path: Path, value: Any, seen: set[int]) -> None:
        if len(self.leaves) + len(self.containers) >= _MAX_PARTS:
            self.cut_short = True
            return
        if id(value) in seen:
            return
        children = _children(value, path) if len(path) < _MAX_DEPTH else None
        if children is None:
            if not is_private(path) or arrays.library_of(value):
                self.leaves[path] = value
            return
        seen.add(id(value))
        self.containers[path] = value
        for step, child in children:
            self._visit((*path, step), child, seen)

    def arrays(self) -> Iterator[tuple[Path, Any]]:
        return ((p, v) for p, v in self.leaves.items() if arrays.library_of(v))

    def read(self) -> dict[Path, Leaf]:
        return {path: read(value) for path, value in self.leaves.items()}


def read(value: Any) -> Leaf:
    """Return a copy of a leaf that later changes to `value` do not reach."""
    library = arrays.library_of(value)
    if library == "jax" and value.is_deleted():
        return Opaque("donated array")
    if library:
        return arrays.read(value)
    if isinstance(value, enum.Enum):
        return Plain(str(value))
    if _is_plain(value):
        return Plain(copy.deepcopy(value))
    return Opaque(type(value).__name__)


def canonical(value: Any) -> Any:
    """Return plain data as nested tuples, in an order that does not vary by run."""
    if isinstance(value, dict):
        value = set(map(canonical, value.items()))
    if isinstance(value, (set, frozenset)):
        return tuple(sorted(map(canonical, value), key=repr))
    if isinstance(value, (list, tuple)):
        return tuple(map(canonical, value))
    return value.item() if _is_numpy_scalar(value) else value


def digest(leaf: Leaf) -> bytes:
    if isinstance(leaf, arrays.Array):
        content = hashlib.sha256(leaf.data)
        content.update(repr(leaf[:2]).encode())
        return content.digest()
    return hashlib.sha256(repr(canonical(leaf[0])).encode()).digest()


def fingerprints(leaves: dict[Path, Leaf]) -> dict[Path, bytes]:
    """Digest the inputs that two runs of one workload should agree on.

    File names and an object's scalars (start times, process ids) often do not.
    """
    return {
        path: digest(leaf)
        for path, leaf in leaves.items()
        if isinstance(leaf, arrays.Array)
        or not (is_held(path) or (isinstance(leaf[0], str) and "/" in leaf[0]))
    }


def locate(roots: dict[str, Any], path: Path) -> Any:
    value: Any = roots
    for how, key in path:
        value = getattr(value, key) if how == "." else value[key]
    return value


def overwrite(target: Any, leaf: Leaf) -> None:
    """Give an array, list, set or dict new content without changing its identity."""
    if isinstance(leaf, arrays.Array):
        arrays.write(target, leaf)
    elif isinstance(target, list):
        target[:] = copy.deepcopy(leaf[0])
    else:
        target.clear()
        target.update(copy.deepcopy(leaf[0]))


def rebind(roots: dict[str, Any], path: Path, value: Any) -> None:
    parent, (how, key) = locate(roots, path[:-1]), path[-1]
    if how == ".":
        setattr(parent, key, value)
    else:
        parent[key] = value
