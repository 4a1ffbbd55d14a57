"""Summaries of a finished run."""

import numpy as np

from particles.arrays import Floats


def principal_axes(points: Floats) -> Floats:
    """Return the variance (3,) of `points` (N, 3) along each principal axis."""
    centred = points - points.mean(axis=0)
    covariance = centred.T @ centred / len(points)
    variances: Floats = np.asarray(np.linalg.eigvalsh(covariance))
    return variances


def smooth(series: Floats, weight: float) -> Floats:
    """Return the exponential moving average of `series` (T,)."""
    average = series.copy()
    for t in range(1, len(series)):
        average[t] = weight * series[t] + (1.0 - weight) * average[t - 1]
    return average
