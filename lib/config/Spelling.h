// What a misspelt word was probably meant to be.

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace seamscan {

/// `; did you mean 'x'?` if one of Choices is close to Word, else nothing.
inline std::string didYouMean(llvm::StringRef Word,
                              llvm::ArrayRef<std::string_view> Choices) {
  std::string_view Nearest;
  size_t Least = Word.ltrim('-').size() / 3 + 2;
  for (llvm::StringRef Choice : Choices) {
    bool Begun = Word.ltrim('-').size() >= 3 && Choice.starts_with(Word);
    size_t Distance = Begun ? 1 : Word.edit_distance_insensitive(Choice);
    if (Distance < Least) {
      Least = Distance;
      Nearest = Choice;
    }
  }
  return Nearest.empty() ? ""
                         : "; did you mean '" + std::string(Nearest) + "'?";
}

} // namespace seamscan
