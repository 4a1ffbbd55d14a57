#include "matchers/clang/Toolchain.h"

#include "matchers/clang/Invocation.h"

#include "clang/Basic/LangStandard.h"
#include "clang/Basic/Version.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>

namespace seamscan::ast {

std::string resourceFolder() {
  std::vector<std::string> Libraries;
  Dl_info Loaded{};
  llvm::SmallString<128> Real;
  if (dladdr(reinterpret_cast<void *>(&clang::getClangFullVersion), &Loaded) &&
      !llvm::sys::fs::real_path(Loaded.dli_fname, Real))
    Libraries.emplace_back(llvm::sys::path::parent_path(Real));
  Libraries.emplace_back(SEAMSCAN_LLVM_LIBRARY_DIR);
  std::string Folder;
  for (const std::string &Library : Libraries) {
    Folder = Library + "/clang/" CLANG_VERSION_MAJOR_STRING;
    if (llvm::sys::fs::exists(Folder + "/include/stddef.h"))
      break;
  }
  return Folder;
}

std::vector<std::string> systemIncludeFolders() {
  std::vector<std::string> Folders;
  if (auto Plain = makeInvocation({}, "/plain.cpp", Disk()))
    for (const auto &Entry : Plain->getHeaderSearchOpts().UserEntries)
      if (llvm::SmallString<128> Real;
          !llvm::sys::fs::real_path(Entry.Path, Real))
        Folders.emplace_back(Real);
  return Folders;
}

bool isStandardOf(std::string_view Name, ir::Language Lang) {
  const auto *Standard = clang::LangStandard::getLangStandardForName(Name);
  return Standard && Standard->getLanguage() == (Lang == ir::Language::C
                                                     ? clang::Language::C
                                                     : clang::Language::CXX);
}

std::span<const std::string_view> runtimeHeaders() {
  static constexpr std::string_view Names[] = {
      "builtin_types.h",     "cuda.h",
      "cuda_profiler_api.h", "cuda_runtime_api.h",
      "device_functions.h",  "device_launch_parameters.h",
      "driver_types.h",      "vector_functions.h",
      "vector_types.h"};
  return Names;
}

bool hasStandIn(std::string_view Header) {
  return llvm::is_contained(runtimeHeaders(), Header) ||
         llvm::any_of(standIns(),
                      [&](const EmbeddedFile &F) { return F.Name == Header; });
}

} // namespace seamscan::ast
