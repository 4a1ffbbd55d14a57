#include "matchers/python/Lowering.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

namespace seamscan::python {
namespace {

/// Between the quotes, with escapes and fields as written.
llvm::StringRef contents(llvm::StringRef Literal) {
  Literal = Literal.drop_while(llvm::isAlpha);
  bool Long = Literal.size() >= 6 && Literal[1] == Literal[0];
  size_t Quotes = std::min<size_t>(Long ? 3 : 1, Literal.size() / 2);
  return Literal.drop_front(Quotes).drop_back(Quotes);
}

} // namespace

Lowering::Draft Lowering::number(Node N) {
  if (llvm::binary_search(Program.Stubs, N.range().Begin))
    return B.add(Kind::Unknown, range(N), {}, SyntaxError);
  llvm::SmallString<32> Digits;
  for (char C : text(N))
    if (C != '_' && C != 'l' && C != 'L')
      Digits += llvm::toLower(C);
  // `0x1f`, `0o17`, `0b11` and Python 2's `017`.
  bool HasRadix = Digits.size() > 1 && Digits[0] == '0' &&
                  (Digits[1] == 'x' ||
                   Digits.find_first_of(".ej") == llvm::StringRef::npos);
  if (HasRadix) {
    // Changing the radix takes quadratic time.
    constexpr size_t MostDigits = 1024;
    llvm::APInt Value;
    if (Digits.size() > MostDigits || Digits.str().getAsInteger(0, Value))
      return B.add(Kind::Unknown, range(N), {}, "number");
    Digits.clear();
    Value.toStringUnsigned(Digits);
  }
  return B.add(Kind::Number, range(N), {}, Digits.str());
}

/// N is one string or several in a row. Whole is for a docstring.
Lowering::Draft Lowering::string(Node N, bool Whole) {
  llvm::SmallString<256> Text;
  Drafts Fields;
  auto Append = [&](Node Literal) {
    Text += contents(text(Literal));
    for (Node Part : Literal.children())
      if (V.form(Part) == Form::Interpolation)
        Fields.push_back(expression(Part.named(0)));
  };
  if (V.form(N) == Form::String)
    Append(N);
  else
    for (Node Literal : N.children())
      Append(Literal);

  size_t End = 256;
  if (!Whole && Text.size() > End && !Text.str().contains("__global__")) {
    while ((static_cast<unsigned char>(Text[End]) & 0xC0) == 0x80)
      --End; // Not inside a UTF-8 sequence.
    Text.truncate(End);
  }
  return B.add(Kind::String, range(N), Fields, Text.str());
}

} // namespace seamscan::python
