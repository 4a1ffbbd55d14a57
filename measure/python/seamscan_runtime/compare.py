"""Compares one output with the oracle's, by the plan's rule."""

from __future__ import annotations

import cmath
import collections
import functools
import runpy
import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from seamscan_runtime.arrays import Array
from seamscan_runtime.session import Rule
from seamscan_runtime.values import Leaf, Opaque, Plain, canonical

MAX_EXAMPLES = 3
_EXACT = Rule(
    output="",
    by="exact",
    relative=0.0,
    absolute=0.0,
    predicate_file="",
    predicate_function="",
)


@dataclass
class Difference:
    compared: int = 0
    mismatches: int = 0
    # The largest finite gap between two numbers, within tolerance or not.
    largest: float = 0.0
    # The worst mismatches, each with its gap.
    examples: list[tuple[float, str]] = field(default_factory=list)

    def add(self, gap: float, describe: Callable[[], str]) -> None:
        self.mismatches += 1
        if len(self.examples) < MAX_EXAMPLES or gap > self.examples[-1][0]:
            self.examples.append((gap, describe()[:200]))
            self.examples.sort(key=lambda example: -example[0])
            del self.examples[MAX_EXAMPLES:]


def different(text: str) -> Difference:
    """Return the difference of two outputs that cannot be compared by element."""
    return Difference(1, 1, 0.0, [(cmath.inf, text)])


def rule_for(name: str, rules: list[Rule]) -> Rule:
    """Return the most specific rule that covers the output `name`."""

    def covers(rule: Rule) -> bool:
        prefix = rule["output"]
        return prefix in (name, "*") or name.startswith((prefix + ".", prefix + "["))

    covering = filter(covers, rules)
    return max(covering, key=lambda r: len(r["output"].strip("*")), default=_EXACT)


def _flatten(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple):
        for item in value:
            yield from _flatten(item)
    else:
        yield value


def _outline(value: Any) -> Any:
    return tuple(map(_outline, value)) if isinstance(value, tuple) else None


def items(leaf: Leaf) -> Sequence[Any]:
    return leaf.items() if isinstance(leaf, Array) else [*_flatten(canonical(leaf[0]))]


def _rows(leaf: Leaf) -> Sequence[Any]:
    if not isinstance(leaf, Array):
        value = canonical(leaf[0])
        return value if isinstance(value, tuple) else [value]
    flat = leaf.items()
    if len(leaf.shape) < 2 or not flat:
        return flat
    width = len(flat) // leaf.shape[0]
    return [tuple(flat[i : i + width]) for i in range(0, len(flat), width)]


def _form(leaf: Leaf, with_rows: bool = True) -> str:
    if isinstance(leaf, Array):
        shape = leaf.shape if with_rows else ("n", *leaf.shape[1:])
        return f"{leaf.dtype}[{','.join(map(str, shape))}]"
    if isinstance(leaf, Opaque):
        return leaf.type_name
    return f"plain data of {len(items(leaf))} values" if with_rows else "plain data"


def _is_number(value: object) -> bool:
    return isinstance(value, (int, float, complex)) and not isinstance(value, bool)


def _by_element(expected: Leaf, actual: Leaf, rule: Rule) -> Difference:
    want, got = items(expected), items(actual)
    difference = Difference(len(want))
    for i, (a, b) in enumerate(zip(want, got, strict=True)):
        numbers = _is_number(a) and _is_number(b)
        if a == b or (numbers and cmath.isnan(a) and cmath.isnan(b)):
            continue
        gap = cmath.inf
        if numbers and cmath.isfinite(a) and cmath.isfinite(b):
            gap = abs(a - b)
            difference.largest = max(difference.largest, gap)
            if gap <= rule["absolute"] + rule["relative"] * abs(a):
                continue
        text = "element {}: expected {!r}, got {!r}"
        difference.add(gap, functools.partial(text.format, i, a, b))
    return difference


