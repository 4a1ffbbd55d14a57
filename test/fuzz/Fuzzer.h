// What the fuzzers share. Each defines `fuzz`, and tools/sanitize runs them.

#pragma once

#include "lib/ir/Module.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/ErrorHandling.h"

namespace seamscan {

void fuzz(std::string_view Bytes);

inline void require(bool Holds, const char *What) {
  if (!Holds)
    llvm::report_fatal_error(What);
}

inline bool isUtf8(std::string_view Text) {
  const auto *Bytes = reinterpret_cast<const llvm::UTF8 *>(Text.data());
  return llvm::isLegalUTF8String(&Bytes, Bytes + Text.size());
}

/// The number of children that passes read without checking.
inline unsigned leastChildren(ir::Kind K) {
  using enum ir::Kind;
  if (K == Function)
    return 4;
  if (K == Class || K == If || K == ForEach || K == Slice || K == Conditional)
    return 3;
  if (K == Declare || K == While || K == With || K == Assign || K == Index ||
      K == Binary)
    return 2;
  return K == Attribute || K == Call || K == Keyword || K == Star ||
         K == Unary || K == Return || K == Import || K == Comprehension;
}

/// What later passes rely on in a module that was lowered from Text.
inline void requireSound(const ir::Module &M, std::string_view Text) {
  for (ir::Node N : M.root().subtree()) {
    require(N.range().Begin <= N.range().End && N.range().End <= Text.size(),
            "a range is outside the text");
    require(N.childCount() >= leastChildren(N.kind()), "a child is missing");
    require(isUtf8(N.name()), "a name is not UTF-8");
  }
}

} // namespace seamscan
