// A command's flags: it declares them, then calls `parse`. This keeps CLI11,
// which is slow to compile, in one file.

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace seamscan::cli {

/// What `parse` returns once it has answered `--help`. Pass it up to `main`.
struct HelpShown : llvm::ErrorInfo<HelpShown> {
  static inline const char ID = 0;
  void log(llvm::raw_ostream &) const override {}
  std::error_code convertToErrorCode() const override { return {}; }
};

class CommandLine {
public:
  /// Words are those after the command's name. Usage follows it in the help.
  CommandLine(std::string_view Name, std::string_view Usage,
              std::string_view Summary, std::vector<std::string> Words)
      : Name(Name), Usage(Usage), Summary(Summary), Words(std::move(Words)) {}

  /// The heading in the help for the flags that are declared next.
  void group(std::string Title) { Group = std::move(Title); }

  // Names is `--output`, or `-o,--output`. A variable keeps its value unless
  // its flag is given. If one is given twice, the later counts.
  void flag(std::string Names, bool &Into, std::string Help);
  void text(std::string Names, std::string Meta, std::string &Into,
            std::string Help);
  /// A whole number of at least 1.
  void count(std::string Names, std::string Meta, unsigned &Into,
             std::string Help);
  /// May be repeated, and adds each value once.
  void list(std::string Names, std::string Meta, std::vector<std::string> &Into,
            std::string Help);
  /// Take gets the index of the word among Choices, in any letter case.
  void choice(std::string Names, std::vector<std::string_view> Choices,
              std::function<void(size_t)> Take, std::string Help);
  /// Take gets each value in turn. Its error is shown as it is.
  void custom(std::string Names, std::string Meta,
              std::function<llvm::Error(const std::string &)> Take,
              std::string Help);

  /// Receives the words that are not flags: from Least to Most of them.
  void operands(std::vector<std::string> &Into, size_t Least = 0,
                size_t Most = SIZE_MAX);
  /// Receives the words after `--`, which are otherwise operands.
  void trailing(std::vector<std::string> &Into) { Trailing = &Into; }

  /// Fills in the variables. Calling it again fills them in again.
  llvm::Error parse();

  /// Whether the flag is among the words. Known before any value is taken.
  bool isGiven(std::string_view LongName) const;

  /// For a command that passes its words on unread.
  std::span<const std::string> words() const { return Words; }
  const std::string &name() const { return Name; }

private:
  struct Option {
    std::string Names;
    /// Empty for a flag without a value.
    std::string Meta;
    std::string Help;
    std::string Group;
    std::function<llvm::Error(const std::string &)> Take;
    bool IsGiven = false;

    std::string_view longName() const;
  };

  llvm::Error takeOperands(std::vector<std::string> Found,
                           std::vector<std::string> AfterDashes);

  std::string Name, Usage, Summary;
  std::vector<std::string> Words;
  std::string Group = "Options";
  std::vector<Option> Options;
  std::vector<std::string> *Operands = nullptr;
  size_t LeastOperands = 0, MostOperands = 0;
  std::vector<std::string> *Trailing = nullptr;
};

} // namespace seamscan::cli