def _as_sets(expected: Leaf, actual: Leaf) -> Difference:
    # Rows are counted, since a duplicate is a fault, and by text, since NaN != NaN.
    want = collections.Counter(map(repr, _rows(expected)))
    got = collections.Counter(map(repr, _rows(actual)))
    difference = Difference(sum(want.values()))
    for word, rows in (("missing", want - got), ("unexpected", got - want)):
        for row in rows.elements():
            difference.add(cmath.inf, functools.partial("{} {}".format, word, row))
    return difference


def _as_partitions(expected: Leaf, actual: Leaf) -> Difference:
    want, got = items(expected), items(actual)
    difference = Difference(len(want))
    forward: dict[Any, Any] = {}
    backward: dict[Any, Any] = {}
    for i, (a, b) in enumerate(zip(want, got, strict=True)):
        if forward.setdefault(a, b) != b or backward.setdefault(b, a) != a:
            text = "element {}: label {!r} groups it otherwise than {!r} does"
            difference.add(cmath.inf, functools.partial(text.format, i, b, a))
    return difference


@functools.cache
def _predicate(file: str, function: str) -> Any:
    return runpy.run_path(file)[function]


def _by_predicate(
    expected: Leaf, actual: Leaf, rule: Rule, arguments: dict[str, Any]
) -> Difference:
    predicate = _predicate(rule["predicate_file"], rule["predicate_function"])
    want, got = (v.to_host() if isinstance(v, Array) else v[0] for v in (expected, actual))
    try:
        verdict = predicate(want, got, arguments)
    except Exception as error:  # The user's code, given a wrong value.
        return different(f"the predicate raised {error!r}")
    verdict = verdict.tolist() if hasattr(verdict, "tolist") else verdict
    verdicts = list(_flatten(canonical(verdict)))
    difference = Difference(len(verdicts))
    for i in (i for i, accepted in enumerate(verdicts) if not accepted):
        text = "the predicate rejects " + (f"element {i}" if verdicts[1:] else "it")
        difference.add(cmath.inf, functools.partial(str, text))
    return difference


def compare(expected: Leaf, actual: Leaf, rule: Rule, arguments: dict[str, Any]) -> Difference:
    """Compare two leaves. `arguments` are the call's, for a predicate to read."""
    if rule["by"] == "predicate":
        return _by_predicate(expected, actual, rule, arguments)
    ordered = rule["by"] != "set"
    if _form(expected, ordered) != _form(actual, ordered):
        return different(f"expected {_form(expected)}, got {_form(actual)}")
    if not ordered:
        return _as_sets(expected, actual)
    if isinstance(expected, Plain) and (
        _outline(canonical(expected[0])) != _outline(canonical(actual[0]))
    ):
        return different("the values are nested differently")
    if rule["by"] == "partition":
        return _as_partitions(expected, actual)
    return _by_element(expected, actual, rule)


def _replace_first(value: Any, new: Any) -> Any:
    if not isinstance(value, tuple):
        return new
    i = next(i for i, item in enumerate(value) if list(_flatten(item)))
    return (*value[:i], _replace_first(value[i], new), *value[i + 1 :])


def corrupt(leaf: Leaf, rule: Rule) -> Leaf | None:
    """Return `leaf` with one element plainly wrong, or None if it has none to spoil.

    A number moves by the largest magnitude in the output, so a tolerance that
    lets it pass would let anything pass.
    """
    flat = items(leaf)
    if not flat or flat[0] is None:
        return None
    first = flat[0]
    wrong: list[Any]
    if rule["by"] == "partition":
        others = [label for label in flat if label != first]
        if len(flat) < 2:
            return None
        wrong = others[:1] or [not first]
    elif _is_number(first) and cmath.isfinite(first):
        finite = (abs(v) for v in flat if _is_number(v) and cmath.isfinite(v))
        step = max(finite) or 1
        wrong = [first + step, first - step, 0]
    else:
        wrong = [0 if _is_number(first) else not first]
    if not isinstance(leaf, Array):
        return Plain(_replace_first(canonical(leaf[0]), wrong[0]))
    for value in wrong:
        try:
            return leaf.with_first(value)
        except (struct.error, OverflowError):
            continue
    return None
