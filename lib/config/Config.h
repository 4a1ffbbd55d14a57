// `.seamscan.yaml`, read and checked. An error names the file, line and column,
// and the nearest valid spelling where there is one.

#pragma once

#include "lib/config/Statement.h"

#include "llvm/Support/Error.h"

namespace seamscan {

constexpr std::string_view ConfigName = ".seamscan.yaml";

struct ProfileEntry {
  Stated<std::string> Path;
  std::optional<bool> Representative;
};

/// The lines that Gates D and F draw.
struct Thresholds {
  /// Gate D: the fraction of the hardware limit that counts as near it.
  double NearLimit = 0.8;
  /// Gate F: the factor by which the whole must be able to improve.
  double MaterialSpeedup = 1.05;
};

/// Paths and globs are as written: relative to the project's root, or absolute.
struct Config {
  /// The file as evidence cites it. Empty when the project has none.
  std::string Path;
  std::vector<std::string> Exclude;
  /// Folders of the user's rules.
  std::vector<std::string> Rules;
  std::vector<Stated<std::string>> Context;
  std::vector<ProfileEntry> Profiles;
  std::vector<Statement> Statements;
  Thresholds Limits;
};

/// Path is the name that messages and evidence give to Text.
llvm::Expected<Config> parseConfig(std::string_view Text,
                                   const std::string &Path);

/// Reads Chosen (`--config`, relative to the working folder) if it is not
/// empty, else Root's own file. A project without one has the default Config.
llvm::Expected<Config> loadConfig(const std::string &Root,
                                  const std::string &Chosen = {});

} // namespace seamscan
