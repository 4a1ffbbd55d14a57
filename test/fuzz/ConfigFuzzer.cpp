// Reads any bytes as each of the files that describe a project.

#include "lib/config/Config.h"
#include "lib/config/TextFile.h"
#include "lib/files/Ignore.h"
#include "lib/manifest/Manifest.h"
#include "test/fuzz/Fuzzer.h"

void seamscan::fuzz(std::string_view Bytes) {
  files::IgnoreRules Rules;
  Rules.addFile("", Bytes);
  Rules.addExclusion(Bytes);
  Rules.matches("src/a/b.py", /*IsFolder=*/false);
  Rules.matches("build", /*IsFolder=*/true);

  auto Text = llvm::expectedToOptional(decodeText(Bytes));
  if (!Text)
    return;
  require(isUtf8(*Text), "the text is not UTF-8");
  llvm::consumeError(parseConfig(*Text, ".seamscan.yaml").takeError());
  for (const char *Name :
       {"pyproject.toml", "setup.cfg", "setup.py", "requirements.txt",
        "environment.yml", "CMakeLists.txt"})
    manifest::parse(*Text, Name);
}
