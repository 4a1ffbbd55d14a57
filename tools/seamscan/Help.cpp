#include "tools/seamscan/Help.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

namespace seamscan::cli {
namespace {

std::string printedHelp(const std::vector<std::string> &Words) {
  llvm::SmallString<128> File;
  if (llvm::sys::fs::createTemporaryFile("seamscan-help", "txt", File))
    return "";
  llvm::FileRemover Remover(File);
  std::vector<llvm::StringRef> Call{"seamscan"};
  llvm::append_range(Call, Words);
  Call.emplace_back("--help");
  // An empty name is the null device.
  llvm::sys::ExecuteAndWait("/proc/self/exe", Call, std::nullopt,
                            {llvm::StringRef(), File.str(), llvm::StringRef()});
  auto Text = llvm::MemoryBuffer::getFile(File);
  return Text ? (*Text)->getBuffer().str() : "";
}

/// `-o,--output FILE    Write here`
HelpEntry flagEntry(llvm::StringRef Line) {
  auto [Form, Text] = Line.split("  ");
  auto [Names, Value] = Form.split(' ');
  HelpEntry Flag{{}, Value.str(), Text.trim().str()};
  for (llvm::StringRef Name : llvm::split(Names, ','))
    Flag.Names.push_back(Name.str());
  return Flag;
}

} // namespace

HelpPage helpFor(const std::vector<std::string> &Words) {
  HelpPage Page;
  std::string Text = printedHelp(Words);
  bool AmongCommands = false;
  for (llvm::StringRef Line : llvm::split(Text, '\n')) {
    if (Line.consume_front("Usage: ")) {
      Page.Usage = Line.trim();
    } else if (!Line.consume_front("  ")) {
      AmongCommands = Line == "Commands:";
    } else if (AmongCommands) {
      auto [Name, Summary] = Line.split(' ');
      Page.Commands.push_back({{Name.str()}, "", Summary.trim().str()});
    } else if (Line.starts_with('-')) {
      Page.Flags.push_back(flagEntry(Line));
    } else if (!Page.Flags.empty()) {
      // A long flag has its text on the next line.
      Page.Flags.back().Text += Line.trim();
    }
  }
  return Page;
}

} // namespace seamscan::cli
