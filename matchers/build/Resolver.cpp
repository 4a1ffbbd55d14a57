#include "matchers/Cxx.h"

namespace seamscan::matchers {

struct FlagsResolver::State {
  std::vector<std::string> Notes;
};

FlagsResolver::FlagsResolver(std::unique_ptr<State> Self)
    : Self(std::move(Self)) {}
FlagsResolver::FlagsResolver(FlagsResolver &&) noexcept = default;
FlagsResolver &FlagsResolver::operator=(FlagsResolver &&) noexcept = default;
FlagsResolver::~FlagsResolver() = default;

llvm::Expected<FlagsResolver> FlagsResolver::create(FlagsOptions) {
  return FlagsResolver(std::make_unique<State>());
}

CxxFlags FlagsResolver::flagsFor(const std::string &Path) {
  CxxFlags Flags;
  if (Path.ends_with(".cu") || Path.ends_with(".cuh"))
    Flags.Lang = ir::Language::Cuda;
  else if (Path.ends_with(".c"))
    Flags.Lang = ir::Language::C;
  return Flags;
}

const std::vector<std::string> &FlagsResolver::notes() const {
  return Self->Notes;
}

} // namespace seamscan::matchers
