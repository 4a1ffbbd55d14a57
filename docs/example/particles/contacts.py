"""Collision detection."""

import numpy as np

from particles.arrays import Floats, Indices


def find_contacts(points: Floats, cutoff: float) -> Indices:
    """Return the pairs (i, j), i < j, of `points` (N, 3) that are closer than `cutoff`.

    The result has shape (K, 2). The order of its rows means nothing.
    """
    pairs: list[tuple[int, int]] = []
    for i in range(len(points)):
        offsets = points[i + 1 :] - points[i]
        squared = (offsets * offsets).sum(axis=1)
        for j in np.nonzero(squared < cutoff * cutoff)[0]:
            pairs.append((i, i + 1 + int(j)))
    return np.array(pairs, dtype=np.int64).reshape(-1, 2)
