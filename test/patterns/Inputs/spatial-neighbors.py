import math
import sys

import jax
import jax.numpy as jnp
import numpy as np
import torch
import open3d
import torch_cluster
from scipy.spatial import cKDTree


def gap(a, b):
    return math.hypot(a[0] - b[0], a[1] - b[1])


def through_helper(points, others, radius):
    pairs = []
    for i, p in enumerate(points):  # expect: spatial-neighbors
        for j, q in enumerate(others):
            if gap(p, q) < radius:
                pairs.append((i, j))
    return pairs


def row_by_row(points: np.ndarray, queries):
    nearest = np.empty(len(queries), dtype=int)
    for i in range(len(queries)):  # expect: spatial-neighbors
        nearest[i] = np.linalg.norm(points - queries[i], axis=1).argmin()
    return nearest


def upper_half(points: np.ndarray, cutoff):
    pairs = []
    for i in range(len(points)):  # expect: spatial-neighbors
        offsets = points[i + 1 :] - points[i]
        pairs.append(np.nonzero((offsets * offsets).sum(axis=1) < cutoff))
    return pairs


def broadcast(a, b, cutoff):
    offsets = a.unsqueeze(1) - b.unsqueeze(0)  # expect: spatial-neighbors
    return (offsets**2).sum(-1) < cutoff**2


def library_matrix(a, b):
    return torch.cdist(a, b).topk(8, largest=False)  # expect: spatial-neighbors


def mapped(points, cutoff):
    def length(p, q):
        return jnp.sqrt(jnp.sum((p - q) ** 2))

    every = jax.vmap(jax.vmap(length, (0, None)), (None, 0))
    return every(points, points) < cutoff  # expect: spatial-neighbors


def indexed(points, radius):
    return cKDTree(points).query_pairs(radius)  # expect: spatial-neighbors


def cell_list(points: np.ndarray, size):
    cells = np.floor(points / size).astype(np.int64)
    return np.argsort(cells[:, 0] * 1024 + cells[:, 1])  # expect: spatial-neighbors


def one_query(points, p):
    return min(gap(p, q) for q in points)


def matched_pairs(points, others):
    return [gap(p, q) for p, q in zip(points, others)]


def corners_only(box, other):
    return any(gap(box[i], other[j]) < 1 for i in range(4) for j in range(4))


def nothing_selected(a, b):
    return torch.cdist(a, b)  # expect: screened


def linked_cells(x, y, size, across, head, after):
    for i in range(len(x)):  # expect: spatial-neighbors
        cell = int(x[i] / size) + across * int(y[i] / size)
        after[i] = head[cell]
        head[cell] = i


def nearest_by_an_unreduced_loss(a, b):
    left = a.unsqueeze(1).repeat(1, b.shape[0], 1)
    right = b.unsqueeze(0).repeat(a.shape[0], 1, 1)
    gaps = torch.nn.functional.mse_loss(left, right, reduction="none")  # expect: big-intermediate
    return gaps.sum(-1).min(1)


def index_of_unknown_make(tree, targets):
    return tree.query(targets, k=4)  # expect: spatial-neighbors


def radial_counts(points, cell, inverse, edges):
    counts = np.zeros(len(edges) - 1)
    for i in range(len(points) - 1):  # expect: spatial-neighbors
        scaled = np.dot(points[i + 1 :] - points[i], inverse)
        offsets = np.dot(scaled - np.rint(scaled), cell)
        counts += np.histogram(np.linalg.norm(offsets, axis=1), edges)[0]
    return counts


def clearance(paths: torch.Tensor, obstacles: torch.Tensor, radius):
    offsets = paths[:, :, :2].unsqueeze(2) - obstacles[:, :2]  # expect: spatial-neighbors
    return (radius - torch.norm(offsets, dim=-1) > 0).any(2)


def nearest_by_gram_matrices(x: torch.Tensor, y: torch.Tensor):
    i, j = torch.arange(x.shape[1]), torch.arange(y.shape[1])
    xx = torch.bmm(x, x.transpose(2, 1))[:, i, i]
    yy = torch.bmm(y, y.transpose(2, 1))[:, j, j]
    xy = torch.bmm(x, y.transpose(2, 1))
    return (xx.unsqueeze(2) + yy.unsqueeze(1) - 2 * xy).min(2)  # expect: spatial-neighbors


