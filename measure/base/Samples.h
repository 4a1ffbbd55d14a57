// Repeated measurements of one quantity.

#pragma once

#include <algorithm>
#include <vector>

namespace seamscan::measure {

class Samples {
public:
  void add(double Value) {
    Sorted.insert(std::upper_bound(Sorted.begin(), Sorted.end(), Value), Value);
  }
  bool empty() const { return Sorted.empty(); }
  size_t size() const { return Sorted.size(); }

  // These need at least one sample.
  double least() const { return Sorted.front(); }
  double most() const { return Sorted.back(); }
  double median() const {
    return (Sorted[(size() - 1) / 2] + Sorted[size() / 2]) / 2;
  }

private:
  std::vector<double> Sorted;
};

} // namespace seamscan::measure
