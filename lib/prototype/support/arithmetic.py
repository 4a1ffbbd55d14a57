"""Python's and NumPy's arithmetic, where Warp's own differs from it.

The operands of each function have one type. A definition for `Any` serves the
types that have none of their own.
"""

# Defining a name again is how Warp overloads it.
# ruff: noqa: F811
# mypy: disable-error-code="no-redef, valid-type, operator, misc"

from typing import Any

import warp as wp


@wp.func
def remainder(a: Any, b: Any) -> Any:
    """`a % b`, which has the sign of `b`."""
    zero = type(a)(0)
    if b == zero:
        return zero
    rest = a % b
    if rest != zero and (rest < zero) != (b < zero):
        return rest + b
    return rest


@wp.func
def floor_divide(a: Any, b: Any) -> Any:
    """`a // b`. Warp's `/` truncates integers."""
    zero = type(a)(0)
    if b == zero:
        return zero
    if a % b != zero and (a < zero) != (b < zero):
        return a / b - type(a)(1)
    return a / b


@wp.func
def power(base: Any, exponent: Any) -> Any:
    """`base ** exponent`. Warp has it only for floats."""
    zero = type(base)(0)
    two = type(base)(2)
    result = type(base)(1)
    factor = base
    rest = exponent
    while rest > zero:
        if rest % two != zero:
            result = result * factor
        factor = factor * factor
        rest = rest / two
    return result


for real in (wp.float32, wp.float64):

    @wp.func
    def remainder(a: real, b: real) -> real:
        zero = type(a)(0)
        rest = a % b
        if rest != zero and (rest < zero) != (b < zero):
            return rest + b
        return rest

    @wp.func
    def floor_divide(a: real, b: real) -> real:
        if b == type(a)(0):
            return a / b
        # Not floor(a / b), by which 1 // 0.1 would be 10.
        return wp.rint((a - remainder(a, b)) / b)

    @wp.func
    def power(base: real, exponent: real) -> real:
        return wp.pow(base, exponent)


@wp.func
def square(a: Any) -> Any:
    return a * a


@wp.func
def sign(a: Any) -> Any:
    """`np.sign`. Warp's gives 1 for 0."""
    if a > type(a)(0):
        return type(a)(1)
    if a < type(a)(0):
        return -type(a)(1)
    return a


@wp.func
def least(a: Any, b: Any) -> Any:
    """Python's `min`: the first, unless the second is less."""
    return b if b < a else a


@wp.func
def greatest(a: Any, b: Any) -> Any:
    """Python's `max`: the first, unless the second is greater."""
    return b if b > a else a


@wp.func
def minimum(a: Any, b: Any) -> Any:
    """`np.minimum`, which passes a NaN on."""
    return b if b < a or b != b else a


@wp.func
def maximum(a: Any, b: Any) -> Any:
    """`np.maximum`, which passes a NaN on."""
    return b if b > a or b != b else a


@wp.func
def bit_and(a: Any, b: Any) -> Any:
    return a & b


@wp.func
def bit_or(a: Any, b: Any) -> Any:
    return a | b


@wp.func
def bit_xor(a: Any, b: Any) -> Any:
    return a ^ b


@wp.func
def invert(a: Any) -> Any:
    return ~a


@wp.func
def bit_and(a: bool, b: bool) -> bool:
    return a and b


@wp.func
def bit_or(a: bool, b: bool) -> bool:
    return a or b


@wp.func
def bit_xor(a: bool, b: bool) -> bool:
    return a != b


@wp.func
def invert(a: bool) -> bool:
    return not a


@wp.func
def clip(bound: int, length: int) -> int:
    """Where a slice's bound falls on an axis."""
    return wp.clamp(bound + length if bound < 0 else bound, 0, length)


@wp.func
def wrap(index: int, length: int) -> int:
    """Where an index falls on an axis."""
    return index + length if index < 0 else index


@wp.func
def broadcast(a: int, b: int) -> int:
    """The length of two axes broadcast together."""
    return wp.min(a, b) if a != 1 and b != 1 else a * b


@wp.func
def stretch(index: int, length: int) -> int:
    """An index into an axis that may have been broadcast."""
    return 0 if length == 1 else index


@wp.func
def asin(a: Any) -> Any:
    """Warp's own clamps its operand."""
    return wp.asin(a) if wp.abs(a) <= type(a)(1) else type(a)(wp.nan)


@wp.func
def acos(a: Any) -> Any:
    """Warp's own clamps its operand."""
    return wp.acos(a) if wp.abs(a) <= type(a)(1) else type(a)(wp.nan)


@wp.func
def degrees(a: Any) -> Any:
    return a * type(a)(57.29577951308232)


@wp.func
def radians(a: Any) -> Any:
    return a * type(a)(0.017453292519943295)


@wp.func
def hypot(a: Any, b: Any) -> Any:
    """Scaled, so that the squares do not overflow."""
    scale = maximum(wp.abs(a), wp.abs(b))
    if scale == type(a)(0) or wp.isinf(scale):
        return scale
    return scale * wp.sqrt(square(a / scale) + square(b / scale))
