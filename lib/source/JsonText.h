// JSON that comes from outside the program.

#pragma once

#include "llvm/Support/JSON.h"

namespace seamscan {

/// As llvm::json::parse, which recurses, but refuses deep nesting beforehand.
inline llvm::Expected<llvm::json::Value> parseJsonText(llvm::StringRef Text) {
  constexpr int Deepest = 256;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    char C = Text[I];
    if (C == '\\')
      ++I;
    else if (C == '"')
      InString = !InString;
    else if (!InString)
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
    if (Depth > Deepest)
      return llvm::createStringError("it is nested too deeply");
  }
  return llvm::json::parse(Text);
}

} // namespace seamscan
