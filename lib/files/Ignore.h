// Path patterns in the syntax of `.gitignore`, which `exclude` shares.

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace seamscan::files {

class IgnoreRules {
public:
  /// Adds the lines of the `.gitignore` in Folder. Later rules outrank earlier
  /// ones.
  void addFile(std::string_view Folder, std::string_view Text);
  /// Adds a glob from `exclude`, where `a/**` also covers the folder `a`.
  void addExclusion(std::string_view Glob);

  /// For leaving a folder: drops the rules added since size() was Count.
  void truncate(size_t Count) { Rules.resize(Count); }
  size_t size() const { return Rules.size(); }

  /// Judges Path alone. As in Git, nothing is to be asked about what lies below
  /// a folder that matched.
  bool matches(std::string_view Path, bool IsFolder) const;

private:
  struct Rule {
    /// The folder from which Parts are matched.
    std::string Folder;
    std::vector<std::string> Parts;
    /// Without a slash, a pattern matches a name at any depth.
    bool AnyDepth = false;
    bool FoldersOnly = false;
    bool Negated = false;
  };

  void addLine(std::string_view Folder, std::string_view Line);

  std::vector<Rule> Rules;
};

} // namespace seamscan::files
