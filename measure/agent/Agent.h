// The library that is loaded into a measured process: by Python's ctypes, by
// the C++ timer, or by the CUDA driver. It reads these variables:
//   SEAMSCAN_MODE        the kind of run; `count` and `memory` are special
//   SEAMSCAN_SEAMS       the ids of the seams, by commas, in the tally's order
//   SEAMSCAN_OUT         the folder for PID.tally
//   SEAMSCAN_DEVICE      the device's UUID
//   SEAMSCAN_OTHERS      the processes that were on it before the run
//   SEAMSCAN_CUPTI_PATH  more folders in which to look for CUPTI, by colons

#pragma once

#pragma GCC visibility push(default)
extern "C" {

/// The seam's index for the calls below, or -1 if this run does not time it.
int seamscanFind(const char *Id);
/// Waits for the device, then starts the clock. Recursion counts once.
void seamscanEnter(int Seam);
/// Waits for the device, then stops the clock.
void seamscanLeave(int Seam);
/// Waits for the device if this process has a context on it. Never creates one.
void seamscanSynchronize();
/// Ends the whole run, which has yielded all that it was for.
void seamscanStop();
/// The CUDA driver calls this if CUDA_INJECTION64_PATH names the library.
int InitializeInjection();
}
#pragma GCC visibility pop
