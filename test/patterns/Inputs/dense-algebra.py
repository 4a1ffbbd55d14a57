import numpy as np
import torch

import elsewhere


def fit(points):
    centred = points - points.mean(axis=0)
    return np.linalg.svd(centred.T @ centred)  # expect: screened


def attend(q, k, v):
    return torch.softmax(q @ k.transpose(-1, -2), -1) @ v  # expect: screened


def with_unresolved(a: np.ndarray, b):
    return np.matmul(elsewhere.prepare(a), b)


def with_sorting(a: np.ndarray, b):
    return np.matmul(a[np.argsort(a[:, 0])], b)


def substitute(lower, b, x, n):
    for i in range(n):
        x[i] = (b[i] - np.dot(lower[i, :i], x[:i])) / lower[i, i]
