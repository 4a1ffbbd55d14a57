"""Records what each call did, and plays that back in a later run."""

from __future__ import annotations

import ast
import collections
import glob
import io
import os
import pickle
import sys
from dataclasses import dataclass, field
from typing import Any

from seamscan_runtime import agent, arrays, gradients, values
from seamscan_runtime.call import Call
from seamscan_runtime.session import Seam
from seamscan_runtime.values import Leaf, Parts, Path


@dataclass
class Entry:
    """One call."""

    inputs: dict[Path, bytes]
    # The result, the arguments that changed, and any gradients.
    outputs: dict[Path, Leaf] = field(default_factory=dict)
    # The earlier content of each argument that was changed in place.
    overwritten: dict[Path, Leaf] = field(default_factory=dict)
    # Each pair of a result and an argument that share memory.
    aliases: set[str] = field(default_factory=set)
    # The pickled result and rebound attributes, if the call can be played back.
    payload: bytes | None = None
    # Otherwise, why it cannot.
    obstacle: str = ""
    raised: bool = False
    # The pickled arguments, if they were asked for and are plain.
    arguments: bytes | None = None


def _random_state(parts: Parts) -> bytes:
    states = []
    if (random := sys.modules.get("random")) is not None:
        states.append(random.getstate())
    if (numpy_random := sys.modules.get("numpy.random")) is not None:
        states.append(numpy_random.get_state())
    if (torch := sys.modules.get("torch")) is not None:
        states.append(arrays.read(torch.get_rng_state()))
        if torch.cuda.is_initialized():
            states.append(arrays.read(torch.cuda.get_rng_state()))
    for value in (*parts.leaves.values(), *parts.containers.values()):
        if type(value).__name__ in ("Generator", "RandomState", "Random"):
            if hasattr(value, "bit_generator"):
                states.append(value.bit_generator.state)
            for getter in ("getstate", "get_state"):
                if hasattr(value, getter):
                    states.append(getattr(value, getter)())
    return pickle.dumps(states)


def _warp_array(content: Any, dtype: Any, device: str) -> Any:
    return sys.modules["warp"].array(content, dtype=dtype, device=device)


class _Pickler(pickle.Pickler):
    """Stores an argument by its path, so that `return self` stays the same object."""

    def __init__(self, file: io.BytesIO, arguments: Parts) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        lists = {p: v for p, v in arguments.leaves.items() if isinstance(v, list)}
        live = {**arguments.containers, **dict(arguments.arrays()), **lists}
        self._paths = {id(value): path for path, value in live.items()}

    def persistent_id(self, value: Any) -> Any:
        path = self._paths.get(id(value))
        return None if path is None else repr(path)

    def reducer_override(self, value: Any) -> Any:
        if arrays.library_of(value) == "warp":
            return _warp_array, (value.numpy(), value.dtype, str(value.device))
        return NotImplemented


class _Unpickler(pickle.Unpickler):
    def __init__(self, payload: bytes, arguments: dict[str, Any]) -> None:
        super().__init__(io.BytesIO(payload))
        self._arguments = arguments

    def persistent_load(self, path: Any) -> Any:
        return values.locate(self._arguments, ast.literal_eval(path))


