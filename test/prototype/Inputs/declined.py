import random

import jax
import numpy as np


def pairs(points, cutoff):
    found = []
    for i in range(len(points)):
        for j in range(i):
            if np.linalg.norm(points[i] - points[j]) < cutoff:
                found.append((i, j))
    return found


def running(x):
    for i in range(1, len(x)):
        x[i] = x[i] + 0.5 * x[i - 1]


def last_wins(out, where, values):
    for i in range(len(values)):
        out[where[i]] = values[i]


def overlapping(out, values):
    for i in range(len(values)):
        out[i] = values[i]
        out[i + 1] = -values[i]


def first_least(x):
    best, which = np.inf, -1
    for i in range(len(x)):
        if x[i] * x[i] < best:
            best, which = x[i] * x[i], i
    return which


def left_over(x, out):
    for i in range(len(x)):
        square = x[i] * x[i]
        out[i] = square
    return square


def compact(x, out):
    n = 0
    for i in range(len(x)):
        if x[i] > 0:
            out[n] = x[i]
            n += 1
    return n


def search(x, out):
    for i in range(len(x)):
        if x[i] < 0:
            break
        out[i] = x[i] ** 0.5


def factorial(n):
    return 1 if n < 2 else n * factorial(n - 1)


def recursive(x, out):
    for i in range(len(x)):
        out[i] = factorial(x[i])


def noisy(x, out):
    for i in range(len(x)):
        if x[i] < 0:
            raise ValueError(i)
        out[i] = x[i] + random.random()


def stale(rows):
    for i in range(len(rows)):
        doubled = 2 * rows[i, :]
        rows[i, 0] = 0
        rows[i, 1] = np.sum(doubled)


def reversing(rows):
    for i in range(len(rows)):
        rows[i, 1:] = rows[i, :-1]


def listed(x):
    out = [0] * len(x)
    for i in range(len(x)):
        out[i] = x[i] / 2
    return out


def whole(points):
    offsets = points[:, None, :] - points[None, :, :]
    return np.sqrt((offsets**2).sum(axis=-1)).min(axis=1)


@jax.jit
def traced(x, out):
    for i in range(len(x)):
        out[i] = 2 * x[i]


def either(rows, out):
    for i in range(len(rows)):
        if i % 2:
            row = 2 * rows[i, :]
        else:
            row = 0.0
        out[i, :] = row
