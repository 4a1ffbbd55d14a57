#include "lib/hazards/Limits.h"

#include "llvm/ADT/StringExtras.h"

namespace seamscan::hazards {

llvm::Expected<Architecture> architectureNamed(std::string_view Name) {
  std::string Lower = llvm::StringRef(Name).lower();
  llvm::erase_if(Lower, [](char C) { return C == '.' || C == '_'; });
  llvm::StringRef Number = Lower;
  if (!Number.consume_front("sm"))
    Number.consume_front("compute");
  if (!Number.consume_back("a"))
    Number.consume_back("f");

  std::vector<std::string_view> Known;
  for (const Architecture &Arch : Architectures) {
    if (Arch.Name == "sm_" + Number.str())
      return Arch;
    Known.push_back(Arch.Name);
  }
  return llvm::createStringError("--arch: the limits of '" + std::string(Name) +
                                 "' are not known; it takes " +
                                 llvm::join(Known, ", "));
}

} // namespace seamscan::hazards
