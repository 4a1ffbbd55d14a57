import itertools
import math

import numpy as np


def stencil(u, out, weight=0.25):
    rows, columns = u.shape
    for i in range(rows):
        for j in range(1, columns - 1):
            out[i, j] = weight * (u[i - 1, j] + u[(i + 1) % rows, j] + u[i, j - 1] + u[i][-j])


def backwards(a, start, step):
    out = np.zeros_like(a)
    for i in range(start, -1, step):
        if a[i] < 0:
            continue
        out[i] = a[-i - 1]
    return out


def totals(a, limit):
    total = 0.0
    count = 0
    most = -math.inf
    found = False
    for i, j in np.ndindex(a.shape):
        if a[i, j] > limit:
            found = True
            continue
        total += a[i, j]
        count += 1
        most = max(most, a[i, j])
    return total, count, most, found


def histogram(x, weights, bins):
    counts = np.zeros(bins, np.int64)
    sums = np.zeros(bins)
    peaks = np.full(bins, -np.inf)
    for i in range(len(x)):
        cell = int(x[i] * bins)
        counts[cell] += 1
        sums[cell] = sums[cell] - weights[i]
        if weights[i] > peaks[cell]:
            peaks[cell] = weights[i]
    return counts, sums, peaks


def squared_distance(p, q):
    total = 0.0
    for k in range(len(p)):
        total += (p[k] - q[k]) ** 2
    return total


def nearest(points, queries):
    which = np.empty(len(queries), np.int32)
    for i in range(len(queries)):
        best, index = math.inf, -1
        for j in range(len(points)):
            d = squared_distance(queries[i], points[j])
            if d < best:
                best, index = d, j
        which[i] = index
    return which


def distances(points):
    n = len(points)
    table = np.zeros((n, n))
    for i in range(n):
        for j in range(i + 1, n):
            d = np.linalg.norm(points[i] - points[j])
            table[i, j] = d
            table[j, i] = d
    return table


def forces(points, masses, cutoff):
    force = np.zeros_like(points)
    for i in range(len(points)):
        own = np.zeros(3)
        for j in range(i):
            d = points[j] - points[i]
            if masses[j] > 0 and np.dot(d, d) < cutoff**2:
                pull = masses[j] * d / np.sum(d * d) ** 1.5
                own += pull
                force[j] -= pull
        force[i] += own
    return force


def windows(image, weights):
    k = weights.shape[0]
    rows, columns = image.shape
    blurred = np.zeros((rows - k + 1, columns - k + 1), image.dtype)
    peak = np.zeros((rows, columns), np.int64)
    for i, j in itertools.product(range(rows - k + 1), range(columns - k + 1)):
        blurred[i, j] = (image[i : i + k, j : j + k] * weights).sum()
    for i in range(rows):
        for j in range(columns):
            peak[i, j] = np.argmax(image[max(i - 1, 0) : i + 2, j : j + 5])
    return blurred, peak


def life(board):
    after = np.zeros_like(board)
    rows, columns = board.shape
    for y in range(rows):
        for x in range(columns):
            alive = 0
            for dy, dx in ((-1, 0), (1, 0), (0, -1), (0, 1)):
                if not 0 <= y + dy < rows:
                    continue
                alive += board[y + dy, (x + dx) % columns]
            after[y, x] = alive in (2, 3) and board[y, x] or alive == 3
    return after


def step(x, y, cx, cy):
    return x * x - y * y + cx, 2 * x * y + cy


def escape(width, height, limit):
    counts = np.zeros(width * height, np.int32)
    for row in range(height):
        cy = 2.0 * row / height - 1
        for column in range(width):
            x = y = 0
            n = 0
            while x * x + y * y <= 4:
                x, y = step(x, y, 3.0 * column / width - 2, cy)
                n += 1
                if n == limit:
                    break
            counts[row * width + column] = n
    return counts


