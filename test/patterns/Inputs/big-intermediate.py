import numpy as np
import torch
from pykeops.torch import LazyTensor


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


def offsets_to_neighbours(points: torch.Tensor, neighbours):
    return points[neighbours] - points[:, None, :]  # expect: big-intermediate


def weighted_by_nearest(values, nearest, gaps: torch.Tensor):
    return (values[nearest] * gaps.reciprocal()).sum(1)  # expect: big-intermediate


def messages(features: torch.Tensor, edges: torch.Tensor, out):
    sent = features[edges[0]].tanh()  # expect: big-intermediate
    return out.index_add(0, edges[1], sent)


def minus_one_value_for_each_row(table: torch.Tensor, rows, shift):
    return table[rows] - shift[:, None]


def kept_rows(values: np.ndarray, mask: np.ndarray, cells, least):
    np.minimum.at(least, cells, np.abs(values[np.where(mask)[0]]))


class Table:
    def __init__(self, x):
        self.gaps = np.abs(x[:, None] * x[None, :]).sum(1)


def to_neighbours(queries: torch.Tensor, points: torch.Tensor, nearest: torch.Tensor):
    around = points.index_select(0, nearest.view(-1)).view(len(queries), -1, 3)
    return (queries.unsqueeze(1) - around).pow(2).sum(-1)  # expect: big-intermediate


def inside_boxes(points: torch.Tensor, centres: torch.Tensor, turns, halves):
    offsets = points.unsqueeze(1) - centres.unsqueeze(0)  # expect: big-intermediate
    local = torch.einsum("nmk,mjk->nmj", offsets, turns)
    return (local.abs() <= halves).all(dim=-1)


def potential(points, sources, charges):
    apart = torch.cdist(points, sources)  # expect: big-intermediate
    return (charges * torch.exp(-apart) / apart).sum(1)


def mapped_over_edges(force, speed, senders, receivers, total: torch.Tensor):
    pulls = torch.vmap(force)(speed[senders])  # expect: big-intermediate
    return total.index_add(0, receivers, pulls)


def edge_variation(features: torch.Tensor, edges: torch.Tensor):
    source, target = edges[0], edges[1]
    return torch.abs(features[source] - features[target]).sum(-1)  # expect: big-intermediate


def edge_rise(heights: torch.Tensor, edges: torch.Tensor):
    return heights[edges[0]] - heights[edges[1]]


def deposit(state, stencil, cells):
    mass = state.mass.at[stencil.particles].get()  # expect: big-intermediate
    return cells.at[stencil.nodes].add(stencil.weights * mass)


def blur(image, size):
    bell = torch.exp(-((torch.arange(size) - size // 2) ** 2) / 4.5)
    weights = torch.outer(bell, bell)
    return unseen_filter(image, weights / weights.sum())


def structure_factor(waves: np.ndarray, atoms: np.ndarray, weights):
    phase = np.dot(waves, atoms.T)  # expect: big-intermediate
    return np.sum(weights * np.exp(2j * np.pi * phase), axis=1)


def smoothed_on_the_host(u, centres: np.ndarray, width):
    apart = u - centres[:, None]  # expect: big-intermediate
    return np.exp(-np.square(apart / width)).sum(axis=1)


def blended(weights: torch.Tensor, cage: torch.Tensor):
    return (weights.unsqueeze(-1) * cage.unsqueeze(1)).sum(dim=2)  # expect: big-intermediate


def matrix_for_each_edge(m: torch.Tensor, x: torch.Tensor, edges: torch.Tensor, out: torch.Tensor):
    moved = torch.bmm(m, x[edges[:, 1]].unsqueeze(-1))  # expect: big-intermediate
    out.index_add_(0, edges[:, 0], moved.squeeze(-1))


def never_formed(x: torch.Tensor, y: torch.Tensor):
    apart = LazyTensor(x[:, None, :]) - LazyTensor(y[None, :, :])
    return (apart * 2).exp().sum(1)  # expect: screened


def orbitals(angular: torch.Tensor, radial: torch.Tensor, centres, summed):
    products = torch.einsum("ea,er->ear", angular, radial)  # expect: big-intermediate
    return summed.index_add(0, centres, products)


def translation_scores(entities, shifts, heads, tails, kinds):
    apart = entities[heads] + shifts[kinds] - entities[tails]  # expect: big-intermediate
    return apart.norm(p=1, dim=-1)


def relative_messages(x: torch.Tensor, edges: torch.Tensor, pool):
    own, near = edges[1], edges[0]
    return pool(x.index_select(0, near) - x.index_select(0, own), own)  # expect: big-intermediate


class Attention(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.project = torch.nn.Linear(8, 8)

    def forward(self, x, query, sources: torch.Tensor, targets: torch.Tensor):
        hidden = self.project(x)
        keys = hidden[sources]  # expect: big-intermediate
        scores = torch.einsum("d,nd->n", query, keys)
        return torch.zeros(len(x)).index_add(0, targets, scores)


def row_weights(times: np.ndarray, width):
    weights = np.exp(-np.abs(times[:, None] - times[None, :]) / width)
    return weights / weights.sum(axis=0)  # expect: screened


def series(radii: np.ndarray, weights):
    powers = np.arange(0, 5) / 2 + 3
    return np.exp(radii[:, None] * powers[None, :]).sum(axis=1)  # expect: screened


def lazy_nearest(queries: torch.Tensor, points: torch.Tensor):
    apart = LazyTensor(queries.unsqueeze(-2)) - LazyTensor(points.unsqueeze(-3))  # expect: spatial-neighbors
    return apart.norm2().Kmin_argKmin(4, dim=1)
