// The program's own `--help`, read back. Completions and the manual page are
// made from it, so they cover the backend's flags too and cannot fall behind.

#pragma once

#include <string>
#include <vector>

namespace seamscan::cli {

/// A command or a flag.
struct HelpEntry {
  /// `scan`, or `-o` and `--output`.
  std::vector<std::string> Names;
  /// A flag's value: `FILE`, or its choices as in `text|json`.
  std::string Value;
  std::string Text;
};

struct HelpPage {
  std::string Usage;
  std::vector<HelpEntry> Commands, Flags;
};

/// What `seamscan WORDS --help` prints. Empty if that fails, as the backend's
/// commands do where it is not installed.
HelpPage helpFor(const std::vector<std::string> &Words);

} // namespace seamscan::cli
