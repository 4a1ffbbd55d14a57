#include "lib/config/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace seamscan {

std::string grouped(size_t Count) {
  std::string Digits = std::to_string(Count);
  for (size_t At = Digits.size(); At > 3; At -= 3)
    Digits.insert(At - 3, ",");
  return Digits;
}

std::string counted(size_t Count, std::string_view Noun) {
  return grouped(Count) + " " + std::string(Noun) + (Count == 1 ? "" : "s");
}

std::string shellWord(std::string_view Path) {
  std::string Word = (Path.starts_with('-') ? "./" : "") + std::string(Path);
  auto IsPlain = [](char C) {
    return llvm::isAlnum(C) || llvm::StringRef("+,-./:=@_").contains(C);
  };
  if (!Word.empty() && llvm::all_of(Word, IsPlain))
    return Word;
  return "'" + llvm::join(llvm::split(Word, '\''), "'\\''") + "'";
}

} // namespace seamscan
