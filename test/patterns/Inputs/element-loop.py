import math
from math import cos

import numba
import numpy as np
import torch

compiled = numba.njit(nogil=True)


def normals(v, faces, out):
    for i, (a, b, c) in enumerate(faces):  # expect: element-loop
        n = np.cross(v[b] - v[a], v[c] - v[a])
        length = np.linalg.norm(n)
        out[i] = n / length if length > 1e-12 else n * 0.0


@compiled
def shade(image, out, h, w):
    for y in range(h):  # expect: element-loop
        for x in range(w):
            out[y, x] = math.sqrt(image[y, x]) * 2


def splat(x: torch.Tensor, mass, grid, h):
    u = (x - 0.5) / h + 1
    cell = u.floor()
    t = u - cell
    weight = t * t * (3 - 2 * t) * mass + (1 - t) * 0.1
    grid.scatter_add_(0, cell.long(), weight)  # expect: element-loop


def rollout(x, forces, dt, path):
    v = 0.0
    for i in range(len(forces)):
        v = v * 0.99 + (forces[i] - math.sin(x) * 9.81 - v * abs(v) * 0.1) * dt
        x = x + v * dt + 0.5 * forces[i] * dt * dt
        path[i] = x


def copied(source, out):
    for i in range(len(source)):
        out[i] = source[i] * 2


def written(points, file):
    for x, y, z in points:
        file.write(f"{x * 2 + math.sin(y)} {y * 2 + math.cos(z)} {z / 3 + math.exp(x)}")


def face_areas(v: np.ndarray, tris: np.ndarray):
    a, b, c = v[tris[:, 0]], v[tris[:, 1]], v[tris[:, 2]]  # expect: element-loop
    n = np.cross(b - a, c - a)
    area = 0.5 * np.sqrt((n * n).sum(1))
    perimeter = np.linalg.norm(b - a, axis=1) + np.linalg.norm(c - b, axis=1)
    return 4 * area / (perimeter + np.linalg.norm(a - c, axis=1)) ** 2


def ring_vertices(rings, sides, radius):
    vertices = []
    for i in range(rings):
        for j in range(sides):
            u, v = 6.28 * i / rings, 6.28 * j / sides
            vertices.append((radius * np.cos(u) * np.cos(v), radius * np.sin(u), np.sin(v)))
    return vertices


def parsed(text, out):
    for i, word in enumerate(text.split(" ")):
        x = float(word)
        out[i] = np.sin(x) * np.cos(x) + np.exp(x) * np.sqrt(x) / (x * x + 1.0)


def undistort(target: np.ndarray, k1, k2, k3, rounds):
    x = np.copy(target)
    for _ in range(rounds):  # expect: element-loop
        r = x * x
        scale = 1 + r * (k1 + r * (k2 + r * k3))
        slope = scale + 2 * r * (k1 + r * (2 * k2 + 3 * r * k3))
        error = x * scale - target
        x = x - np.where(np.abs(slope) > 1e-9, error / slope, 0) * np.exp(-error * error)
    return x


def face_normals(vertices: np.ndarray, faces: np.ndarray):
    first = vertices[faces[:, 0]]  # expect: element-loop
    return np.cross(vertices[faces[:, 1]] - first, vertices[faces[:, 2]] - first)


def nearer_root(a: torch.Tensor, b: torch.Tensor, c: torch.Tensor):
    under = b * b - 4 * a * c  # expect: element-loop
    root = torch.sqrt(torch.where(under > 0, under, 0))
    near, far = (-b - root) / (2 * a), (-b + root) / (2 * a)
    hit = torch.where(near > 0, near, far)
    return torch.where(under > 0, hit, -1)


def lookup_table(n, width):
    x, y = np.linspace(-1, 1, n), np.arange(n)
    u = np.where(x > 0, x * x * width + 1, x / width - 1)
    v = np.where(y > 3, y * y * width + 1, y / width - 1)
    return (u[:, None] * v[None] + u * v - 2).T


def push_one(x, v, field):
    gamma = 1 / torch.sqrt(1 - v * v)
    p = gamma * v + field * 0.5
    v = p / torch.sqrt(1 + p * p)
    return x + v * torch.exp(-gamma)


def push_all(x, v, field):
    return torch.vmap(push_one)(x, v, field)  # expect: element-loop


def double_all(x):
    return torch.vmap(lambda each: 2 * each + 1)(x)


