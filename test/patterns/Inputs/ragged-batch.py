import numpy as np


def by_offsets(points, starts):
    axes = []
    for i in range(len(starts) - 1):  # expect: ragged-batch
        piece = points[starts[i] : starts[i + 1]]
        axes.append(np.linalg.eigh(piece.T @ piece))
    return axes


def newton(target):
    x = 1.0
    while abs(x * x * x - target) > 1e-9:
        x -= (x * x * x - target) / (3 * x * x)
    return x


def by_stopping(targets):
    return [newton(t) for t in targets]  # expect: ragged-batch


def only_split(points, starts):
    return [points[starts[i] : starts[i + 1]] for i in range(len(starts) - 1)]
