#include "matchers/build/Search.h"

#include "matchers/clang/Toolchain.h"
#include "matchers/fallback/Lexer.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

#include <set>

namespace seamscan::build {
namespace {

/// A preamble pays only when many files share it. So it holds the commonly used
/// headers of a library, whichever of them a file names.
struct Bundle {
  std::string_view Prefix;
  /// Separated by spaces.
  llvm::StringLiteral Names;
};

constexpr llvm::StringLiteral StandardHeaders =
    "algorithm array atomic cassert chrono cmath cstdint cstdio cstdlib "
    "cstring deque fstream functional iomanip iostream limits list map "
    "memory mutex numeric queue set sstream string unordered_map "
    "unordered_set vector";

constexpr Bundle LibraryBundles[] = {
    {"Eigen/", "Eigen/Dense Eigen/Sparse"},
    {"ATen/", "ATen/ATen.h"},
    {"torch/", "torch/types.h"},
    {"opencv2/", "opencv2/core.hpp"},
    {"thrust/", "thrust/device_vector.h thrust/host_vector.h"}};

/// Whether a header outside the checkout brings in much of the C++ library.
bool isLargeHeader(llvm::StringRef Name) {
  if (Name.contains('.'))
    return Name.ends_with(".hpp") || Name == "bits/stdc++.h";
  return !fallback::isOneOf(Name, {"cassert", "cctype", "cerrno", "cfloat",
                                   "climits", "cstdarg", "cstddef", "cstdint",
                                   "cstdio", "cstdlib", "cstring", "ctime",
                                   "limits", "new", "type_traits", "utility"});
}

void addOnce(std::vector<std::string> &List, const std::string &Item) {
  if (!llvm::is_contained(List, Item))
    List.push_back(Item);
}

void addEach(std::vector<std::string> &Arguments, const char *Flag,
             const std::vector<std::string> &Values) {
  for (const std::string &Value : Values)
    llvm::append_values(Arguments, Flag, Value);
}

} // namespace

struct Search::Needs {
  Command Flags;
  std::set<const Bundle *> Libraries;
  std::set<std::string> Missing;
  bool HasLargeHeader = false;
};

Search::Search(Headers &Files, const Command &Given)
    : Files(Files), Quoted(Given.Quoted), Angled(Given.Angled) {
  llvm::append_range(Angled, Given.System);
}

Search::Step Search::find(const Include &Written, const std::string &From) {
  const std::string &Name = Written.Name;
  Step Found{Written};
  std::string Beside =
      llvm::sys::path::is_absolute(Name)
          ? Name
          : llvm::sys::path::parent_path(From).str() + "/" + Name;
  if (!Written.IsAngled && Files.exists(Beside)) {
    Found.Path = resolvePath(Beside, "/");
    return Found;
  }
  if (!Written.IsAngled)
    Found.Folder = Files.firstWith(Quoted, Name);
  if (Found.Folder.empty())
    Found.Folder = Files.firstWith(Angled, Name);
  if (Found.Folder.empty() && !ast::hasStandIn(Name)) {
    Found.Folder = infer(Written, From);
    Found.IsInferred = !llvm::is_contained(Files.systemFolders(), Found.Folder);
  }
  if (!Found.Folder.empty()) {
    llvm::SmallString<256> Path(Found.Folder + "/" + Name);
    llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    Found.Path = Path.str();
  }
  return Found;
}

std::string Search::infer(const Include &Written, const std::string &From) {
  llvm::StringRef Name = Written.Name;
  std::string System = Files.firstWith(Files.systemFolders(), Written.Name);
  // `<math.h>` and `<sys/time.h>` are the system's, even if the project has
  // such a file; `"error.h"` and an installed `<project/a.h>` are not.
  bool MayBeOwn =
      !Written.IsAngled || (Name.contains('/') && !Name.starts_with("sys/"));
  if (!System.empty() && !MayBeOwn)
    return System;
  if (std::string Own = Files.nearestOwnWith(Written.Name, From); !Own.empty())
    return Own;
  if (!System.empty())
    return System;
  if (std::string Vendored = Files.nearestOtherWith(Written.Name, From);
      !Vendored.empty())
    return Vendored;
  for (const std::string &Folder : Files.systemFolders())
    if (System.empty())
      System = Files.firstWith({Folder + "/eigen3", Folder + "/opencv4"},
                               Written.Name);
  return System;
}

const std::vector<Search::Step> &Search::stepsFrom(const std::string &Path) {
  auto [At, IsNew] = Steps.try_emplace(Path);
  if (IsNew)
    for (const Include &Written : Files.glance(Path).Includes)
      At->second.push_back(find(Written, Path));
  return At->second;
}

bool Search::note(const Step &S, Needs &Into) {
  const std::string &Name = S.Written.Name;
  if (S.Path.empty()) {
    if (!ast::hasStandIn(Name))
      Into.Missing.insert(Name);
    return false;
  }
  Command &Flags = Into.Flags;
  const Bundle *Library = llvm::find_if(LibraryBundles, [&](const Bundle &B) {
    return Name.starts_with(B.Prefix);
  });
  if (Library != std::end(LibraryBundles) && !S.Folder.empty() &&
      !Files.isOwn(S.Path)) {
    Into.Libraries.insert(Library);
    Into.HasLargeHeader = true;
    // A preamble is made with the system's folders alone.
    if (!llvm::is_contained(Files.systemFolders(), S.Folder))
      addOnce(Flags.System, S.Folder);
    std::erase(Flags.Angled, S.Folder);
    return false;
  }
  bool IsInside = Files.isInCheckout(S.Path);
  if (S.IsInferred)
    addOnce(!IsInside            ? Flags.System
            : S.Written.IsAngled ? Flags.Angled
                                 : Flags.Quoted,
            S.Folder);
  Into.HasLargeHeader |= !IsInside && isLargeHeader(Name);
  // A build folder may lie outside the checkout, and hold generated headers.
  return IsInside || S.Folder.empty();
}

matchers::CxxFlags Search::complete(const std::string &Path, ir::Language Lang,
                                    Command Given) {
  Needs Found{std::move(Given)};
  Command &Flags = Found.Flags;
  std::vector<Step> Forced;
  Forced.reserve(Flags.Forced.size());
  for (const std::string &Name : Flags.Forced)
    Forced.push_back(find({Name}, Path));
  llvm::SetVector<const std::vector<Step> *> Reached;
  Reached.insert(&Forced);
  Reached.insert(&stepsFrom(Path));
  bool HasCxx20 = Files.glance(Path).HasCxx20;
  for (size_t I = 0; I < Reached.size(); ++I)
    for (const Step &S : *Reached[I])
      if (note(S, Found) && Reached.insert(&stepsFrom(S.Path)))
        HasCxx20 |= Files.glance(S.Path).HasCxx20;

  matchers::CxxFlags Result{
      .Lang = Lang, .Missing = {Found.Missing.begin(), Found.Missing.end()}};
  if (!ast::isStandardOf(Flags.Standard, Lang))
    Flags.Standard = Lang == ir::Language::C ? "gnu17"
                     : HasCxx20              ? "gnu++20"
                                             : "gnu++17";
  Result.Arguments.push_back("-std=" + Flags.Standard);
  llvm::append_range(Result.Arguments, Flags.Switches);
  if (!Flags.Toolkit.empty())
    Result.Arguments.push_back("--cuda-path=" + Flags.Toolkit);
  addEach(Result.Arguments, "-iquote", Flags.Quoted);
  addEach(Result.Arguments, "-I", Flags.Angled);
  addEach(Result.Arguments, "-isystem", Flags.System);
  addEach(Result.Arguments, "-include", Flags.Forced);

  if (Lang == ir::Language::Cuda)
    Result.Preamble.emplace_back("cuda_runtime.h");
  if (Lang != ir::Language::C && Found.HasLargeHeader) {
    // A small project has too few files to pay for headers that it never uses.
    for (std::string &Name : splitWords(StandardHeaders))
      if (Files.mayInclude(Name))
        Result.Preamble.push_back(std::move(Name));
    for (const Bundle *Library : Found.Libraries)
      llvm::append_range(Result.Preamble, splitWords(Library->Names));
  }
  return Result;
}

} // namespace seamscan::build
