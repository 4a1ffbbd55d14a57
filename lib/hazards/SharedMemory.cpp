// cuda-shared-memory: more shared memory than a block can have.
//
//   __shared__ float tile[128][128];
//   step<<<blocks, 256, 64 * 1024>>>(grid);   // with no opt-in

#include "lib/hazards/Checks.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

namespace seamscan::hazards {
namespace {

std::string amount(int64_t Bytes) {
  return Bytes % 1024 == 0 ? fmt::format("{} KiB", Bytes / 1024)
                           : fmt::format("{} bytes", Bytes);
}

/// The opt-in that allows L the most. One whose kernel is not known, as in a
/// wrapper, may be for any.
const OptIn *bestOptIn(const Launch &L, llvm::ArrayRef<OptIn> OptIns) {
  const OptIn *Best = nullptr;
  for (const OptIn &O : OptIns) {
    bool Applies = O.Kernel && L.Kernel
                       ? O.Kernel == L.Kernel
                       : !O.Kernel || O.Where.In->File == L.Where.In->File;
    if (Applies && (!Best || O.Bytes.value_or(INT64_MAX) >
                                 Best->Bytes.value_or(INT64_MAX)))
      Best = &O;
  }
  return Best;
}

} // namespace

void checkSharedMemory(const Run &R, llvm::ArrayRef<OptIn> OptIns,
                       const std::optional<Architecture> &Arch,
                       Findings &Into) {
  const Launch &L = R.From;
  int64_t Static = 0;
  Site Crossing;
  std::vector<Evidence> Notes;
  for (const SharedVariable &V : R.Found.Shared) {
    Static += V.Bytes;
    if (Static > DefaultSharedBytes && !Crossing.At)
      Crossing = V.Where;
    if (V.Bytes > 0)
      Notes.push_back(
          noteAt(V.Where, fmt::format("`{}` takes {}", V.Where.At.name(),
                                      amount(V.Bytes))));
  }
  if (Crossing.At && R.Kernel)
    return Into.add(
        HazardCheck::SharedMemory, Crossing, R.Kernel, Confidence::High,
        fmt::format("`{}` declares {} of static shared memory, where the limit "
                    "is {} on every device",
                    R.Kernel->name(), amount(Static),
                    amount(DefaultSharedBytes)),
        Notes.size() > 1 ? Notes : std::vector<Evidence>());

  int64_t Dynamic = L.DynamicBytes.value_or(0), Total = Static + Dynamic;
  if (!L.Where.At || Total <= DefaultSharedBytes)
    return;
  int64_t Most =
      1024 * Arch.value_or(*llvm::max_element(Architectures,
                                              [](const auto &A, const auto &B) {
                                                return A.SharedKiB <
                                                       B.SharedKiB;
                                              }))
                 .SharedKiB;
  const OptIn *Raised = bestOptIn(L, OptIns);
  std::string Limit;
  if (Total > Most) {
    Limit = Arch
                ? fmt::format("the limit on {} is {}", Arch->Name, amount(Most))
                : "no device allows more than " + amount(Most);
  } else if (!Raised) {
    Limit = "the limit is " + amount(DefaultSharedBytes) +
            " without the opt-in `cudaFuncAttributeMaxDynamicSharedMemorySize`";
  } else if (int64_t Allowed = Raised->Bytes.value_or(Dynamic);
             Allowed < Dynamic) {
    Limit = "the opt-in allows " + amount(Allowed) + " of dynamic memory";
    Notes.push_back(noteAt(Raised->Where, "the opt-in is here"));
  } else {
    return;
  }
  llvm::append_range(Notes, callersOf(L));
  Into.add(HazardCheck::SharedMemory, L.Where, R.Kernel, Confidence::High,
           fmt::format("{} is launched with {} of shared memory{}, where {}",
                       kernelName(L), amount(Total),
                       Static == 0
                           ? ""
                           : fmt::format(" ({} static, {} dynamic)",
                                         amount(Static), amount(Dynamic)),
                       Limit),
           std::move(Notes));
}

} // namespace seamscan::hazards
