// The one clock that the backend and the measured processes share.

#pragma once

#include <cstdint>
#include <ctime>

namespace seamscan::measure {

inline uint64_t nowNanoseconds() {
  timespec Time{};
  clock_gettime(CLOCK_MONOTONIC, &Time);
  return static_cast<uint64_t>(Time.tv_sec) * 1'000'000'000 + Time.tv_nsec;
}

inline double toSeconds(uint64_t Nanoseconds) {
  return static_cast<double>(Nanoseconds) / 1e9;
}

inline double secondsSince(uint64_t Start) {
  return toSeconds(nowNanoseconds() - Start);
}

} // namespace seamscan::measure
