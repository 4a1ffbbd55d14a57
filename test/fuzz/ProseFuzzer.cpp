// Reads any bytes as a document.

#include "gates/prose/Prose.h"
#include "lib/config/TextFile.h"
#include "test/fuzz/Fuzzer.h"

void seamscan::fuzz(std::string_view Bytes) {
  if (auto Text = llvm::expectedToOptional(decodeText(Bytes)))
    for (const gates::prose::Reading &Found :
         gates::prose::read(*Text, Bytes.size() % 2 ? "a.md" : "a.rst"))
      require(Found.Where.Line > 0 && isUtf8(Found.Sentence),
              "a sentence cannot be quoted");
}
