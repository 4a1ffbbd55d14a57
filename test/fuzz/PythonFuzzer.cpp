// Decodes and lowers any bytes as Python, or as a notebook if they start with a
// brace, and checks what later passes rely on.

#include "matchers/python/Python.h"

#include "llvm/Support/ConvertUTF.h"

namespace {

using namespace seamscan;

void require(bool Holds, const char *What) {
  if (!Holds)
    llvm::report_fatal_error(What);
}

/// The number of children that passes read without checking.
unsigned leastChildren(ir::Kind K) {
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

bool isUtf8(std::string_view Text) {
  const auto *Bytes = reinterpret_cast<const llvm::UTF8 *>(Text.data());
  return llvm::isLegalUTF8String(&Bytes, Bytes + Text.size());
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static const python::UserQuery Queries[] = {
      {"rule", R"((call function: (_) @f (#match? @f "a")) @seam)"}};
  static python::FrontEnd Plain = llvm::cantFail(python::FrontEnd::create());
  static python::FrontEnd Marking =
      llvm::cantFail(python::FrontEnd::create(Queries));

  std::string_view Bytes(reinterpret_cast<const char *>(Data), Size);
  std::optional<source::Source> File = llvm::expectedToOptional(
      source::decode(Bytes, Bytes.starts_with('{') ? source::Format::Notebook
                                                   : source::Format::Python));
  if (!File)
    return 0;
  require(isUtf8(File->Text), "the text is not UTF-8");
  std::optional<ir::Module> M =
      llvm::expectedToOptional((Size % 4 ? Plain : Marking).lower(*File));
  if (!M)
    return 0;
  for (ir::Node N : M->root().subtree()) {
    require(N.range().Begin <= N.range().End &&
                N.range().End <= File->Text.size(),
            "a range is outside the text");
    require(N.childCount() >= leastChildren(N.kind()), "a child is missing");
    require(isUtf8(N.name()), "a name is not UTF-8");
  }
  return 0;
}
