import numpy as np
import torch


def soft_histogram(values, centres):
    weights = torch.exp(-(values[:, None] - centres[None, :]).abs())  # expect: big-intermediate
    return weights.sum(0)


def by_transpose(x, mass):
    column = x.reshape(-1, 1)
    pull = np.tanh(column.T - column) * mass  # expect: big-intermediate
    return np.sum(pull, axis=1)


def messages(features: torch.Tensor, sources: torch.Tensor, targets):
    rows = features[sources]  # expect: big-intermediate
    return torch.zeros_like(features).index_add(0, targets, rows)


def is_the_result(a, b):
    return torch.exp(a[:, None] * b[None, :])


def centred(x):
    return x - x.mean(1)[:, None]


def padding_mask(lengths, n):
    return torch.arange(n)[None] < lengths[:, None]


def normalised(x):
    kernel = np.exp(-np.outer(x, x))
    return kernel / kernel.sum()  # expect: screened
