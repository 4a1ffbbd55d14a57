#include "patterns/Pages.h"

#include "lib/ir/Embedded.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace seamscan {

std::span<const EmbeddedFile> pageFiles();

namespace {

std::string paragraphAfter(llvm::StringRef Page, llvm::StringRef Mark) {
  std::string Paragraph(Page.split(Mark).second.split("\n\n").first.trim());
  llvm::replace(Paragraph, '\n', ' ');
  return Paragraph;
}

} // namespace

std::string_view patternPage(Pattern P) {
  for (const EmbeddedFile &File : pageFiles())
    if (File.Name == std::string(spelling(P)) + ".md")
      return File.Text;
  return {};
}

std::string patternSummary(Pattern P) {
  return paragraphAfter(patternPage(P), "\n\n");
}

std::string whatSettles(Pattern P) {
  return paragraphAfter(patternPage(P), "## What settles it\n\n");
}

} // namespace seamscan