def nearest_in_each_frame(frames, out):
    for frame in frames:
        points = frame.points
        nearest = np.zeros(len(points))
        for i in range(len(points)):  # expect: spatial-neighbors
            nearest[i] = np.argsort(np.linalg.norm(points - points[i], axis=1))[1]
        np.save(out, nearest)


def nearest_by_untyped_diagonals(a, b, kind):
    along = torch.arange(a.size(1)).type(kind)
    aa = torch.bmm(a, a.transpose(2, 1))[:, along, along]
    bb = torch.bmm(b, b.transpose(2, 1))[:, along, along]
    ab = torch.bmm(a, b.transpose(2, 1))
    return (aa.unsqueeze(2) + bb.unsqueeze(1) - 2 * ab).min(2)  # expect: spatial-neighbors


def occupied_cells(known, points: torch.Tensor, size):
    return torch.cat([known, (points / size).long()]).sort().values.unique()


def switched_off(points, tree):
    if False:
        tree.query_ball_point(points, 1.0)
    if 0:
        tree.query_ball_point(points, 2.0)
    raise NotImplementedError
    tree.query_ball_point(points, 3.0)


def switched_on(points, tree):
    if False:
        return None
    return tree.query_ball_point(points, 1.0)  # expect: spatial-neighbors


def nearest_by_keywords(a, b):
    return torch.cdist(x1=a, x2=b).argmin(dim=0)  # expect: spatial-neighbors


def nearest_centre(x, centres):
    apart = x.unsqueeze(-2) - centres.unsqueeze(0)  # expect: spatial-neighbors, big-intermediate
    return torch.norm(apart, dim=-1).min(dim=-1)


def listed_in_a_loop(x, pairs, cutoff, touching):
    for k, (i, j) in enumerate(pairs):  # expect: spatial-neighbors
        touching[k] = np.linalg.norm(x[i] - x[j]) < cutoff


def edge_lengths(v: np.ndarray, edges: np.ndarray):
    offsets = v[edges[:, 0]] - v[edges[:, 1]]  # expect: element-loop
    squares = (offsets * offsets).sum(1)
    squares[squares < sys.float_info.epsilon] = 1
    return squares


def nearest_to_the_middle(people, w, h, scores):
    middle = np.array([w, h]) / 2
    for i, joints in enumerate(people):
        scores[i] = np.linalg.norm(joints[:, :2] - middle, axis=1).min()


def on_the_device(positions, batch):
    return torch_cluster.radius_graph(positions, 0.1, batch)  # expect: spatial-neighbors


def clustered(points):
    cloud = open3d.geometry.PointCloud(points)
    return cloud.cluster_dbscan(eps=0.1, min_points=5)  # expect: spatial-neighbors


def ordered_by_length(offsets: np.ndarray, size):
    cells = np.round(offsets / size)
    return np.argsort(np.sqrt(np.sum(cells**2, axis=1)))


def by_nearness(columns: np.ndarray, listener: np.ndarray):
    return np.argmin(np.sqrt(((columns - listener[:, None]) ** 2).sum(axis=0)))


def keep_apart(boxes: np.ndarray, least):
    kept = np.zeros(len(boxes), dtype=bool)
    for i, box in enumerate(boxes):  # expect: spatial-neighbors
        low = np.maximum(box[:2], boxes[kept, :2])
        high = np.minimum(box[2:], boxes[kept, 2:])
        kept[i] = (np.prod(high - low, axis=1) < least).all()
    return kept


def corner_overlaps(first, second, xp):
    low = xp.maximum(first[:, None, :2], second[:, :2])  # expect: spatial-neighbors
    high = xp.minimum(first[:, None, 2:], second[:, 2:])
    return high - low


def layer_heights(heights: np.ndarray, step):
    return np.sort(np.floor(heights / step))


def by_a_library_loss(cloud, target):
    from pytorch3d.loss import chamfer_distance

    return chamfer_distance(cloud, target)  # expect: spatial-neighbors
