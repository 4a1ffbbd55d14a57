#include "lib/config/Statement.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <fnmatch.h>

using llvm::ArrayRef;
using llvm::StringRef;

namespace seamscan {
namespace {

using Parts = llvm::SmallVector<StringRef, 8>;

Parts partsOf(StringRef Text, StringRef Separators) {
  Parts Found;
  while (!Text.empty()) {
    StringRef Part = Text.substr(0, Text.find_first_of(Separators));
    if (!Part.empty() && Part != ".")
      Found.push_back(Part);
    Text = Text.substr(Part.size() + 1);
  }
  return Found;
}

bool matches(StringRef Glob, StringRef Name) {
  return Glob == Name ||
         (Glob.find_first_of("*?[") != StringRef::npos &&
          fnmatch(Glob.str().c_str(), Name.str().c_str(), 0) == 0);
}

/// Whether Globs match the first few of Names.
bool matchesStart(ArrayRef<StringRef> Globs, ArrayRef<StringRef> Names) {
  if (Globs.empty())
    return true;
  if (Names.empty())
    return false;
  if (Globs.front() == "**")
    return matchesStart(Globs.drop_front(), Names) ||
           matchesStart(Globs, Names.drop_front());
  return matches(Globs.front(), Names.front()) &&
         matchesStart(Globs.drop_front(), Names.drop_front());
}

template <typename Enum>
std::string_view pick(Enum Value,
                      std::initializer_list<std::string_view> Names) {
  return Names.begin()[static_cast<size_t>(Value)];
}

} // namespace

bool coversPath(std::string_view Glob, std::string_view Path) {
  Parts Globs = partsOf(Glob, "/\\");
  // `*.cu` means every folder's, but `core` means the root's alone: a scope
  // that is too wide aborts seams of which the user said nothing.
  if (Globs.size() == 1 && Glob.starts_with('*'))
    Globs.insert(Globs.begin(), "**");
  return matchesStart(Globs, partsOf(Path, "/"));
}

bool coversFunction(std::string_view Name, const FunctionPlace &F) {
  StringRef Wanted = Name;
  size_t Colon = Wanted.find(':');
  if (Colon != StringRef::npos && !Wanted.substr(Colon).starts_with("::")) {
    if (!coversPath(Wanted.take_front(Colon), F.Where.Path))
      return false;
    Wanted = Wanted.substr(Colon + 1);
  }
  if (!Wanted.ends_with("operator()"))
    Wanted.consume_back("()");
  Parts Globs = partsOf(Wanted, ".:");
  if (Globs.empty())
    return false;
  Globs.insert(Globs.begin(), "**");
  return matchesStart(Globs, partsOf(F.Name, ".:"));
}

bool covers(const Statement &S, const FunctionPlace &F) {
  auto InPath = [&](const auto &P) {
    return coversPath(P.Value, F.Where.Path);
  };
  auto IsNamed = [&](const auto &N) { return coversFunction(N.Value, F); };
  return (S.Paths.empty() || llvm::any_of(S.Paths, InPath)) &&
         (S.Functions.empty() || llvm::any_of(S.Functions, IsNamed));
}

std::string_view spelling(Intent I) {
  return pick(I, {"optional", "unconditional", "no", "undecided"});
}

std::string_view spelling(Deployment D) {
  return pick(D, {"cpu-only", "vendor-parity", "non-nvidia", "nvidia-optional",
                  "nvidia"});
}

std::string_view spelling(Obligation O) {
  return pick(
      O, {"runtime-compilation", "compiled-dependencies", "writable-cache"});
}

std::string_view spelling(CallSize C) {
  return pick(C, {"small", "infrequent", "large"});
}

std::string_view spelling(Metric M) {
  return pick(M, {"latency", "throughput", "memory"});
}

std::optional<Intent> intentNamed(std::string_view Word) {
  for (Intent I :
       {Intent::Optional, Intent::Unconditional, Intent::No, Intent::Undecided})
    if (StringRef(Word).equals_insensitive(spelling(I)))
      return I;
  return std::nullopt;
}

} // namespace seamscan
