"""The time loop."""

import numpy as np

from particles.arrays import Floats
from particles.contacts import find_contacts
from particles.forces import attraction, repulsion

STIFFNESS = 400.0
TIME_STEP = 0.002


class Simulation:
    """`count` equal grains, at rest in a unit cube."""

    def __init__(self, count: int, seed: int) -> None:
        self.points = np.random.default_rng(seed).random((count, 3))
        self.velocities = np.zeros((count, 3))
        self.masses = np.full(count, 1.0 / count)
        self.diameter = 0.8 * count ** (-1.0 / 3.0)

    def run(self, steps: int) -> Floats:
        """Advance by `steps` steps and return the kinetic energy after each."""
        energies = np.zeros(steps)
        for step in range(steps):
            pairs = find_contacts(self.points, self.diameter)
            acceleration = attraction(self.points, self.masses, self.diameter)
            acceleration += STIFFNESS * repulsion(self.points, pairs, self.diameter)
            self.velocities += TIME_STEP * acceleration
            self.points += TIME_STEP * self.velocities
            energies[step] = 0.5 * self.masses @ (self.velocities**2).sum(axis=1)
        return energies