def push_one_against_many(x, v, field):
    return torch.vmap(push_one, in_dims=(None, 0, None))(x, v, field)  # expect: element-loop


def fill_both_halves(profiles, out):
    for i in range(len(profiles)):  # expect: element-loop
        for j in range(i + 1, len(profiles)):
            a, b = profiles[i], profiles[j]
            score = math.exp(-a * b) / (1 + math.sqrt(a * a + 0.5 * b)) + a / b
            out[i, j] = score
            out[j, i] = score


def overwrite_both_halves(profiles, out):
    for i in range(len(profiles)):
        for j in range(len(profiles)):
            a, b = profiles[i], profiles[j]
            score = math.exp(-a * b) / (1 + math.sqrt(a * a + 0.5 * b)) + a / b
            out[i, j] = score
            out[j, i] = score


def closest_on_one_triangle(p: np.ndarray, a: np.ndarray, b: np.ndarray, c: np.ndarray):
    ab, ac, ap = b - a, c - a, p - a
    normal = np.cross(ab, ac)
    if np.dot(np.cross(ab, normal), ap) > 0:
        return a + ab * np.dot(ab, ap) / np.dot(ab, ab)
    if np.dot(np.cross(normal, ac), ap) > 0:
        return a + ac * np.dot(ac, ap) / np.dot(ac, ac)
    return p - normal * np.dot(normal, ap) / np.dot(normal, normal)


def assemble(dofs, local_matrix, whole):
    for e in range(dofs.shape[0]):  # expect: element-loop
        k = local_matrix(e)
        for a in range(k.shape[0]):
            for b in range(k.shape[1]):
                whole[dofs[e, a], dofs[e, b]] += k[a, b]


@numba.njit
def look_up_twice(cells, downstream, level, out):
    for i in range(cells.size):  # expect: element-loop
        here = cells[i]
        out[i] = abs(level[downstream[here]] - level[here])


@numba.njit
def substitute(values, rows, first, x, n):
    for j in range(n):
        solved = x[j] / values[first[j]]
        x[j] = solved
        for k in range(first[j] + 1, first[j + 1]):
            x[rows[k]] -= values[k] * solved


def overlaps(first: np.ndarray, second: np.ndarray):
    table = np.empty((len(first), len(second)))
    for i, one in enumerate(first):  # expect: element-loop
        for j, other in enumerate(second):
            table[i, j] = (one & other).sum() / (one | other).sum()
    return table


def corner_normals(count, faces: np.ndarray, normals):
    summed = np.zeros((count, 3))
    for k in range(3):
        np.add.at(summed, faces[:, k], normals)  # expect: element-loop
    return summed


def degrees(count, edges: np.ndarray):
    summed = np.zeros(count)
    for k in range(2):
        np.add.at(summed, edges[:, k], 1)
    return summed


def unproject(depth: np.ndarray, fx, fy, cx, cy):
    u, v = np.meshgrid(np.arange(depth.shape[1]), np.arange(depth.shape[0]))
    x = (u - cx) * depth / fx  # expect: element-loop
    y = (v - cy) * depth / fy
    return np.stack([x, y, depth], -1)


def rays(width, height, fx, fy, cx, cy):
    u, v = np.meshgrid(np.arange(width), np.arange(height))
    return np.stack([(u - cx) * fx, (v - cy) * fy], -1)


def jacobians(points: torch.Tensor, limits: torch.Tensor, focal):
    x = (points[:, 0] / points[:, 2]).clamp(-limits[0], limits[0]) * points[:, 2]  # expect: element-loop
    y = (points[:, 1] / points[:, 2]).clamp(-limits[1], limits[1]) * points[:, 2]
    z = points[:, 2]
    out = torch.zeros(len(points), 2, 3)
    out[:, 0, 0] = focal / z
    out[:, 0, 2] = -x / (z * z) * focal
    out[:, 1, 1] = focal / z
    out[:, 1, 2] = -y / (z * z) * focal
    return out


def either_lookup(table: np.ndarray, x: np.ndarray, wraps):
    if wraps:
        t = ((x - 1) * 2 + 3) % 4 * 5
    else:
        t = ((x + 1) / 2 - 3) * 4 / 5
    low = np.floor(t).astype(int)
    return table[low] * (1 - t + low) + table[low + 1] * (t - low)  # expect: element-loop


