"""What the backend asks of this process, and what the process tells it."""

from __future__ import annotations

import functools
import json
import os
import threading
from typing import Any, TypedDict


class Rule(TypedDict):
    """How the outputs at or under the name `output` are compared."""

    output: str
    by: str
    relative: float
    absolute: float
    predicate_file: str
    predicate_function: str


class Seam(TypedDict):
    id: str
    path: str
    inside_decorators: bool
    gradients: bool
    aliasing: bool
    rules: list[Rule]


class Request(TypedDict):
    mode: str
    root: str
    recording: str
    capture_budget: int
    capture_arguments: bool
    seams: list[Seam]


@functools.cache
def request() -> Request:
    with open(os.environ["SEAMSCAN_REQUEST"], encoding="utf-8") as file:
        loaded: Request = json.load(file)
    return loaded


class Facts:
    """This process's findings. The keys are those of records/Fields.h.

    A worker process may be killed rather than left to exit, so whoever changes
    a fact saves at once.
    """

    def __init__(self) -> None:
        self.process: dict[str, Any] = {}
        self._seams: dict[str, dict[str, Any]] = {}
        self._lock = threading.Lock()

    def seam(self, seam_id: str) -> dict[str, Any]:
        return self._seams.setdefault(seam_id, {"id": seam_id})

    def save(self) -> None:
        path = os.path.join(os.environ["SEAMSCAN_OUT"], f"{os.getpid()}.facts")
        with self._lock:
            text = json.dumps({**self.process, "seams": list(self._seams.values())})
            with open(path + ".part", "w", encoding="utf-8") as file:
                file.write(text)
            os.replace(path + ".part", path)


@functools.cache
def _facts_of(_pid: int) -> Facts:
    return Facts()


def facts() -> Facts:
    """Return the facts of the calling process; a forked child starts with none."""
    return _facts_of(os.getpid())


def note(seam_id: str, key: str, value: object) -> None:
    """Record a fact about a seam, unless one is recorded under `key` already."""
    known = facts().seam(seam_id)
    if key not in known:
        known[key] = value
        facts().save()