def sparse_product(starts, columns, values, x):
    y = np.empty(starts.size - 1, values.dtype)
    for i in range(starts.size - 1):
        picked = columns[starts[i] : starts[i + 1]]
        y[i] = values[starts[i] : starts[i + 1]] @ x[picked]
    return y


def normals(vertices, faces):
    out = np.empty((len(faces), 3))
    for f, (a, b, c) in enumerate(faces):
        n = np.cross(vertices[b] - vertices[a], vertices[c] - vertices[a])
        out[f] = n / math.sqrt(sum(n[k] ** 2 for k in range(3)) + 1)
    return out


def insert(row, value, position):
    for k in range(len(row) - 1, position, -1):
        row[k] = row[k - 1]
    row[position] = value


def keep_greatest(ranked, offered):
    for i in range(ranked.shape[0]):
        for value in offered[i]:
            for k in range(ranked.shape[1]):
                if value > ranked[i, k]:
                    insert(ranked[i], value, k)
                    break


def drift(x, v, force, mass, dt):
    for i in range(len(x)):
        if mass[i] > 0:
            v[i] += dt * force[i] / mass[i]
        x[i] = x[i] + dt * v[i]


class Beads:
    def __init__(self, x, v):
        self.x, self.v = x, v
        self.dt, self.bounces = 0.5, 0

    def outside(self, position):
        return abs(position) > 1 + self.dt

    def advance(self):
        for i in range(len(self.x)):
            self.x[i] += self.dt * self.v[i]
            if self.outside(self.x[i]):
                self.v[i] = -self.v[i]
                self.bounces += 1


def cases(rng):
    u = rng.normal(size=(9, 7))
    yield "stencil", (u, np.zeros_like(u))
    yield "stencil", (np.asfortranarray(u)[::-1], np.zeros((9, 14))[:, ::2], 0.1)
    yield "stencil", (u.copy(), np.zeros_like(u)), {"tensors": True}
    yield "stencil", (u[:0], np.zeros((0, 7)))
    same = u.copy()
    yield "stencil", (same, same), {"fallback": "share memory"}
    yield "stencil", (u, np.zeros((9, 7, 2, 2))), {"fallback": "4 axes"}
    yield "backwards", (u.ravel(), 60, -3)
    yield "backwards", (u.ravel(), 60, -3), {"tensors": True}
    yield "totals", (u, 1.0), {"rtol": 1e-13}
    yield "totals", (u, 9.0), {"rtol": 1e-13}
    yield "totals", (u[:, :0], 1.0)
    yield "histogram", (rng.uniform(-1, 1, 200), rng.normal(size=200), 8), {"rtol": 1e-13}
    points = rng.normal(size=(20, 3))
    yield "nearest", (points.round(), rng.normal(size=(30, 3)).round())
    yield "nearest", (points[:0], points)
    yield "distances", (points,), {"rtol": 1e-15}
    yield "forces", (points, rng.normal(size=20), 2.0), {"rtol": 1e-12}
    yield "windows", (u.round(1).astype(np.float32), np.float32(u[:3, :3])), {"rtol": 1e-5}
    yield "windows", (u.round(1).astype(np.float32), np.float32(u[0, :3])), {"rtol": 1e-5}
    yield "drift", (*rng.normal(size=(3, 20, 3)), rng.normal(size=20), 0.1)
    yield "drift", (*rng.normal(size=(3, 20)), rng.normal(size=20), 0.1)
    yield "life", (u > 0,)
    yield "escape", (12, 9, 30)
    sparse = np.array([0, 3, 3, 10]), rng.integers(-7, 7, 10), rng.normal(size=10), u[0]
    yield "sparse_product", sparse, {"rtol": 1e-14}
    yield "normals", (points, rng.integers(-20, 20, (15, 3))), {"rtol": 1e-14}
    yield "keep_greatest", (np.zeros((9, 3)), u)
    yield "Beads.advance", (points[:, 0], points[:, 1])
