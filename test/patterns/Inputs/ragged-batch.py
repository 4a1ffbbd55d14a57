import scipy.optimize
import numpy as np


def by_offsets(points, starts):
    axes = []
    for i in range(len(starts) - 1):  # expect: ragged-batch
        piece = points[starts[i] : starts[i + 1]]
        axes.append(np.linalg.eigh(piece.T @ piece))
    return axes


def newton(target):
    x = 1.0
    while abs(x * x * x - target) > 1e-9:
        x -= (x * x * x - target) / (3 * x * x)
    return x


def by_stopping(targets):
    return [newton(t) for t in targets]  # expect: ragged-batch


def only_split(points, starts):
    return [points[starts[i] : starts[i + 1]] for i in range(len(starts) - 1)]


def fit_each_row(designs, rows):
    weights = np.zeros((len(rows), 4))
    for i in range(len(rows)):  # expect: ragged-batch
        weights[i] = np.linalg.solve(designs[i], rows[i])
    return weights


def root_of_each(starts, residual):
    return [scipy.optimize.newton(residual, x) for x in starts]  # expect: ragged-batch


def each_root_from_the_last(guess, residual, shifts):
    found = []
    for shift in shifts:
        guess = scipy.optimize.newton(residual, guess + shift)
        found.append(guess)
    return found


def mean_of_each_label(labels, colours):
    out = np.zeros_like(colours)
    for label in np.unique(labels):  # expect: ragged-batch
        members = np.nonzero(labels == label)
        out[members] = colours[members].mean(axis=0)
    return out


def wrapped(angles, out):
    for i in range(len(angles)):
        angle = angles[i] * 2.0
        while angle > 3.14:
            angle = angle - 6.28
        out[i] = angle * 0.5


def each_degree(x, y, most, fits):
    for degree in np.arange(1, most):
        fits.append(np.polyfit(x, y, degree))


def by_region(labels: np.ndarray, out: np.ndarray):
    for k in np.unique(labels):  # expect: ragged-batch
        y, x = np.nonzero(np.pad(labels == k, 1))
        dy, dx = y - np.median(y), x - np.median(x)
        reach = np.sqrt(dy * dy + dx * dx)
        out[y, x] = np.log(1 + reach / reach.max())


def in_equal_chunks(x: np.ndarray, warp, sizes, step, out: np.ndarray):
    n = sizes[0] * sizes[1]
    for j in range(n // step + 1):
        stop = min((j + 1) * step, n)
        out[j * step : stop] = warp(x[j * step : stop]) * np.exp(x[0])


def in_even_parts(x: np.ndarray, warp, n, parts, out: np.ndarray):
    for rows in np.array_split(np.arange(n), parts):
        out[rows[0] : rows[-1] + 1] = warp(x[rows[0] : rows[-1] + 1]) * np.exp(x[0])


def batch_means(frames: np.ndarray, starts, size, out):
    for k in range(len(starts)):
        begin = starts[k]
        batch = frames[begin : min(begin + size, len(frames))]
        out[k] = np.sqrt((batch * batch).mean(axis=0)) / np.exp(batch.mean(axis=0))


def recentre(points: np.ndarray, groups, box):
    for members in groups:  # expect: ragged-batch
        centre = np.sum(points[members], axis=0) / len(members)
        points[members] -= np.floor(centre / box) * box


def traces(movie: np.ndarray, regions, out):
    for k, region in enumerate(regions):  # expect: ragged-batch
        out[k] = np.dot(movie[:, region.rows, region.columns], region.weights) / len(region.weights)