class Observation:
    """Watches one call from before it starts until its entry is written."""

    def __init__(self, seam: Seam, call: Call) -> None:
        agent.library().seamscanSynchronize()
        self._seam, self._call = seam, call
        self.arguments = call.named()
        self._parts = Parts(self.arguments)
        self.before = self._parts.read()
        self.entry = Entry(values.fingerprints(self.before))
        self.after: dict[Path, Leaf] = {}

    def capture_arguments(self) -> None:
        """Keep the arguments, unless one is an object: no copy has its hidden state."""
        parts = self._parts
        held = any(map(values.is_held, parts.leaves)) or parts.cut_short
        if not held and not any(isinstance(v, values.Opaque) for v in self.before.values()):
            file = io.BytesIO()
            _Pickler(file, Parts({})).dump(self._call[1:])
            self.entry.arguments = file.getvalue()

    def align(self, recorded: Entry) -> None:
        """Give buffers the content that the recorded call found in them.

        An output buffer that was never initialised differs from run to run.
        """
        for path, leaf in recorded.overwritten.items():
            now = self.before.get(path)
            both = isinstance(leaf, arrays.Array) and isinstance(now, arrays.Array)
            if both and now != leaf and now is not None and now[:2] == leaf[:2]:
                values.overwrite(self._parts.leaves[path], leaf)
                self.before[path] = leaf

    def run(self, for_playback: bool) -> Any:
        """Make the call and complete `entry`. An exception is an output too."""
        state = _random_state(self._parts)
        try:
            result = self._call.run()
        except Exception as error:
            self.entry.outputs[(("[", "raised"),)] = values.Plain(type(error).__name__)
            self.entry.obstacle, self.entry.raised = "it raises exceptions", True
            raise
        agent.library().seamscanSynchronize()
        if _random_state(self._parts) != state:
            self.entry.obstacle = "it advances random state"
        returned = Parts({"result": result})
        self.entry.outputs = returned.read()
        rebound = self._find_changes()
        if self._seam["aliasing"]:
            self.entry.aliases = {
                f"{values.name_of(out)} aliases {values.name_of(path)}"
                for out, first in returned.arrays()
                for path, second in self._parts.arrays()
                if arrays.share_memory(first, second)
            }
        if self._seam["gradients"]:
            self.entry.outputs |= gradients.of_call(self._call, self._parts, returned)
        if any(getattr(v, "grad_fn", None) is not None for _, v in returned.arrays()):
            self.entry.obstacle = "gradients flow through it"
        if returned.cut_short or self._parts.cut_short:
            self.entry.obstacle = "its values have too many parts to record"
        if for_playback and not self.entry.obstacle:
            self._pickle(result, rebound)
        return result

    def _find_changes(self) -> dict[Path, Any]:
        """Add changed arguments to the outputs; return those that were rebound."""
        now = Parts(self.arguments)
        self.after = now.read()
        rebound = {}
        for path, leaf in self.after.items():
            old = self.before.get(path)
            if old is None and values.is_private(path):
                continue
            if old is not None and values.digest(old) == values.digest(leaf):
                continue
            self.entry.outputs[path] = leaf
            live = now.leaves[path]
            resized = isinstance(leaf, arrays.Array) and old and old[:2] != leaf[:2]
            parent = self._parts.containers.get(path[:-1])
            if old is not None and live is self._parts.leaves[path] and not resized:
                self.entry.overwritten[path] = old
            elif parent is not None and (old or not isinstance(parent, list)):
                rebound[path] = live
            else:
                self.entry.obstacle = f"it restructures {values.name_of(path[:-1] or path)}"
        for path in self.before.keys() - self.after.keys():
            if not values.is_private(path):
                self.entry.obstacle = f"it removes {values.name_of(path)}"
        return rebound

    def _pickle(self, result: Any, rebound: dict[Path, Any]) -> None:
        file = io.BytesIO()
        try:
            _Pickler(file, self._parts).dump((result, rebound))
        except Exception as error:  # Any `__reduce__` may raise anything.
            self.entry.obstacle = f"its result cannot be stored: {error}"
        else:
            self.entry.payload = file.getvalue()


def play(entry: Entry, arguments: dict[str, Any]) -> Any:
    """Do to `arguments` what the recorded call did, and return its result."""
    assert entry.payload is not None
    result, rebound = _Unpickler(entry.payload, arguments).load()
    for path in entry.overwritten:
        values.overwrite(values.locate(arguments, path), entry.outputs[path])
    for path, value in rebound.items():
        values.rebind(arguments, path, value)
    return result


def append(folder: str, entry: Entry) -> int:
    """Add `entry` to this process's recording, and return its size in bytes."""
    data = pickle.dumps(entry, pickle.HIGHEST_PROTOCOL)
    with open(os.path.join(folder, f"{os.getpid()}.calls"), "ab") as file:
        file.write(data)
    return len(data)


def _key(inputs: dict[Path, bytes]) -> frozenset[tuple[Path, bytes]]:
    return frozenset((p, d) for p, d in inputs.items() if not values.is_held(p))


def _agrees(entry: Entry, inputs: dict[Path, bytes]) -> bool:
    """Whether the inputs are the entry's, but for buffers that it overwrites."""
    return all(
        inputs.get(path, digest) == digest or path in entry.overwritten
        for path, digest in entry.inputs.items()
    )


class Recording:
    """The calls of an earlier run. Each is handed out once."""

    def __init__(self, folder: str) -> None:
        files = sorted(glob.glob(os.path.join(glob.escape(folder), "*.calls")))
        # Work is shared among processes differently in every run.
        self.in_order = len(files) == 1
        self._left: dict[int, Entry] = collections.OrderedDict()
        self._by_inputs = collections.defaultdict(list)
        for path in files:
            with open(path, "rb") as file:
                while file.peek(1):
                    entry = pickle.load(file)
                    self._by_inputs[_key(entry.inputs)].append(len(self._left))
                    self._left[len(self._left)] = entry

    def exhausted(self) -> bool:
        return not self._left

    def take_next(self) -> Entry | None:
        return self._left.pop(next(iter(self._left))) if self._left else None

    def take(self, inputs: dict[Path, bytes]) -> Entry | None:
        """Return a recorded call that had these inputs, if one is left."""
        first = [next(iter(self._left))] if self.in_order and self._left else []
        for group in (first, self._by_inputs.get(_key(inputs), [])):
            for index in group:
                if index in self._left and _agrees(self._left[index], inputs):
                    return self._left.pop(index)
        return None
