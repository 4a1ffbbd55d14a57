import numpy as np
import cupy as np
from numba import njit


def sliced(u, out):
    out[1:-1, 1:-1] = u[2:, 1:-1] + u[:-2, 1:-1] + u[1:-1, 2:] + u[1:-1, :-2]  # expect: grid-stencil


def rolled(u):
    return np.roll(u, 1, 0) + np.roll(u, -1, 0) + np.roll(u, 1, 1) + np.roll(u, -1, 1)  # expect: grid-stencil


@njit
def stepped(u, v, steps, n):
    for _ in range(steps):
        for i in range(n):  # expect: grid-stencil
            for j in range(n):
                v[i, j] = u[(i - 1) % n, j] + u[(i + 1) % n, j] + u[i, j - 1] + u[i, j + 1]
        u, v = v, u


def in_place(u, n):
    for i in range(1, n - 1):
        for j in range(1, n - 1):
            u[i, j] = u[i - 1, j] + u[i + 1, j] + u[i, j - 1] + u[i, j + 1]


def differences(x):
    return x[1:] - x[:-1]


def columns(boxes):
    return boxes[:, 2:4] - boxes[:, 0:2] + boxes[:, 4:6]


def stacked_neighbours(a):
    around = np.stack([a[:-2, 1:-1], a[2:, 1:-1], a[1:-1, :-2], a[1:-1, 2:]])  # expect: grid-stencil
    return np.median(around, axis=0)


def differences_on_every_step(u, steps):
    for _ in range(steps):  # expect: grid-stencil
        u = u + 0.1 * (np.gradient(u, axis=0) ** 2 + np.gradient(u, axis=1) ** 2)
    return u


def gaps_in_a_series(times, rounds):
    for _ in range(rounds):
        times = np.diff(times, axis=0)
    return times


def quads(n):
    number = np.arange(n * n).reshape(n, n)
    return np.stack((number[:-1, :-1], number[1:, :-1], number[1:, 1:], number[:-1, 1:]), -1)


def spacing(x, y):
    return np.mean(x[1:, :] - x[:-1, :]), np.mean(y[:, 1:] - y[:, :-1])  # expect: screened


def segment_lengths(p):
    return np.sqrt((p[:-1, 0] - p[1:, 0]) ** 2 + (p[:-1, 1] - p[1:, 1]) ** 2)


def ring(u, dx):
    return (np.roll(u, 1) - 2 * u + np.roll(u, -1)) / dx**2  # expect: grid-stencil


def divergence(u, v, w, h):
    across = np.gradient(u, h, axis=2)  # expect: grid-stencil
    return across + np.gradient(v, h, axis=1) + np.gradient(w, h, axis=0)


def slopes(x, y, z, t):
    return np.gradient(x, t) + np.gradient(y, t) + np.gradient(z, t)


def central(p, along, across, h):
    along[:, 1:-1] = (p[:, 2:] - p[:, :-2]) / h  # expect: grid-stencil
    across[1:-1, :] = (p[2:, :] - p[:-2, :]) / h


def pits(a, w):
    found = []
    for i in range(w, len(a) - w):  # expect: grid-stencil
        if a[i] < a[i - 1] and a[i] < a[i + 1] and a[i] < a[i - w] and a[i] < a[i + w]:
            found.append(i)
    return found


def slope_at_peak(field, x, y):
    return field.get(x + 1, y) - field.get(x - 1, y)


def wide_differences(p: np.ndarray, k):
    dx = p[:, k:] - p[:, :-k]  # expect: grid-stencil
    dy = p[k:, :] - p[:-k, :]
    return np.cross(dx[k:], dy[:, k:])


def box_sums(table: np.ndarray, r):
    a = np.roll(table, (r, r), axis=(0, 1)) + np.roll(table, (-r, -r), axis=(0, 1))  # expect: grid-stencil
    return a - np.roll(table, (-r, r), axis=(0, 1)) - np.roll(table, (r, -r), axis=(0, 1))


def divergence_by_axis(flux: np.ndarray, total: np.ndarray):
    for k in range(flux.shape[-1]):
        total += np.gradient(flux[..., k], axis=k)  # expect: grid-stencil
    return total


def is_sorted(d: np.ndarray):
    rows = np.all(d[:, 1:] >= d[:, :-1])
    return rows, np.all(d[1:, :] >= d[:-1, :])


def neighbour_table(numbers):
    return np.stack(
        (numbers[1:-1, 2:], numbers[2:, 1:-1], numbers[1:-1, :-2], numbers[:-2, 1:-1])
    )


def fullest_corner(filled):
    return max(np.sum(filled[1:, 1:]), np.sum(filled[:-1, 1:]), np.sum(filled[1:, :-1]))  # expect: screened


def gaps(times, order):
    if order == 1:
        return (times[1:] - times[:-1]) * 2
    elif order == 2:
        return (times[2:] - times[:-2]) * 2


def blend(one, other, share):
    return one * share + other * (1 - share)


def to_centres(edges, share):
    near = blend(edges[1:, 1:], edges[:-1, 1:], share)  # expect: grid-stencil
    far = blend(edges[1:, :-1], edges[:-1, :-1], share)
    return blend(near, far, share)


def outline(region):
    east, south, across = np.zeros_like(region), np.zeros_like(region), np.zeros_like(region)
    east[:, :-1] = region[:, 1:]
    south[:-1, :] = region[1:, :]
    across[:-1, :-1] = region[1:, 1:]  # expect: grid-stencil
    return region ^ east | region ^ south | region ^ across


def halfway(z, xp):
    along = z + xp.roll(z, -1, axis=1)  # expect: grid-stencil
    down = z + xp.roll(z, -1, axis=0)
    return along, down


def scroll(screen, way):
    moved = np.zeros_like(screen)
    if way == 0:
        moved[:, :-1] = screen[:, 1:]
    elif way == 1:
        moved[:, 1:] = screen[:, :-1]
    elif way == 2:
        moved[1:, :] = screen[:-1, :]
    return moved


def curl_by_any_backend(xp, east, north):
    return (xp.roll(east, shift=-1, axis=1) - east) - (xp.roll(north, shift=-1, axis=0) - north)  # expect: grid-stencil


def surface_of(volume, level):
    from skimage import measure

    return measure.marching_cubes(volume, level)  # expect: grid-stencil
