import numpy as np


def jacobi(steps, a, b):
    for _ in range(steps):
        b[1:-1, 1:-1] = 0.25 * (a[1:-1, :-2] + a[1:-1, 2:] + a[2:, 1:-1] + a[:-2, 1:-1])
        a[1:-1, 1:-1] = b[1:-1, 1:-1]


def swapped(u, steps, rate):
    """Diffuses a copy of `u`."""
    u = u.copy()
    after = np.zeros_like(u)
    for t in range(steps):
        for i in range(1, len(u) - 1):
            after[i] = u[i] + rate * (u[i - 1] - 2 * u[i] + u[i + 1])
        after[0] = t
        after[-1] += u[-2]
        u, after = after, u
    del after
    return u


def in_place(a, source, steps):
    for t in range(steps):
        a[0] = source[t]
        a[1:] += 0.5 * a[:-1]
        a[::2] = a[::-2]
        a *= 0.5


def relax(p, b, dx):
    old = p.copy()
    p[1:-1] = (old[2:] + old[:-2] - b[1:-1] * dx**2) / 2


def converge(p, b, dx, log):
    change = 1.0
    while change > 1e-2:
        before = p.copy()
        relax(p, b, dx)
        change = np.abs(p - before).max()
        log.append(float(p[3]))
    return len(log)


def limited(field, coefficient):
    laplacian = 2.0 * field[1:-1] - (field[2:] + field[:-2])
    flux = laplacian[1:] - laplacian[:-1]
    flux = np.where((flux * (field[2:-1] - field[1:-2]) > 0) & ~(flux > 3), 0, flux)
    return field[2:-2] - coefficient * (flux[1:] - flux[:-1])


def cases(rng):
    grid = rng.normal(size=(8, 9))
    yield "jacobi", (3, grid.copy(), np.zeros_like(grid))
    yield "jacobi", (3, grid.copy(), np.zeros_like(grid)), {"tensors": True}
    yield "jacobi", (2, rng.normal(size=(5, 6, 3)), np.zeros((5, 6, 4))[:, :, :3])
    yield "jacobi", (2, grid[:2].copy(), grid[:2].copy())
    yield "swapped", (grid[0], 5, 0.1)
    yield "swapped", (grid[0].copy(), 4, 0.1), {"tensors": True}
    yield "in_place", (grid[1].copy(), [0.5, 2.0, 3.0], 3)
    yield "in_place", (grid.copy(), grid[:3].copy(), 3)
    yield "converge", (grid[2].copy(), grid[3], 0.1, [])
    yield "limited", (grid.astype(np.float32), 0.3)
    yield "limited", (grid.astype(np.float32), grid[0].astype(np.float32))
