#include "measure/planfile/Bundle.h"

#include "measure/base/Files.h"

#include <algorithm>

namespace seamscan::measure {
namespace {

/// A name that needs no quotes in YAML, and no escapes inside them.
std::string plainName(std::string Name) {
  for (char &Letter : Name)
    if (!std::isalnum(static_cast<unsigned char>(Letter)) && Letter != '.')
      Letter = '-';
  return Name;
}

Failure fill(const Plan &P, const Tree &Now, const std::string &Backend,
             const std::string &Folder) {
  // From the end, so that a new name moves no mention that is yet to come.
  std::vector<FileMention> Mentions = P.Mentions;
  std::sort(Mentions.begin(), Mentions.end(),
            [](auto &A, auto &B) { return A.Offset > B.Offset; });
  std::string Text = P.Text;
  std::map<std::string, std::string> Packed{{P.Root, "tree"}};
  for (size_t I = 0; I < Mentions.size(); ++I) {
    const FileMention &Mention = Mentions[I];
    // Two aliases of one anchor share their text.
    if (I && Mentions[I - 1].Offset == Mention.Offset)
      continue;
    std::string Name = "files/" + plainName(nameOf(Mention.Resolved));
    if (exists(Folder + "/" + Name))
      Name = concat("files/", I, "-", nameOf(Name));
    auto [Entry, IsNew] = Packed.emplace(Mention.Resolved, Name);
    if (Failure Failed =
            IsNew ? copyFile(Mention.Resolved, Folder + "/" + Name) : Failure())
      return Failed;
    size_t At = Text.find(Mention.Written, Mention.Offset);
    if (At == std::string::npos || At > Text.find('\n', Mention.Offset))
      return Error{
          concat("cannot rename `", Mention.Written,
                 "` in the bundled plan: write it on one line, without "
                 "escapes, in UTF-8")};
    Text.replace(At, Mention.Written.size(), Entry->second);
  }
  Failure Failed = writeFile(Folder + "/plan.yaml", Text);
  Failed = Failed ? Failed : Now.copyTo(Folder + "/tree");
  if (!Failed && !Backend.empty())
    Failed = copyFile(Backend, Folder + "/seamscan-measure");
  return Failed ? Failed
                : writeFile(Folder + "/" + BundleFileName,
                            "In this folder, on the GPU host:\n\n"
                            "  ./seamscan-measure doctor\n"
                            "  ./seamscan-measure measure plan.yaml --check\n"
                            "  ./seamscan-measure measure plan.yaml "
                            "--authorize 'YOUR WORDS'\n");
}

} // namespace

std::string bundleFolderOf(const std::string &PlanFile) {
  bool IsYaml = PlanFile.ends_with(".yaml") || PlanFile.ends_with(".yml");
  return PlanFile.substr(0, IsYaml ? PlanFile.rfind('.') : PlanFile.size()) +
         ".bundle";
}

Failure writeBundle(const Plan &P, const Tree &Now, const std::string &Backend,
                    const std::string &Folder) {
  if (exists(Folder))
    return Error{Folder + " exists; remove it, or move it away if it holds a "
                          "report"};
  Failure Failed = fill(P, Now, Backend, Folder);
  if (Failed)
    removeAll(Folder);
  return Failed;
}

} // namespace seamscan::measure
