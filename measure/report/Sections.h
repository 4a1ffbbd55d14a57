// The report's longer sections.

#pragma once

#include "measure/report/Markdown.h"

#include <functional>

namespace seamscan::measure {

/// One implementation of a seam: a row, or a column, of each of its tables.
struct Entrant {
  /// Null for the present code.
  const Variant *Change = nullptr;
  std::string Name;
  Attempt Tried;
  /// Empty unless its timing stands.
  Figures Measured;
};

/// The present code, the in-project variants, then the Warp variants.
std::vector<Entrant> entrantsOf(const Evaluation &Whole,
                                const SeamOutcome &Seam);
/// `B1`.
std::string labelOf(const Evaluation &Whole, const SeamOutcome &Seam);

/// Each pair of sizes between which Other goes from one side of Base to the
/// other.
std::vector<std::pair<uint64_t, uint64_t>>
crossings(const std::vector<uint64_t> &Sizes,
          const std::function<Samples(uint64_t)> &Base,
          const std::function<Samples(uint64_t)> &Other);

/// All that comes before the first seam, and after the last.
std::string openingSections(const Evaluation &Whole);
std::string closingSections(const Evaluation &Whole);
std::string seamSection(const Evaluation &Whole, const SeamOutcome &Seam);
/// The tables of a seam's start-up costs, sizes, processes and device work.
std::string regimeSections(const Evaluation &Whole, const SeamOutcome &Seam);
std::string correctnessSection(const Evaluation &Whole);
std::string caveatsSection(const Evaluation &Whole);
std::string environmentSection(const Evaluation &Whole);

} // namespace seamscan::measure
