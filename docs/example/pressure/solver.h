// Solves the pressure equation on a square grid by Jacobi relaxation.

#ifndef PRESSURE_SOLVER_H
#define PRESSURE_SOLVER_H

#include <vector>

struct Solution {
  std::vector<float> Pressure;
  int Steps = 0;
};

/// Relaxes until no cell changes by Tolerance, or for MaxSteps steps. Source
/// holds Side x Side cells, and the pressure on the border is zero. Throws
/// std::runtime_error if CUDA fails.
Solution solve(const std::vector<float> &Source, int Side, float Tolerance,
               int MaxSteps);

#endif // PRESSURE_SOLVER_H
