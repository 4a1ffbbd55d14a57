"""The forces between grains."""

import numpy as np

from particles.arrays import Floats, Indices


def attraction(points: Floats, masses: Floats, softening: float) -> Floats:
    """Return the acceleration (N, 3) that `masses` (N,) at `points` (N, 3) cause."""
    offsets = points[None, :, :] - points[:, None, :]
    squared = (offsets * offsets).sum(axis=-1) + softening * softening
    weights = masses[None, :] / (squared * np.sqrt(squared))
    pull: Floats = (offsets * weights[:, :, None]).sum(axis=1)
    return pull


def repulsion(points: Floats, pairs: Indices, cutoff: float) -> Floats:
    """Return the push (N, 3) of a unit spring in each of the touching `pairs` (K, 2)."""
    first, second = pairs[:, 0], pairs[:, 1]
    offsets = points[second] - points[first]
    distances = np.linalg.norm(offsets, axis=1, keepdims=True)
    push = offsets * (cutoff - distances) / distances
    total = np.zeros_like(points)
    np.add.at(total, first, -push)
    np.add.at(total, second, push)
    return total
