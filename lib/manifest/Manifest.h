// What a project's manifests declare: how it is packaged, and what it already
// depends on. Nothing here fires a gate, and no manifest is run.

#pragma once

#include "lib/seam/Seam.h"

#include <map>
#include <span>

namespace seamscan::manifest {

struct Dependency {
  /// In lower case, with `-` for `_` and `.`.
  std::string Name;
  Place Where;
  /// Under an extra, or in a file of requirements for one purpose.
  bool Optional = false;
};

struct Manifest {
  std::string Path;
  bool IsCMake = false;
  std::vector<Dependency> Needs;
  /// Where it declares a package or a CMake project.
  std::optional<Evidence> Package;
  /// Where it declares extension modules.
  std::optional<Evidence> Compiled;
  /// Where it declares CUDA code, and whether that is under a condition.
  std::optional<Evidence> Cuda;
  bool CudaIsOptional = false;
  /// Why it could not be read.
  std::optional<Evidence> Fault;
};

/// pyproject.toml, setup.cfg, setup.py, requirements*.txt, environment.yml or
/// CMakeLists.txt.
bool isManifest(std::string_view Path);

/// Text is decoded, and Path is relative to the project's root.
Manifest parse(std::string_view Text, const std::string &Path);

class Index {
public:
  /// Manifests must outlive this.
  explicit Index(std::span<const Manifest> Manifests);

  /// Fills in S's packaging and baselines from the manifests above its file.
  /// Returns the faults of those that could not be read.
  std::vector<Evidence> describe(Seam &S) const;

private:
  std::vector<const Manifest *> above(std::string_view Path, bool CMake) const;

  std::multimap<std::string_view, const Manifest *> ByFolder;
};

} // namespace seamscan::manifest
