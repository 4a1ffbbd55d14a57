"""A Warp variant, written by `seamscan prototype`.

`kernels.py` comes from the function's source. The rest is the same in every variant.
"""

import functools
import importlib
from collections.abc import Callable
from typing import Any

from .switch import Switch


def variant(host: Callable[..., Any], arrays: list[str], device: str) -> Callable[[Any], Switch]:
    """Return the decorator for the present code."""
    kernels = importlib.import_module(".kernels", __name__)
    return functools.partial(Switch, kernels, host, device, arrays)
