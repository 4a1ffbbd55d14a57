"""Runs the simulation and prints a summary."""

import argparse

from particles.analysis import principal_axes, smooth
from particles.simulation import Simulation


def main() -> None:
    parser = argparse.ArgumentParser(prog="particles", description=__doc__)
    parser.add_argument("--count", type=int, default=2000, help="number of grains")
    parser.add_argument("--steps", type=int, default=20, help="number of time steps")
    parser.add_argument("--seed", type=int, default=0, help="seed of the positions")
    arguments = parser.parse_args()
    if arguments.count < 1 or arguments.steps < 1:
        parser.error("--count and --steps must be positive")

    simulation = Simulation(arguments.count, arguments.seed)
    energies = simulation.run(arguments.steps)
    print(f"kinetic energy {smooth(energies, 0.5)[-1]:.6e}")
    print("variances", *(f"{v:.6e}" for v in principal_axes(simulation.points)))


if __name__ == "__main__":
    main()
