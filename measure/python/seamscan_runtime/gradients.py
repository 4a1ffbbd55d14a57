"""Gradients of a call's outputs, under one fixed weighting of them."""

from __future__ import annotations

import sys
from typing import Any

from seamscan_runtime import arrays
from seamscan_runtime.call import Call
from seamscan_runtime.values import Leaf, Parts, Path, name_of


def _path(name: str) -> Path:
    return (("[", "gradient"), (".", name))


def _of_torch(inputs: Parts, outputs: Parts) -> dict[Path, Leaf]:
    def tracked(parts: Parts) -> dict[Path, Any]:
        return {
            path: value
            for path, value in parts.arrays()
            if arrays.library_of(value) == "torch" and value.requires_grad
        }

    sources, results = tracked(inputs), list(tracked(outputs).values())
    if not sources or not results:
        return {}
    torch = sys.modules["torch"]
    # Uneven weights, since even ones hide a permuted gradient.
    weights = [
        torch.arange(1, r.numel() + 1).double().cos().reshape(r.shape).to(r) for r in results
    ]
    found = torch.autograd.grad(
        results, list(sources.values()), weights, retain_graph=True, allow_unused=True
    )
    return {
        _path(name_of(path).lstrip("_")): arrays.read(gradient)
        for path, gradient in zip(sources, found, strict=True)
        if gradient is not None
    }


def _of_jax(call: Call) -> dict[Path, Leaf]:
    jax = sys.modules.get("jax")
    if jax is None:
        return {}

    def is_float(value: Any) -> bool:
        return isinstance(value, jax.Array) and value.dtype.kind == "f"

    leaves, tree = jax.tree_util.tree_flatten((call.args, call.kwargs))
    names = {id(v): name_of(path) for path, v in Parts(call.named()).arrays()}
    sources = {i: leaf for i, leaf in enumerate(leaves) if is_float(leaf)}

    def weighted(values: dict[int, Any]) -> Any:
        args, kwargs = tree.unflatten([values.get(i, v) for i, v in enumerate(leaves)])
        results = jax.tree_util.tree_leaves(call.function(*args, **kwargs))
        terms = (
            (r.ravel() * jax.numpy.cos(jax.numpy.arange(1, r.size + 1))).sum()
            for r in filter(is_float, results)
        )
        return sum(terms, jax.numpy.zeros(()))

    found = jax.grad(weighted)(sources) if sources else {}
    return {
        _path(names.get(id(leaves[i]), str(i))): arrays.read(gradient)
        for i, gradient in found.items()
    }


def of_call(call: Call, inputs: Parts, outputs: Parts) -> dict[Path, Leaf]:
    """Return `gradient.ARGUMENT` for each input that PyTorch or JAX can derive by."""
    return _of_torch(inputs, outputs) or _of_jax(call)
