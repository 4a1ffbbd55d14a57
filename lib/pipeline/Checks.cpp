#include "lib/pipeline/Checks.h"

#include "lib/config/Spelling.h"
#include "lib/seam/Hazard.h"

#include "llvm/ADT/StringExtras.h"

#include <fnmatch.h>

namespace seamscan {
namespace {

struct Glob {
  std::string Text;
  bool TurnsOn = true;

  bool matches(std::string_view Id) const {
    std::string Name(Id);
    return fnmatch(Text.c_str(), Name.c_str(), 0) == 0 ||
           fnmatch(Text.c_str(), ("seamscan-" + Name).c_str(), 0) == 0;
  }
};

std::vector<Glob> parse(std::string_view Globs) {
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Globs, Words, ", \t\r\n");
  std::vector<Glob> Parsed;
  for (llvm::StringRef Word : Words) {
    bool TurnsOn = !Word.consume_front("-");
    Parsed.push_back({Word.str(), TurnsOn});
  }
  return Parsed;
}

} // namespace

bool isEnabled(std::string_view Globs, std::string_view Id) {
  bool On = true;
  for (const Glob &G : parse(Globs))
    if (G.matches(Id))
      On = G.TurnsOn;
  return On;
}

std::vector<std::string_view> builtinChecks() {
  std::vector<std::string_view> Ids;
  Ids.reserve(PatternCount + AllHazardChecks.size());
  for (size_t I = 0; I < PatternCount; ++I)
    Ids.push_back(spelling(static_cast<Pattern>(I)));
  for (HazardCheck Check : AllHazardChecks)
    Ids.push_back(spelling(Check));
  return Ids;
}

std::string_view summaryOf(HazardCheck Check) {
  constexpr std::array<std::string_view, AllHazardChecks.size()> Summaries{
      "A barrier that only some threads of a block may reach.",
      "A launch that exceeds the device's limits.",
      "More shared memory than a block may have.",
      "A vector load or store at an address that may not be aligned for it."};
  return Summaries[static_cast<size_t>(Check)];
}

llvm::Error validateChecks(std::string_view Globs,
                           std::span<const std::string_view> Ids) {
  for (const Glob &G : parse(Globs)) {
    if (llvm::any_of(Ids, [&](std::string_view Id) { return G.matches(Id); }))
      continue;
    llvm::StringRef Id = G.Text;
    Id.consume_front("seamscan-");
    return llvm::createStringError("--checks: '" + G.Text +
                                   "' matches no check" + didYouMean(Id, Ids));
  }
  return llvm::Error::success();
}

} // namespace seamscan
