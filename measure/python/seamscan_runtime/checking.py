"""The modes that record calls, play them back and score them."""

from __future__ import annotations

import contextlib
import pickle
import sys
import threading
from typing import Any

from seamscan_runtime import compare, recording, values
from seamscan_runtime.call import Call
from seamscan_runtime.recording import Entry, Observation, Recording
from seamscan_runtime.session import Rule, Seam, facts, note, request
from seamscan_runtime.values import Leaf, Opaque, Path


class Record:
    """Writes each call to the recording until the budget is spent."""

    def __init__(self, seam: Seam) -> None:
        self._seam = seam
        self._left = request()["capture_budget"]
        self._lock = threading.Lock()

    def __call__(self, call: Call) -> Any:
        seam_id = self._seam["id"]
        if self._left <= 0:
            note(seam_id, "obstacle", "its results exceed the capture budget")
            return call.run()
        seen = Observation(self._seam, call)
        if request()["capture_arguments"]:
            seen.capture_arguments()
        try:
            return seen.run(for_playback=True)
        finally:
            with self._lock:
                self._left -= recording.append(request()["recording"], seen.entry)
            if seen.entry.obstacle:
                note(seam_id, "obstacle", seen.entry.obstacle)


class Replay:
    """Stands in for the seam. With `verify`, checks that the run has not diverged."""

    def __init__(self, seam: Seam, verify: bool) -> None:
        self._seam = seam
        self._recording = Recording(request()["recording"])
        self._verify = verify or not self._recording.in_order
        self._lock = threading.Lock()
        self._calls = 0

    def __call__(self, call: Call) -> Any:
        threaded = threading.current_thread() is not threading.main_thread()
        seen = Observation(self._seam, call) if self._verify or threaded else None
        with self._lock:
            self._calls += 1
            if seen is None:
                entry = self._recording.take_next()
            else:
                entry = self._recording.take(seen.entry.inputs)
        if entry is None or entry.payload is None:
            why = f"call {self._calls} had arguments that no recorded call had"
            note(self._seam["id"], "obstacle", why)
            sys.exit(f"seamscan: {why}")
        return recording.play(entry, call.named())


class Check:
    """Scores each call against the recorded call that had the same inputs.

    The workload is then handed the recorded result, so that a difference within
    tolerance does not grow, step by step, into different inputs.
    """

    def __init__(self, seam: Seam) -> None:
        self._seam = seam
        self._recording = Recording(request()["recording"])
        self._lock = threading.RLock()
        self._calls = 0
        self._inputs: set[frozenset[tuple[Path, bytes]]] = set()
        self._caught: dict[str, bool] = {}
        self._examples: list[tuple[float, str]] = []
        self._score: dict[str, Any] = facts().seam(seam["id"]).setdefault("score", {})
        self._score |= dict.fromkeys(("calls", "unmatched", "values", "mismatches"), 0)
        self._score |= {"largest_difference": 0.0, "outputs": [], "opaque": []}

    def __call__(self, call: Call) -> Any:
        if self._recording.exhausted():
            return call.run()
        if request()["capture_arguments"]:
            self._judge_captured(call)
            return call.run()
        seen = Observation(self._seam, call)
        with self._lock:
            self._calls += 1
            number = self._calls
            expected = self._recording.take(seen.entry.inputs)
            if expected is None:
                self._score["unmatched"] += 1
                facts().save()
        if expected is None:
            return call.run()
        seen.align(expected)
        try:
            result = seen.run(for_playback=False)
        finally:
            with self._lock:
                clean = self._judge(number, expected, seen)
        if expected.payload is None or (not clean and expected.overwritten):
            return result
        return recording.play(expected, seen.arguments)

    def _judge_captured(self, call: Call) -> None:
        """Score an extra call, made on the arguments of the next recorded one."""
        with self._lock:
            self._calls += 1
            expected = self._recording.take_next()
            if expected is None or expected.arguments is None:
                return
            seen = Observation(self._seam, Call(call.function, *pickle.loads(expected.arguments)))
            # The exception is among the outputs that are judged.
            with contextlib.suppress(Exception):
                seen.run(for_playback=False)
            self._judge(self._calls, expected, seen)

    def _judge(self, number: int, expected: Entry, seen: Observation) -> bool:
        score, actual = self._score, seen.entry
        earlier = score["mismatches"]
        score["calls"] += 1
        self._inputs.add(frozenset(expected.inputs.items()))
        score["distinct_inputs"] = len(self._inputs)
        for path in dict.fromkeys([*expected.outputs, *actual.outputs]):
            # An argument that one side left alone keeps its earlier value there.
            want = expected.outputs.get(path) or seen.before.get(path)
            got = actual.outputs.get(path) or seen.after.get(path)
            if path[0][1] == "raised" or not (expected.raised or actual.raised):
                self._judge_output(number, path, want, got, seen.arguments)
        for alias in sorted(expected.aliases ^ actual.aliases):
            side = "oracle" if alias in expected.aliases else "variant"
            self._add(number, "aliasing", compare.different(f"only the {side}'s {alias}"))
        score["examples"] = [text for _, text in self._examples]
        score["caught"] = sorted(n for n, caught in self._caught.items() if caught)
        score["uncaught"] = sorted(n for n, caught in self._caught.items() if not caught)
        facts().save()
        return bool(score["mismatches"] == earlier)

    def _judge_output(
        self,
        number: int,
        path: Path,
        want: Leaf | None,
        got: Leaf | None,
        arguments: dict[str, Any],
    ) -> None:
        name = values.name_of(path)
        rule = compare.rule_for(name, self._seam["rules"])
        if rule["by"] == "ignore":
            self._list("outputs", name)
        elif want is None or got is None:
            # A variant may keep state of its own on an object that it is given.
            own_state = want is None and path[0][1] in arguments
            if not own_state and not values.is_private(path):
                text = "missing" if got is None else f"unexpected {str(got[0])[:60]}"
                self._add(number, name, compare.different(text))
        elif isinstance(want, Opaque):
            self._list("opaque", name)
        elif not (want == got == values.Plain(None)):
            self._list("outputs", name)
            self._add(number, name, compare.compare(want, got, rule, arguments))
            self._try_to_fail(name, want, rule, arguments)

    def _try_to_fail(self, name: str, want: Leaf, rule: Rule, arguments: dict[str, Any]) -> None:
        # The members of a ragged list share one rule, and so one verdict.
        name = rule["output"].strip("*") or name
        if not self._caught.get(name) and (wrong := compare.corrupt(want, rule)):
            difference = compare.compare(want, wrong, rule, arguments)
            self._caught[name] = difference.mismatches > 0

    def _list(self, key: str, name: str) -> None:
        if name not in self._score[key] and len(self._score[key]) < 64:
            self._score[key].append(name)

    def _add(self, number: int, name: str, difference: compare.Difference) -> None:
        score = self._score
        score["values"] += difference.compared
        score["mismatches"] += difference.mismatches
        score["largest_difference"] = max(score["largest_difference"], difference.largest)
        self._examples += [
            (gap, f"call {number}, {name}: {text}") for gap, text in difference.examples
        ]
        self._examples.sort(key=lambda example: -example[0])
        del self._examples[compare.MAX_EXAMPLES :]
