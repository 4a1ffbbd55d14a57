#include "lib/files/Classify.h"

#include "lib/files/Paths.h"

#include "llvm/ADT/STLExtras.h"

#include <array>

namespace seamscan::files {
namespace {

bool isOneOf(llvm::StringRef Word,
             std::initializer_list<llvm::StringRef> Words) {
  return llvm::is_contained(Words, Word);
}

std::string extensionOf(std::string_view Path) {
  return llvm::StringRef(baseName(Path)).rsplit('.').second.lower();
}

} // namespace

std::string_view spelling(Skip Reason) {
  constexpr std::array<std::string_view, 9> Reasons{
      "tests",          "vendored",           "excluded",
      "ignored by Git", "installed packages", "build output",
      "symbolic link",  "not a regular file", "not Python, C, C++ or CUDA"};
  return Reasons[static_cast<size_t>(Reason)];
}

bool isHeader(std::string_view Path) {
  return isOneOf(extensionOf(Path), {"h", "hh", "hpp", "hxx", "h++", "cuh",
                                     "inl", "ipp", "tpp", "tcc", "txx"});
}

std::optional<ir::Language> languageOf(std::string_view Path) {
  std::string Extension = extensionOf(Path);
  if (isOneOf(Extension, {"py", "pyw", "ipynb"}))
    return ir::Language::Python;
  if (isOneOf(Extension, {"cu", "cuh"}))
    return ir::Language::Cuda;
  // To compilers, `.C` is C++.
  if (Path.ends_with(".c"))
    return ir::Language::C;
  if (isOneOf(Extension, {"c", "cc", "cpp", "cxx", "c++"}) || isHeader(Path))
    return ir::Language::Cxx;
  return std::nullopt;
}

bool isToolFolder(std::string_view Name) {
  return isOneOf(Name, {".git", ".hg", ".svn", ".jj", ".cache", "__pycache__",
                        ".mypy_cache", ".pytest_cache", ".ruff_cache",
                        ".ipynb_checkpoints"});
}

std::optional<Skip> skipForFolder(const std::string &AbsolutePath, bool AtTop) {
  auto Holds = [&](std::string_view Mark) {
    return exists(join(AbsolutePath, Mark));
  };
  std::string Name = llvm::StringRef(baseName(AbsolutePath)).lower();

  if (isOneOf(Name, {"test", "tests", "testing", "unittest", "unittests",
                     "unit_tests", "testdata", "test_data", "testsuite"}) ||
      isOneOf(llvm::StringRef(Name).rsplit('-').second, {"test", "tests"}))
    return Skip::Test;
  if (isOneOf(Name,
              {"third_party", "third-party", "thirdparty", "3rdparty",
               "3rd_party", "3rd-party", "3rd", "vendor", "vendored", "_vendor",
               "_vendored", "extern", "external", "externals", "deps"}))
    return Skip::Vendored;
  // Libraries of headers are copied to anywhere that a compiler looks.
  if ((isOneOf(Name, {"eigen"}) && ((Holds("Core") && Holds("src")) ||
                                    Holds("src/Core") || Holds("CXX11"))) ||
      (isOneOf(Name, {"glm"}) && Holds("glm.hpp")) ||
      (isOneOf(Name, {"pybind11"}) && Holds("pybind11.h")) ||
      (isOneOf(Name, {"boost"}) && Holds("config.hpp")) ||
      (Name.find("png") != std::string::npos && Holds("pngpriv.h")) ||
      (Name.starts_with("zlib") && Holds("deflate.c")))
    return Skip::Vendored;
  if (isOneOf(Name, {"site-packages", "dist-packages", "node_modules", ".tox",
                     ".nox", ".eggs", ".pixi", ".venv", "vcpkg_installed"}) ||
      Holds("pyvenv.cfg") || Holds("conda-meta"))
    return Skip::Environment;

  // CMake may also build in a folder of sources.
  if (isOneOf(Name, {"_build", "_skbuild", "cmakefiles"}) ||
      Name.starts_with("cmake-build-") || Name.ends_with(".egg-info") ||
      (Holds("CMakeCache.txt") && !Holds("CMakeLists.txt")))
    return Skip::BuildOutput;
  // Elsewhere, a part of the program may well be called `build` or `dist`.
  if (isOneOf(Name, {"build", "dist"}) && !Holds("__init__.py") &&
      (AtTop || Holds("../setup.py") || Holds("../pyproject.toml")))
    return Skip::BuildOutput;
  return std::nullopt;
}

std::optional<Skip> skipForFile(std::string_view Path) {
  std::optional<ir::Language> Lang = languageOf(Path);
  if (!Lang)
    return std::nullopt;
  llvm::StringRef Stem = llvm::StringRef(baseName(Path)).rsplit('.').first;
  // A bare `test.py` is as often a model's evaluation script.
  if (Stem.starts_with("test_") || Stem.ends_with("_test") ||
      Stem.ends_with("_tests") || Stem.ends_with("_unittest") ||
      Stem == "conftest")
    return Skip::Test;
  // These are made to be copied as single files. Their own repositories keep
  // them at the top.
  if (Lang != ir::Language::Python && !folderOf(Path).empty() &&
      (Stem.starts_with("stb_") || Stem.starts_with("imstb_") ||
       isOneOf(Stem,
               {"lodepng", "miniz", "tinyexr", "tiny_gltf", "tiny_obj_loader",
                "cgltf", "sqlite3", "imgui", "imgui_demo", "imgui_draw",
                "imgui_tables", "imgui_widgets"})))
    return Skip::Vendored;
  return std::nullopt;
}

} // namespace seamscan::files
