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
