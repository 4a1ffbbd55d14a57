// Folded stacks: one `outer;inner COUNT` on each line.

#include "gates/profile/Profile.h"

#include "lib/config/Quantity.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using llvm::StringRef;

namespace seamscan::gates {
namespace {

///   step (sim/run.py:41)       py-spy
///   py::step:/app/sim/run.py   perf, with Python's trampolines
///   sim::Grid::step_[j]        perf
Frame frameOf(StringRef Text) {
  if (Text.consume_front("py::")) {
    auto [Name, File] = Text.split(':');
    return {Name.str(), File.str()};
  }
  auto [Name, Place] = Text.split(" (");
  if (Place.consume_back(")")) {
    uint32_t Line = 0;
    auto [File, Number] = Place.rsplit(':');
    if (!Number.getAsInteger(10, Line))
      return {Name.str(), File.str(), Line};
    if (Place.ends_with(".py"))
      return {Name.str(), Place.str()};
    if (Place.contains(".so"))
      return {Name.str()};
  }
  if (Text.size() > 4 && Text.take_back(4).starts_with("_["))
    Text = Text.drop_back(4);
  return {Text.str()};
}

} // namespace

llvm::Expected<Profile> parseFolded(std::string_view Text) {
  Profile Read{.Format = ProfileFormat::Folded};
  llvm::StringMap<uint32_t> Indices;
  size_t Number = 0;
  for (StringRef Whole : llvm::split(Text, '\n')) {
    ++Number;
    StringRef Line = Whole.trim();
    if (Line.empty() || Line.starts_with('#'))
      continue;
    // py-spy writes a bare count for samples that were in no frame.
    size_t Gap = Line.find_last_of(" \t");
    std::optional<double> Count = parseNumber(Line.substr(Gap + 1));
    if (!Count && Read.Stacks.empty())
      return llvm::createStringError(
          "its format is unknown: it is not cProfile's output, speedscope JSON "
          "or a stage table, and line " +
          std::to_string(Number) + " is not a folded stack (`outer;inner 12`)");
    if (!Count)
      return llvm::createStringError(
          "line " + std::to_string(Number) + " has no count of samples" +
          (Whole.end() == Text.data() + Text.size() ? "; the file is truncated"
                                                    : ""));

    Stack &S = Read.Stacks.emplace_back(Stack{.Weight = *Count});
    Read.Total += *Count;
    if (Gap == StringRef::npos)
      continue;
    for (StringRef Name : llvm::split(Line.take_front(Gap), ';')) {
      auto [At, IsNew] = Indices.try_emplace(Name.trim(), Read.Frames.size());
      if (IsNew)
        Read.Frames.push_back(frameOf(Name.trim()));
      S.Frames.push_back(At->second);
    }
  }
  return Read;
}

} // namespace seamscan::gates
