"""One intercepted call of a seam."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable
from typing import Any, NamedTuple


class Call(NamedTuple):
    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]

    def run(self) -> Any:
        return self.function(*self.args, **self.kwargs)

    def named(self) -> dict[str, Any]:
        """Return the arguments by the names of their parameters."""
        try:
            signature = inspect.signature(self.function)
            named = dict(signature.bind(*self.args, **self.kwargs).arguments)
        except (TypeError, ValueError):
            named = {"args": self.args, **self.kwargs}
        # `result` names the returned value.
        return {("result_" if k == "result" else k): v for k, v in named.items()}


def wait_for_jax(value: object) -> None:
    """JAX queues work on host threads, where a device wait does not see it."""
    jax = sys.modules.get("jax")
    if jax is None:
        return
    for leaf in jax.tree_util.tree_leaves(value):
        held = getattr(leaf, "__dict__", {})
        for array in jax.tree_util.tree_leaves((leaf, held)):
            if isinstance(array, jax.Array) and not array.is_deleted():
                array.block_until_ready()
