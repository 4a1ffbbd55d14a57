// cuda-misaligned-vector: a vector load or store that cannot be aligned.
//
//   float4 v = *reinterpret_cast<const float4 *>(in + 4 * i + 1);

#include "lib/hazards/Checks.h"

#include <fmt/format.h>

namespace seamscan::hazards {
namespace {

std::string misalignment(const VectorAccess &A) {
  if (std::optional<int64_t> Rest = A.Offset.remainder(A.Alignment))
    return *Rest == 0 ? ""
                      : fmt::format("its address is {} past a multiple of {}",
                                    *Rest, A.Alignment);
  // Whatever the shared part is, two neighbours cannot both be aligned.
  if (A.Offset.Scatter % A.Alignment == 0 && !A.Alone)
    for (int64_t Step : A.Offset.Thread)
      if (Step % A.Alignment != 0)
        return fmt::format(
            "the addresses of neighbouring threads are {} bytes apart",
            std::abs(Step));
  // An odd offset stays misaligned when multiples of 8 are added to it.
  for (int64_t Part = A.Alignment / 2; Part > 1; Part /= 2)
    if (int64_t Rest = A.Offset.remainder(Part).value_or(0); Rest != 0)
      return fmt::format("its address is {} past a multiple of {}", Rest, Part);
  return {};
}

} // namespace

void checkAlignment(const Run &R, Findings &Into) {
  llvm::SmallVector<ir::Node> Reported;
  for (const VectorAccess &A : R.Found.Accesses) {
    std::string Fault = A.Alignment == 0 ? "" : misalignment(A);
    // One cast is one fault, however often its result is used.
    if (Fault.empty() || llvm::is_contained(Reported, A.Vector.At))
      continue;
    Reported.push_back(A.Vector.At);
    std::string Type(A.Vector.At.name());
    std::vector<Evidence> Notes;
    if (!A.Where.At.contains(A.Vector.At))
      Notes.push_back(
          noteAt(A.Vector, "the pointer becomes one to `" + Type + "` here"));
    if (R.From.Where.At)
      Notes.push_back(noteAt(R.From.Where, "the kernel is launched here"));
    Into.add(HazardCheck::MisalignedVector, A.Where, R.Kernel, Confidence::High,
             fmt::format("this `{}` needs {}-byte alignment, but {}", Type,
                         A.Alignment, Fault),
             std::move(Notes));
  }
}

} // namespace seamscan::hazards
