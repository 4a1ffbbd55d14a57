#include "gates/Grounds.h"

#include "lib/config/TextFile.h"
#include "lib/files/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace seamscan::gates {
namespace {

/// Policies stand near the top of a tree, in files that a person wrote.
constexpr size_t MaxDocuments = 300;
constexpr uint64_t MaxDocumentBytes = 256 << 10;

bool isDocument(StringRef Path) {
  std::string Lower = llvm::sys::path::filename(Path).lower();
  StringRef Name = Lower, Extension = llvm::sys::path::extension(Name);
  for (StringRef Other :
       {"change", "history", "news", "release", "licen", "copying",
        "requirements", "constraints.txt", "cmake"})
    if (Name.starts_with(Other) &&
        (Other != "requirements" || Extension == ".txt"))
      return false;
  if (Extension == ".md" || Extension == ".markdown" || Extension == ".rst")
    return true;
  return (Extension.empty() || Extension == ".txt") &&
         (Name.starts_with("readme") || Name.starts_with("contributing") ||
          Name.starts_with("install") ||
          (!Extension.empty() && Path.starts_with("doc")));
}

/// A file that a flag or the configuration names.
struct Input {
  std::string Path;
  /// The line of the configuration that names it, if one does.
  Place NamedAt;
  std::optional<bool> Representative;

  llvm::Error fault(StringRef Kind, const std::string &Cited,
                    llvm::Error Cause) const {
    return llvm::createStringError(
        (NamedAt.Path.empty() ? "" : citation(NamedAt) + ": ") +
        "cannot read " + Kind + " " + Cited + ": " +
        toString(std::move(Cause)));
  }
};

llvm::Error readContext(Grounds &Known, const Flags &Given) {
  std::vector<Input> Inputs;
  Inputs.reserve(Known.Settings.Context.size() + Given.Context.size());
  for (const auto &Entry : Known.Settings.Context)
    Inputs.push_back({files::join(Known.Root, Entry.Value), Entry.Where});
  for (const std::string &Path : Given.Context)
    Inputs.push_back({Path});

  for (const Input &In : Inputs) {
    std::string Cited = citedPath(Known.Root, In.Path);
    if (llvm::is_contained(Known.Context, Cited))
      continue;
    llvm::Expected<std::string> Text = readText(In.Path);
    if (Text && Text->starts_with("%PDF-"))
      Text = llvm::createStringError("it is a PDF; save it as plain text");
    if (!Text)
      return In.fault("the context document", Cited, Text.takeError());
    Known.Context.push_back(Cited);
    for (prose::Reading &R : prose::read(*Text, Cited))
      (R.Plain ? Known.Binding : Known.Leads).push_back(std::move(R));
  }
  return llvm::Error::success();
}

llvm::Error readProfiles(Grounds &Known, const Flags &Given) {
  std::vector<Input> Inputs;
  Inputs.reserve(Given.Profiles.size());
  for (const std::string &Path : Given.Profiles)
    Inputs.push_back({Path});
  if (Inputs.empty())
    for (const ProfileEntry &Entry : Known.Settings.Profiles)
      Inputs.push_back({files::join(Known.Root, Entry.Path.Value),
                        Entry.Path.Where, Entry.Representative});
  if (Inputs.empty() && Given.Representative)
    Known.Warnings.push_back(
        {{}, "--representative has no effect without a profile"});

  for (const Input &In : Inputs) {
    std::string Cited = citedPath(Known.Root, In.Path);
    llvm::Expected<std::string> Bytes = readBytes(In.Path);
    if (!Bytes)
      return In.fault("the profile", Cited, Bytes.takeError());
    llvm::Expected<Profile> Read = parseProfile(*Bytes);
    if (!Read)
      return In.fault("the profile", Cited, Read.takeError());
    Read->Path = Cited;
    Read->Representative = Given.Representative ||
                           In.Representative.value_or(Read->Representative);
    Known.Profiles.push_back(std::move(*Read));
  }
  return llvm::Error::success();
}

/// A file that was only found may be a pipe, a link out of the tree, or huge.
std::optional<std::string> readFound(const std::string &Path) {
  llvm::sys::fs::file_status Status;
  if (llvm::sys::fs::status(Path, Status, /*follow=*/false) ||
      !llvm::sys::fs::is_regular_file(Status) ||
      Status.getSize() > MaxDocumentBytes)
    return std::nullopt;
  return llvm::expectedToOptional(readText(Path));
}

} // namespace

void findLeads(Grounds &Known) {
  std::vector<StringRef> Documents;
  for (const std::string &Path : Known.Files)
    if (isDocument(Path) && !llvm::is_contained(Known.Context, Path))
      Documents.push_back(Path);
  llvm::sort(Documents, [](StringRef A, StringRef B) {
    return std::pair(A.count('/'), A) < std::pair(B.count('/'), B);
  });
  Documents.resize(std::min(Documents.size(), MaxDocuments));

  std::vector<prose::Reading> Doubtful = std::exchange(Known.Leads, {});
  for (StringRef Path : Documents)
    if (auto Text = readFound(files::join(Known.Root, Path))) {
      Known.Found.push_back(Path.str());
      for (prose::Reading &R : prose::read(*Text, Path.str()))
        (R.Plain ? Known.Leads : Doubtful).push_back(std::move(R));
    }
  llvm::append_range(Known.Leads, Doubtful);
}

llvm::Expected<std::shared_ptr<const Grounds>>
readGrounds(const std::string &Root, const Config &Settings, const Flags &Given,
            std::span<const std::string> Files) {
  llvm::SmallString<256> Real;
  auto Known = std::make_shared<Grounds>(Grounds{
      .Root = llvm::sys::fs::real_path(Root, Real) ? Root : Real.str().str(),
      .Files = {Files.begin(), Files.end()},
      .Settings = Settings,
      .Answer = Given.Answer});
  llvm::sort(Known->Files);

  if (llvm::Error Fault = readContext(*Known, Given))
    return Fault;
  if (llvm::Error Fault = readProfiles(*Known, Given))
    return Fault;
  // Leads stand beside the question, which an answer makes needless.
  if (!Given.Answer)
    findLeads(*Known);
  for (const std::string &Path : Known->Files)
    if (manifest::isManifest(Path))
      if (auto Text = readFound(files::join(Known->Root, Path)))
        Known->Manifests.push_back(manifest::parse(*Text, Path));
  return Known;
}

} // namespace seamscan::gates
