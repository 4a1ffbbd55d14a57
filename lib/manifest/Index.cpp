#include "lib/manifest/Manifest.h"

#include "lib/config/Yaml.h"
#include "lib/ir/Embedded.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace seamscan::manifest {

std::span<const EmbeddedFile> baselineFiles();

namespace {

using Manifests = std::vector<const Manifest *>;

/// What one library offers, from baselines.yaml.
struct Offer {
  bool ForCMake = false;
  std::vector<std::string> Names;
  std::array<std::string, PatternCount> Routines;
};

const std::vector<Offer> &offers() {
  static const std::vector<Offer> Table = [] {
    std::vector<Offer> Read;
    const EmbeddedFile &File = baselineFiles()[0];
    yaml::Value Root =
        llvm::cantFail(yaml::parse(File.Text, std::string(File.Name)));
    for (const char *Kind : {"python", "cmake"})
      for (const yaml::Value &Entry : Root.find(Kind)->Items) {
        Offer &O = Read.emplace_back(Offer{Kind == std::string_view("cmake")});
        for (const yaml::Value &Name : Entry.find("names")->Items)
          O.Names.push_back(Name.Text);
        for (const yaml::Value &Routine : Entry.find("offers")->Items)
          O.Routines[static_cast<size_t>(patternNamed(Routine.Key).value())] =
              Routine.Text;
      }
    return Read;
  }();
  return Table;
}

/// A name that ends in `*` also stands for builds such as `cupy-cuda12x`.
bool isNamed(const Dependency &D, llvm::StringRef Name) {
  return Name.consume_back("*") ? D.Name.starts_with(Name) : D.Name == Name;
}

/// Where O's library is declared, as a requirement if it is one anywhere.
const Dependency *declared(const Offer &O, const Manifests &Above) {
  const Dependency *Found = nullptr;
  for (const Manifest *M : Above)
    for (const Dependency &D : M->Needs)
      if ((!Found || (Found->Optional && !D.Optional)) &&
          O.ForCMake == M->IsCMake &&
          llvm::any_of(O.Names, [&](const auto &N) { return isNamed(D, N); }))
        Found = &D;
  return Found;
}

void addBaselines(Seam &S, const Manifests &Above) {
  for (const Offer &O : offers()) {
    auto Fits = llvm::find_if(S.Patterns, [&](Pattern P) {
      return !O.Routines[static_cast<size_t>(P)].empty();
    });
    if (Fits == S.Patterns.end())
      continue;
    if (const Dependency *D = declared(O, Above))
      S.Baselines.push_back(
          {D->Where, std::string(D->Optional ? "the optional" : "the") +
                         " dependency `" + D->Name + "` offers " +
                         O.Routines[static_cast<size_t>(*Fits)]});
  }
}

Claim packaging(const Manifests &Above) {
  Claim C{.Known = Label::Observed};
  auto First = [&](std::optional<Evidence> Manifest::*Member) {
    auto At = llvm::find_if(
        Above, [&](const Manifest *M) { return (M->*Member).has_value(); });
    if (At == Above.end())
      return static_cast<const Manifest *>(nullptr);
    C.From.push_back(*((*At)->*Member));
    return *At;
  };
  const Manifest *Package = First(&Manifest::Package);
  const Manifest *Compiled = First(&Manifest::Compiled);
  const Manifest *Cuda = First(&Manifest::Cuda);
  if (!Package) {
    for (const Manifest *M : Above)
      if (!M->IsCMake && !M->Needs.empty())
        return {"Python application",
                Label::Hypothesis,
                {{{M->Path}, "lists dependencies, and declares no package"}}};
    return {};
  }

  if (Package->IsCMake) {
    C.Value = "CMake project";
  } else if (Compiled || Cuda) {
    C.Value = "Python package with extensions";
  } else {
    // That no manifest mentions an extension does not show that none is built.
    C.Value = "pure-Python package";
    C.Known = Label::Hypothesis;
  }
  if (Cuda)
    C.Value += Cuda->CudaIsOptional ? ", CUDA optional" : ", CUDA required";
  return C;
}

} // namespace

Index::Index(std::span<const Manifest> Manifests) {
  for (const Manifest &M : Manifests) {
    llvm::StringRef Folder = path::parent_path(M.Path);
    if (!M.IsCMake && path::filename(Folder) == "requirements")
      Folder = path::parent_path(Folder);
    ByFolder.emplace(Folder, &M);
  }
}

/// Nearest first. A Python package declares all that it needs, but a CMake
/// project inherits from those around it.
std::vector<const Manifest *> Index::above(std::string_view Path,
                                           bool CMake) const {
  Manifests Found;
  llvm::StringRef Folder = Path;
  bool Complete = false;
  while (!Folder.empty() && !Complete) {
    Folder = path::parent_path(Folder);
    for (auto [Key, M] : llvm::make_range(ByFolder.equal_range(Folder)))
      if (M->IsCMake == CMake) {
        Found.push_back(M);
        Complete |= !CMake && M->Package;
      }
  }
  return Found;
}

std::vector<Evidence> Index::describe(Seam &S) const {
  bool Native = S.Lang != ir::Language::Python;
  Manifests Above = above(S.Where.Path, Native);
  if (Native && Above.empty()) {
    Above = above(S.Where.Path, /*CMake=*/false);
    if (llvm::none_of(Above, [](auto *M) { return M->Compiled || M->Cuda; }))
      return {};
  } else {
    addBaselines(S, Above);
  }
  if (Claim Declared = packaging(Above); Declared.Known != Label::Unknown)
    S.Terms[Field::Packaging] = std::move(Declared);

  std::vector<Evidence> Faults;
  for (const Manifest *M : Above)
    if (M->Fault)
      Faults.push_back(
          {M->Fault->Where, "this manifest was not read: " + M->Fault->Text});
  return Faults;
}

} // namespace seamscan::manifest