@numba.njit
def sum_runs(values, bounds, out):
    for run in range(out.shape[1]):  # expect: element-loop
        for row in range(out.shape[0]):
            for k in range(bounds[run], bounds[run + 1]):
                out[row, run] += values[row, k]


def share_out(times, bins, start, scale):
    for time in times:  # expect: element-loop
        place = (time - start) * scale
        low = int(place)
        rest = place - low
        high = int(place + 1) if rest > 0.5 else int(place - 1)
        bins[low] += 0.5 - rest
        bins[high] += 0.5 + rest


def folded_power(times, values, frequency):
    total = 0.0
    for k in range(len(times)):
        phase = times[k] * frequency
        total += values[k] * math.sin(phase) * math.cos(phase) / math.sqrt(1 + phase)
    return total


def periodogram(times, values, frequencies):
    return [folded_power(times, values, each) for each in frequencies]  # expect: element-loop


def mean_of_two(a: np.ndarray, b: np.ndarray, tolerance):
    total = np.zeros_like(a)
    while True:  # expect: element-loop
        a, b = (a + b) / 2, np.sqrt(a * b)
        total = total + (a - b) * (a + b) / 4
        if np.all(np.abs(a - b) <= a * tolerance):
            return a, total


def sample_around(grid: torch.Tensor, places: torch.Tensor, offsets, out):
    base = torch.floor(places).long()
    for offset in offsets:  # expect: element-loop
        cells = base + offset
        out += (places - cells) * grid[cells]


def count_cells(values: np.ndarray, places: np.ndarray, count, out):
    cells = np.floor(places)
    for k in range(count):
        out.append(values[np.where(cells == k)[0] + 1])


def seen_cells(cells: torch.Tensor, cameras: torch.Tensor, size, near, width, seen):
    for start in range(0, len(cells), size):
        local = cells[start : start + size][:, None] - cameras[:, :3]  # expect: element-loop
        u, v = local[..., 0] / local[..., 2], local[..., 1] / local[..., 2]
        inside = (u >= 0) & (u < width) & (v >= 0) & (v < width)
        seen[start : start + size] = torch.where(inside & (local[..., 2] >= near), 1, 0)


def add_edges(edges, whole):
    for edge in edges:  # expect: element-loop
        i, j = edge.ends[0], edge.ends[1]
        whole[3 * i : 3 * i + 3, 3 * j : 3 * j + 3] += edge.first @ edge.second


def fill_cell(grid, row, policy):
    pass


@numba.njit
def grid_rows(rows, grid, policy):
    for r in range(rows.shape[0]):  # expect: element-loop
        grid[r] = fill_cell(grid, rows[r], policy) * rows[r, 0]


def direct_transform(field: np.ndarray, places: np.ndarray, waves):
    return [field.dot(np.exp(-1j * np.dot(wave, places))) for wave in waves]  # expect: element-loop


def clearances(points: torch.Tensor, circles: torch.Tensor, out: torch.Tensor):
    for i in range(circles.shape[0]):  # expect: element-loop
        out[:, i] = torch.norm(points - circles[i, :2], dim=-1) - circles[i, 2]


def occupied(volume, found):
    for x in range(volume.shape[0]):  # expect: element-loop
        for y in range(volume.shape[1]):
            if volume[x, y] == 1:
                found.append((x, y))


def copied(volume, out):
    for x in range(volume.shape[0]):
        for y in range(volume.shape[1]):
            out[x, y] = volume[x, y]


def cross_matrices(axes: torch.Tensor):
    x, y, z = torch.split(axes / torch.norm(axes, dim=1, keepdim=True), 1, dim=1)
    zero = torch.zeros_like(x)
    turn = torch.cat([zero, -z, y, z, zero, -x, -y, x, zero], 1).view(-1, 3, 3)
    return 1 + 2 * turn + torch.bmm(turn, turn) / 2


def turn_between(a: np.ndarray, b: np.ndarray):
    a, b = a / np.linalg.norm(a, axis=-1), b / np.linalg.norm(b, axis=-1)
    x, y, z = np.cross(a, b)[..., 0], np.cross(a, b)[..., 1], np.cross(a, b)[..., 2]
    c = cos(np.dot(a, b))
    first = [c + x * x * (1 - c), x * y * (1 - c) - z, x * z * (1 - c) + y]
    second = [y * x * (1 - c) + z, c + y * y * (1 - c), y * z * (1 - c) - x]
    return first, second
