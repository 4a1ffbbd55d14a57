"""Seams that no pattern's rule matches, and what their marks must not bring back."""

import numpy as np
import torch


def sweep(points, model):
    owner = model.owner.reshape(points.shape[0])
    local = points[:, 1:] - model.centres[owner]  # expect: element-loop
    placed = model.origins[owner] + model.sizes[owner] * local
    swept = model.spins[owner] * placed
    near = placed.reshape(-1, model.count, 3)
    fast = swept.reshape(-1, model.count, 3)
    return torch.stack([near, fast], 1).reshape(model.count, -1, 3).amax(dim=1)


def compare_patches(image: np.ndarray, keys: np.ndarray, pairs: np.ndarray, bits: np.ndarray):
    for p in range(pairs.shape[0]):  # expect: element-loop
        for k in range(keys.shape[0]):
            left = image[keys[k, 0] + pairs[p, 0], keys[k, 1] + pairs[p, 1]]
            right = image[keys[k, 0] + pairs[p, 2], keys[k, 1] + pairs[p, 3]]
            if left < right:
                bits[k, p] = right - left


def fire(currents: torch.Tensor, leak: torch.Tensor, limit: torch.Tensor):
    level = torch.zeros_like(currents[0])
    spikes = []
    for current in currents:  # expect: launch-loop
        level = level + leak * (current - level)
        fired = level > limit
        level = torch.where(fired, level - limit, level)
        spikes.append(fired)
    return torch.stack(spikes)


def substitute(lower: np.ndarray, right: np.ndarray, scale: np.ndarray):
    x = np.zeros_like(right)
    for i in range(right.shape[0]):
        terms = (lower[i, :i] - scale[:i]) * x[:i]
        x[i] = (right[i] - np.where(terms > 0, terms, 0).sum(axis=0)) / lower[i, i]
    return x


def rescale(points: np.ndarray):
    return (points - 1) * 2 + 1


def titles(names, counts, out):
    for i in range(len(names)):
        for j in range(len(counts)):
            out[i][j] = "{}: {}".format(names[i], counts[j] * 2 + 1)


def pulls(points: np.ndarray):
    offsets = points[None, :, :] - points[:, None, :]  # expect: big-intermediate
    return (offsets / (1 + (offsets**2).sum(-1, keepdims=True))).sum(1)


def drives(points: np.ndarray, speeds: np.ndarray, steps):
    for _ in range(steps):
        speeds = speeds * 0.99 + 0.01 * pulls(points)
        points = points + 0.01 * speeds
    return points


def restart(groups, wanted, level: torch.Tensor, leak: torch.Tensor, limit: torch.Tensor):
    for group in groups:
        if group.name == wanted:
            level = level + leak * (limit - level)
            level = torch.where(level > limit, level - limit, level)
    return level
