import numpy as np
from collections import deque

import torch
import torch.nn.functional as F
from scipy import ndimage


def flood(grid, x, y):
    todo = deque([(x, y)])
    while todo:  # expect: graph-labeling
        x, y = todo.popleft()
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if grid[x + dx][y + dy] == 0:
                grid[x + dx][y + dy] = 1
                todo.append((x + dx, y + dy))


def root(parent, x):
    while parent[x] != x:
        x = parent[x]
    return x


def components(edges, parent):
    for a, b in edges:  # expect: graph-labeling
        parent[root(parent, a)] = root(parent, b)


def pooled(labels, mask, rounds):
    for _ in range(rounds):  # expect: graph-labeling
        labels = F.max_pool2d(labels, 3, 1, 1) * mask
    return labels


def by_library(image):
    return ndimage.label(image)  # expect: graph-labeling


def descendants(children, name):
    todo, seen = [name], set()
    while todo:
        for child in children[todo.pop()]:
            if child not in seen:
                seen.add(child)
                todo.append(child)
    return seen


def relax(edges, distance, rounds):
    for _ in range(rounds):  # expect: graph-labeling
        for u, v, weight in edges:
            if distance[u] + weight < distance[v]:
                distance[v] = distance[u] + weight


def soak(wet, ground, y, x):
    wet[y][x] = True
    for dy, dx in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        if ground[y + dy][x + dx] < 0 and not wet[y + dy][x + dx]:
            soak(wet, ground, y + dy, x + dx)  # expect: graph-labeling


def backtrack(taken, y, x):
    taken[y][x] = True
    if not taken[y + 1][x]:
        backtrack(taken, y + 1, x)
    taken[y][x] = False


def faces_reached(adjacent, first):
    seen, todo = {first}, [first]
    while todo:  # expect: graph-labeling
        for face in adjacent[todo.pop()]:
            if face not in seen:
                seen.add(face)
                todo.append(face)
    return np.array(sorted(seen))


def active_set(x: np.ndarray, steps):
    done = np.zeros(len(x), dtype=bool)
    for step in range(steps):
        done[np.argsort(x * step)[:10]] = True
    return done


def reachable(rows, count):
    seen, todo = np.zeros(count, dtype=bool), {0}
    while todo:  # expect: graph-labeling
        node = todo.pop()
        if not seen[node]:
            seen[node] = True
            todo.update(rows[node])
    return seen


def all_shortest_paths(d, n):
    for k in range(n):  # expect: graph-labeling
        for i in range(n):
            for j in range(n):
                d[i][j] = min(d[i][j], d[i][k] + d[k][j])


def best_split(table, n):
    for i in range(n - 1, -1, -1):
        for j in range(i + 1, n):
            for k in range(i + 1, j):
                table[i, j] = max(table[i, j], table[i, k] + table[k + 1, j])


def only_lists_roots(parent, items):
    roots = set()
    for x in items:
        while parent[x] != x:
            x = parent[x]
        roots.add(x)
    return roots


def first_pass(image, labels):
    fresh = 1
    for y in range(1, image.shape[0]):  # expect: graph-labeling
        for x in range(1, image.shape[1]):
            if image[y, x]:
                label = max(labels[y - 1, x], labels[y, x - 1])
                if label == 0:
                    label = fresh
                    fresh += 1
                labels[y, x] = label


def count_paths(open_cells, paths):
    for y in range(1, open_cells.shape[0]):
        for x in range(1, open_cells.shape[1]):
            if open_cells[y, x]:
                paths[y, x] = paths[y - 1, x] + paths[y, x - 1]


def band(size, order):
    matrix = np.zeros((size, size))
    matrix[0, 0] = 1
    if order > 0:
        return matrix + band(size + 1, order - 1)[1:, 1:]
    return matrix
