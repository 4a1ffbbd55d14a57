import math

import numba
import numpy as np

SCALE = 0.1


def divide(a, b):
    quotient = np.empty_like(a)
    rest = np.empty_like(a)
    ratio = np.empty(len(a))
    for i in range(len(a)):
        quotient[i] = a[i] // b[i]
        rest[i] = a[i] % b[i]
        ratio[i] = a[i] / b[i] + (i - 3) // 2 + (3 - i) % -4
    return quotient, rest, ratio


def rounding(x, out):
    for i in range(x.shape[0]):
        out[i, 0] = round(x[i])
        out[i, 1] = int(x[i])
        out[i, 2] = math.floor(x[i])
        out[i, 3] = np.ceil(x[i]) * np.sign(x[i])
        out[i, 4] = i * 3000000000 + (-1) ** i + i**3
        out[i, 5] = -2 < x[i] <= 1.5


def promote(x, n, gain):
    y = np.zeros_like(x)
    wide = np.zeros(len(x))
    for i in range(len(x)):
        y[i] = x[i] * SCALE + gain
        wide[i] = x[i] * 0.1 + n[i] / 3 + x[i] ** 2
    return y, wide


@numba.njit(parallel=True)
def promote_compiled(x, n, gain):
    y = np.zeros_like(x)
    wide = np.zeros(len(x))
    for i in numba.prange(len(x)):
        y[i] = x[i] * SCALE + gain
        wide[i] = x[i] * x[i] + (n[i] + n[i]) + (n[i] - 200) // 7 + x[i] ** 2
    return y, wide


def bytes_wrap(image):
    out = np.empty(image.shape, np.int64)
    for y in range(image.shape[0]):
        best = -1
        for x in range(image.shape[1]):
            if image[y, x] > best:
                best = image[y, x]
            out[y, x] = ((image[y, x] + image[y, -1 - x]) >> 1) & 127
            out[y, x] += best
    return out


def extremes(a, b, out):
    for i, (u, v) in enumerate(zip(a, b)):
        out[i, 0] = min(u, v)
        out[i, 1] = max(u, v, 0.5)
        out[i, 2] = np.maximum(u, v)
        out[i, 3] = u or v
        out[i, 4] = np.clip(u, -1, 1) if not np.isnan(u) else float("inf")


def functions(x):
    y = np.empty_like(x)
    for i in range(x.size):
        v = x[i]
        y[i] = math.exp(-abs(v)) + np.arccos(v) + math.hypot(v, 2) + math.atan2(v, math.pi)
        y[i] *= abs(v) ** 1.5
    return y


def cases(rng):
    a = rng.integers(-50, 50, 64)
    b = rng.choice([-7, -2, -1, 1, 3, 8], 64)
    yield "divide", (a, b)
    yield "divide", (a[:0], b[:0])
    yield "divide", (np.append(a / 4, 1), np.append(b / 10, 0.1))
    yield "rounding", (np.arange(-12, 12) / 4, np.zeros((24, 6), np.int64))
    x = rng.normal(size=64)
    small = rng.integers(0, 256, 64).astype(np.uint8)
    yield "promote", (x, a, 0.3)
    yield "promote", (x.astype(np.float32), a.astype(np.int32), 0.3)
    yield "promote", (x.astype(np.float32), a.astype(np.int32), np.float64(0.3))
    yield "promote", (x.astype(np.complex64), a, 0.3), {"fallback": "complex64"}
    yield "promote_compiled", (x.astype(np.float32), small, 0.3)
    yield "bytes_wrap", (small.reshape(8, 8),)
    special = rng.choice([np.nan, 0.0, -2.0, 3.0, np.inf], (2, 64))
    yield "extremes", (special[0], special[1, :60], np.zeros((64, 5)))
    yield "functions", (x,), {"rtol": 1e-14}
