"""What the hook does with a call, in each kind of run."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable
from typing import Any

from seamscan_runtime import agent
from seamscan_runtime.call import Call, wait_for_jax
from seamscan_runtime.session import Seam, facts, note, request

Mode = Callable[[Call], Any]

_MAX_SIGNATURES = 3
_MAX_SHOWN = 8
_DESCRIBED_CALLS = 1000
# Below this, the wait for the device outweighs the calls that are being timed.
_SHORTEST_BATCH = 0.005
_NULL_PATIENCE = 1.0


def _clocked(seam: Seam, work: Mode) -> Mode:
    library = agent.library()
    index = library.seamscanFind(seam["id"].encode())
    enter, leave = library.seamscanEnter, library.seamscanLeave

    def mode(call: Call) -> Any:
        wait_for_jax(call[1:])
        enter(index)
        try:
            result = work(call)
            wait_for_jax((result, call[1:]))
            return result
        finally:
            leave(index)

    return mode


class _Describe:
    """Notes the types, shapes and devices that are passed and returned."""

    def __init__(self, seam: Seam) -> None:
        self._id = seam["id"]
        self._calls = 0

    def __call__(self, call: Call) -> Any:
        self._calls += 1
        if self._calls > _DESCRIBED_CALLS:
            return call.run()
        given, given_bytes = self._describe(call.named())
        result = call.run()
        returned, returned_bytes = self._describe({"result": result})
        known = facts().seam(self._id)
        signatures = known.setdefault("signatures", [])
        text = f"{given} → {returned}"
        if text not in signatures and len(signatures) < _MAX_SIGNATURES:
            signatures.append(text)
        size = given_bytes + returned_bytes
        known["boundary_bytes"] = max(known.get("boundary_bytes", 0), size)
        facts().save()
        return result

    @staticmethod
    def _describe(roots: dict[str, Any]) -> tuple[str, int]:
        from seamscan_runtime import arrays, values

        texts, total = [], 0
        for path, value in values.Parts(roots).leaves.items():
            if arrays.library_of(value):
                text, size = arrays.describe(value)
                total += size
            elif values.is_held(path):
                continue
            else:
                text = type(value).__name__
                if isinstance(value, (list, tuple, set, dict)):
                    text += f"[{len(value)}]"
            texts.append((values.is_held(path), f"{values.name_of(path)}: {text}"))
        shown = [text for _, text in sorted(texts, key=lambda pair: pair[0])[:_MAX_SHOWN]]
        more = " and more" if len(texts) > _MAX_SHOWN else ""
        return (", ".join(shown) or "nothing") + more, total


class _NullTest:
    """Repeats the first call, to see that four times the calls take four times as long.

    The repeats may leave the workload's state wrong, so the run ends there.
    """

    def __init__(self, seam: Seam) -> None:
        self._seam = seam

    def __call__(self, call: Call) -> Any:
        from seamscan_runtime.recording import Observation

        seen = Observation(self._seam, call)
        with contextlib.suppress(Exception):
            seen.run(for_playback=False)
            changes = any(path[0][1] in seen.arguments for path in seen.entry.outputs)
            count = 1
            while (one := self._time(call, count)) < _SHORTEST_BATCH:
                count *= 4
            four = self._time(call, 4 * count)
            # Noise only ever adds time, so a ratio that is off gets more tries.
            deadline = time.perf_counter() + _NULL_PATIENCE
            tries = 1
            while not 3 < four / one < 5 and (tries < 3 or time.perf_counter() < deadline):
                one = min(one, self._time(call, count))
                four = min(four, self._time(call, 4 * count))
                tries += 1
            note(self._seam["id"], "changes_arguments", changes)
            note(self._seam["id"], "null_ratio", four / one)
        agent.library().seamscanStop()

    @staticmethod
    def _time(call: Call, count: int) -> float:
        agent.library().seamscanSynchronize()
        began = time.perf_counter()
        for _ in range(count):
            wait_for_jax(call.run())
        agent.library().seamscanSynchronize()
        return time.perf_counter() - began


def create(seam: Seam) -> Mode:
    mode = request()["mode"]
    if mode in ("time", "count", "memory"):
        return _clocked(seam, Call.run)
    if mode == "describe":
        return _clocked(seam, _Describe(seam))
    if mode == "null":
        return _NullTest(seam)
    # Imported late, so that timed runs do not pay for it.
    from seamscan_runtime import checking

    if mode == "record":
        return _clocked(seam, checking.Record(seam))
    if mode == "check":
        return _clocked(seam, checking.Check(seam))
    # Loading the recording is part of what the stand-in costs.
    replays: list[Mode] = []

    def replay(call: Call) -> Any:
        if not replays:
            replays.append(checking.Replay(seam, verify=mode == "verify"))
        return replays[0](call)

    return _clocked(seam, replay)
