// Lowers any bytes as C++, without Clang.

#include "lib/source/Source.h"
#include "matchers/fallback/Fallback.h"
#include "test/fuzz/Fuzzer.h"

void seamscan::fuzz(std::string_view Bytes) {
  auto File =
      llvm::expectedToOptional(source::decode(Bytes, source::Format::Plain));
  if (!File)
    return;
  ir::Module M{.Lang = ir::Language::Cuda};
  fallback::Code Tokens(File->Text);
  fallback::lower(Tokens, fallback::outline(Tokens, {0, Tokens.size()}), {}, {},
                  M);
  requireSound(M, File->Text);
}
