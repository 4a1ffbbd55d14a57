#include "lib/manifest/Manifest.h"

#include <gtest/gtest.h>

namespace seamscan::manifest {
namespace {

/// Each dependency as `name:line`, with `?` if it is optional.
std::string needs(const std::string &Path, std::string_view Text) {
  EXPECT_TRUE(isManifest(Path));
  std::string List;
  for (const Dependency &D : parse(Text, Path).Needs)
    List +=
        D.Name + (D.Optional ? "?:" : ":") + std::to_string(D.Where.Line) + " ";
  return List;
}

Seam described(const std::vector<Manifest> &Manifests, const std::string &Path,
               Pattern P = Pattern::SpatialNeighbors) {
  Seam S{.Where = {Path, 1},
         .Lang =
             Path.ends_with(".py") ? ir::Language::Python : ir::Language::Cxx,
         .Patterns = {P}};
  Index(Manifests).describe(S);
  return S;
}

TEST(Manifest, ReadsEachKind) {
  EXPECT_EQ(needs("pyproject.toml", R"([project]
dependencies = ["NumPy>=1.24", # "not this"
  "scikit_learn[all]; os_name == 'nt'"]
optional-dependencies.gpu = ["cupy-cuda12x"]
[tool.poetry.dependencies]
jax = {version = "*", optional = true}
)"),
            "numpy:2 scikit-learn:3 cupy-cuda12x?:4 jax?:6 ");
  EXPECT_EQ(needs("setup.cfg", R"([options]
install_requires =
    scipy>=1.9
    # torch
python_requires = >=3.9
[options.extras_require]
fast = numba
)"),
            "scipy:3 numba?:7 ");
  EXPECT_EQ(needs("setup.py", R"(setup(name="a",
  install_requires=["scipy[all]",
                    'jax'], license="MIT",
  extras_require={"fast": ["numba"]}))"),
            "scipy:2 jax:3 numba?:4 ");
  EXPECT_EQ(needs("requirements.txt", "# jax\n-r base.txt\ntorch==2.1 \\\n"
                                      "  --hash=sha256:0\n./local\n"
                                      "git+https://example.org/a#egg=trimesh"),
            "torch:3 trimesh:6 ");
  EXPECT_EQ(needs("requirements/dev.txt", "numba"), "numba?:1 ");
  EXPECT_EQ(needs("environment.yml", R"(dependencies:
  - pytorch::pytorch=2.1
  - pip: [open3d]
)"),
            "pytorch:2 open3d:3 ");
  EXPECT_EQ(needs("CMakeLists.txt", R"cmake(# find_package(PCL)
message("find_package(FLANN)")
FIND_PACKAGE (CGAL
  REQUIRED)
#[[ find_package(embree)
]]
if(WITH_TBB)
  find_package(TBB REQUIRED)
endif()
)cmake"),
            "cgal:3 tbb?:8 ");
}

TEST(Manifest, TheNearestPackageGivesPackagingAndBaselines) {
  std::vector<Manifest> All{
      parse("[project]\ndependencies = ['numba']", "pyproject.toml"),
      parse("[project]\n[build-system]\nrequires = ['nanobind']",
            "inner/pyproject.toml"),
      parse("requests\nscipy", "inner/requirements/base.txt")};

  Seam Outer = described(All, "sim/a.py");
  EXPECT_EQ(Outer.Terms[Field::Packaging].Value, "pure-Python package");
  EXPECT_EQ(Outer.Terms[Field::Packaging].Known, Label::Hypothesis);
  EXPECT_EQ(Outer.Baselines.size(), 1U);

  Seam Inner = described(All, "inner/pkg/a.py");
  EXPECT_EQ(Inner.Terms[Field::Packaging].Known, Label::Observed);
  ASSERT_EQ(Inner.Baselines.size(), 1U);
  EXPECT_EQ(citation(Inner.Baselines[0].Where),
            "inner/requirements/base.txt:2");
  EXPECT_EQ(Inner.Baselines[0].Text,
            "the dependency `scipy` offers `scipy.spatial.KDTree`");
  EXPECT_TRUE(
      described(All, "inner/a.py", Pattern::LaunchLoop).Baselines.empty());

  EXPECT_EQ(described(All, "inner/a.cpp").Terms[Field::Packaging].Value,
            "Python package with extensions");
  EXPECT_EQ(described(All, "a.cpp").Terms[Field::Packaging].Known,
            Label::Unknown);
}

TEST(Manifest, CMakeSaysWhetherCudaIsOptional) {
  auto Packaging = [](const char *Text) {
    return described({parse(Text, "CMakeLists.txt")}, "src/a.cpp")
        .Terms[Field::Packaging]
        .Value;
  };
  EXPECT_EQ(Packaging("project(a CXX)"), "CMake project");
  EXPECT_EQ(Packaging("project(a LANGUAGES CXX CUDA)"),
            "CMake project, CUDA required");
  EXPECT_EQ(Packaging("project(a)\nif(GPU)\nenable_language(CUDA)\nendif()"),
            "CMake project, CUDA optional");
}

TEST(Manifest, ABrokenOneIsReportedAndSaysNothing) {
  std::vector<Manifest> All{parse("[project]\nname = ", "pyproject.toml")};
  Seam S{.Where = {"a.py", 1}};
  std::vector<Evidence> Faults = Index(All).describe(S);
  ASSERT_EQ(Faults.size(), 1U);
  EXPECT_EQ(citation(Faults[0].Where), "pyproject.toml:2");
  EXPECT_EQ(S.Terms[Field::Packaging].Known, Label::Unknown);
}

} // namespace
} // namespace seamscan::manifest
