// Usage: solve [SIDE [FRAMES]]. Solves for a point source that moves from frame
// to frame, and prints each frame's steps and peak pressure.

#include "solver.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>

int main(int Argc, char **Argv) {
  long Side = Argc > 1 ? std::strtol(Argv[1], nullptr, 10) : 64;
  long Frames = Argc > 2 ? std::strtol(Argv[2], nullptr, 10) : 10;
  if (Side < 4 || Side > 16384 || Frames < 1) {
    std::fprintf(stderr, "usage: solve [SIDE (4 to 16384) [FRAMES]]\n");
    return 2;
  }
  try {
    for (long Frame = 0; Frame < Frames; ++Frame) {
      std::vector<float> Source(Side * Side);
      Source[Side / 2 * Side + Side / 4 + Frame % (Side / 2)] = 1;
      Solution Result = solve(Source, static_cast<int>(Side), 1e-6F, 100000);
      std::printf(
          "frame %ld steps %d peak %.6f\n", Frame, Result.Steps,
          *std::max_element(Result.Pressure.begin(), Result.Pressure.end()));
    }
  } catch (const std::exception &Error) {
    std::fprintf(stderr, "solve: %s\n", Error.what());
    return 1;
  }
}
