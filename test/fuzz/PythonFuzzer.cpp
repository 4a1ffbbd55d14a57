// Decodes and lowers any bytes as Python, or as a notebook if they start with a
// brace.

#include "matchers/python/Python.h"
#include "test/fuzz/Fuzzer.h"

void seamscan::fuzz(std::string_view Bytes) {
  static const python::UserQuery Queries[] = {
      {"rule", R"((call function: (_) @f (#match? @f "a")) @seam)"}};
  static python::FrontEnd Plain = llvm::cantFail(python::FrontEnd::create());
  static python::FrontEnd Marking =
      llvm::cantFail(python::FrontEnd::create(Queries));

  std::optional<source::Source> File = llvm::expectedToOptional(
      source::decode(Bytes, Bytes.starts_with('{') ? source::Format::Notebook
                                                   : source::Format::Python));
  if (!File)
    return;
  require(isUtf8(File->Text), "the text is not UTF-8");
  if (std::optional<ir::Module> M = llvm::expectedToOptional(
          (Bytes.size() % 4 ? Plain : Marking).lower(*File)))
    requireSound(*M, File->Text);
}
