#include "measure/run/Scratch.h"

#include "measure/run/Payload.h"

#include <algorithm>

namespace seamscan::measure {

Result<Scratch> Scratch::create(const Supervisor &Children) {
  Result<TemporaryFolder> Folder = TemporaryFolder::create();
  if (!Folder)
    return Folder.error();
  for (const PayloadFile &File : payload())
    if (Failure Failed = writeFile(concat(Folder->path(), "/", File.Path),
                                   {File.Begin, File.End}))
      return *Failed;
  return Scratch(std::move(*Folder), Children);
}

std::string Scratch::newFolder(const std::string &Purpose) {
  std::string Path = path(concat(Purpose, "-", ++Folders));
  // Whatever writes into it next reports a folder that could not be made.
  makeFolders(Path);
  return Path;
}

Failure Scratch::runTool(const std::string &What, Command Tool,
                         const std::function<void(double)> &Tick) const {
  Tool.OutputFile = Tool.ErrorFile = path("tool.log");
  Exit End = Children.run(Tool, Tick);
  if (End.succeeded())
    return std::nullopt;
  std::string Words =
      End.How == Ending::Interrupted ? "" : lastWords(Tool.ErrorFile);
  return Error{
      concat(What, ": ", Words.empty() ? "it " + End.describe() : Words)};
}

std::string Scratch::lastWords(const std::string &Log) const {
  constexpr ptrdiff_t MostLines = 3;
  constexpr size_t MostBytes = 600;
  Result<std::string> Text = readFile(Log);
  Strings Lines = split(Text ? *Text : "", "\r\n");
  // A build goes on talking after the error that matters.
  auto First = std::find_if(Lines.begin(), Lines.end(), [](auto &Line) {
    return contains(Line, ": error");
  });
  if (First == Lines.end())
    First -= std::min(MostLines, std::ssize(Lines));
  Strings Kept;
  for (; First != Lines.end() && std::ssize(Kept) < MostLines; ++First)
    Kept.push_back(join(split(*First, " \t"), " ").substr(0, MostBytes));
  return replaceAll(join(Kept, " / "), Folder.path(), "SCRATCH");
}

} // namespace seamscan::measure
