"""A scorecard is a logistic model of a few terms, each "this mark, at least so many times"."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

THRESHOLDS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 100, 200, 400, 800)
MOST_TERMS = 44
# Draws the weight of a rare term towards nothing.
RIDGE = 15.0
# A term must tell this much weight of examples from the rest.
LEAST_SUPPORT = 12.0
POINTS_PER_LOG_ODDS = 20


@dataclass(frozen=True)
class Scorecard:
    # The mark's column, its least count, and the points.
    terms: list[tuple[int, int, int]]
    needed: int

    def margin(self, counts: list[int]) -> int:
        """How many more points than it needs a region with these marks has."""
        points = sum(worth for mark, least, worth in self.terms if counts[mark] >= least)
        return points - self.needed


def regress(columns: Floats, truth: Floats, weight: Floats) -> tuple[Floats, Floats, Floats]:
    """Newton's method. Gives the coefficients, the fitted chances and the curvature."""
    ridge = np.diag([1e-3] + [RIDGE] * (columns.shape[1] - 1))
    beta = np.zeros(columns.shape[1])
    for _ in range(6):
        chance = 1 / (1 + np.exp(-columns @ beta))
        curvature = (columns.T * (weight * chance * (1 - chance))) @ columns + ridge
        beta += np.linalg.solve(curvature, columns.T @ (weight * (truth - chance)) - ridge @ beta)
    return beta, chance, curvature


def fit(counts: Floats, leans: Floats, truth: Floats, weight: Floats, bar: float) -> Scorecard:
    """Adds the term that helps most, one at a time. A lean of 1 or -1 fixes a mark's sign.

    A region has the points that the card needs where its log-odds reach `bar`.
    """
    terms = [
        (mark, least)
        for mark in range(counts.shape[1])
        for least in THRESHOLDS
        if LEAST_SUPPORT <= weight @ (counts[:, mark] >= least) <= weight.sum() - LEAST_SUPPORT
    ]
    holds = np.ones((len(counts), len(terms) + 1))
    for column, (mark, least) in enumerate(terms, 1):
        holds[:, column] = counts[:, mark] >= least
    lean = np.array([0.0] + [leans[mark] for mark, _ in terms])
    chosen, tried = [0], {0}
    while True:
        beta, chance, curvature = regress(holds[:, chosen], truth, weight)
        if (beta * lean[chosen] < 0).any():
            del chosen[int(np.argmin(beta * lean[chosen]))]
            continue
        spread = weight * chance * (1 - chance)
        slope = (weight * (truth - chance)) @ holds
        shared = (holds[:, chosen].T * spread) @ holds
        own = spread @ holds - (shared * np.linalg.solve(curvature, shared)).sum(0) + RIDGE
        gain = np.where(slope * lean >= 0, slope**2 / own, 0)
        gain[list(tried)] = 0
        if len(chosen) > MOST_TERMS or gain.max() < 1:
            break
        chosen.append(int(gain.argmax()))
        tried.add(chosen[-1])
    points = np.rint(beta * POINTS_PER_LOG_ODDS).astype(int)
    kept = zip(chosen[1:], points[1:].tolist(), strict=True)
    needed = round((bar - beta[0]) * POINTS_PER_LOG_ODDS)
    return Scorecard(sorted((*terms[column - 1], worth) for column, worth in kept if worth), needed)
