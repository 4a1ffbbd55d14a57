// The middle of the pipeline: from the IR of a project to its seams, each with
// its contract inferred and its gates not yet judged.

#pragma once

#include "lib/ir/Module.h"
#include "lib/seam/Seam.h"

#include "llvm/Support/Error.h"

#include <functional>
#include <memory>
#include <span>

namespace seamscan {

namespace analysis {
class Library;
class Program;
class Reads;
class Summaries;
struct Trace;
struct Unit;
} // namespace analysis

namespace patterns {
class Body;
} // namespace patterns

/// A function as the user names it: `FILE:FUNCTION`. The name may leave out the
/// enclosing classes and functions. Or else it is `FILE:LINE`.
struct FunctionName {
  /// Relative to the project's root.
  std::string Path;
  /// Empty when a line is given instead.
  std::string Name;
  /// In a notebook the line counts from the start of its cell, if one is given.
  uint32_t Line = 0, Cell = 0;
};

/// Keeps each file's seams from one scan to the next.
class SeamMemory {
public:
  virtual ~SeamMemory() = default;
  /// Adds File's seams, if they are known.
  virtual bool recall(const analysis::Unit &File, std::vector<Seam> &Into) = 0;
  /// Called on any thread, once for a file.
  virtual void keep(const analysis::Unit &File, std::span<const Seam> Seams,
                    const analysis::Reads &Read) = 0;
};

struct FindOptions {
  /// Whether a file's seams are wanted; by default every file's are.
  std::function<bool(const ir::Module &)> Selects;
  /// Whether a pattern is turned on; by default every one is.
  std::function<bool(Pattern)> Enables;
  Confidence Least = Confidence::Medium;
  /// Functions to treat as seams, matched or not.
  std::vector<FunctionName> Named;
  unsigned Threads = 1;
  /// Adds the findings of users' rules to a function's; called on any thread.
  std::function<void(patterns::Body &)> Rules;
  /// Must have been filled with the same options, but for Selects and Named.
  SeamMemory *Memory = nullptr;
};

/// The analysed facts of one loop, for `seamscan dump`.
struct LoopReport {
  Place Where;
  std::string Function;
  /// `independent`, `reduction`, `scatter`, `carried` or `unknown`.
  std::string Dependence;
  /// The variable that is responsible, if one is.
  std::string Variable;
};

/// The analysed facts of one function, for `seamscan dump`.
struct FunctionReport {
  FunctionPlace Function;
  /// What a call to it does, such as `launches` or `waits`.
  std::vector<std::string> Effects;
  std::vector<LoopReport> Loops;
  /// Its calls and what each resolves to, and its arrays' axes and residency.
  std::vector<Evidence> Facts;
};

/// Why a function is, or is not, reported.
struct Explanation {
  FunctionPlace Function;
  /// Its own seams, at any confidence.
  std::vector<Seam> Own;
  /// For each region that did not match: what stood in the way.
  std::vector<Evidence> Reasons;
  /// The seams of the functions that it calls, directly or not.
  std::vector<Seam> Reached;
};

/// Why no pattern is looked for in a function; empty if they are.
std::string_view whyExempt(const analysis::Trace &T);

/// The library knowledge that is built into the binary.
std::shared_ptr<const analysis::Library> builtinLibrary();

class Engine {
public:
  /// Links Modules, which must outlive the engine. Their order does not matter.
  explicit Engine(
      std::vector<const ir::Module *> Modules,
      std::shared_ptr<const analysis::Library> Known = builtinLibrary());
  ~Engine();

  /// Ordered by path and line. Fails if a named function does not exist.
  llvm::Expected<std::vector<Seam>> find(const FindOptions &Options) const;
  llvm::Expected<std::vector<Explanation>>
  explain(const FunctionName &Name, const FindOptions &Options = {}) const;
  std::vector<FunctionReport> report(const ir::Module &M) const;
  /// Every function of the project, for matching statements and profiles.
  std::vector<FunctionPlace> functions() const;
  /// Those that Name stands for. Fails if there is none.
  llvm::Expected<std::vector<FunctionPlace>>
  functions(const FunctionName &Name) const;

  const analysis::Program &program() const { return *Linked; }
  const analysis::Summaries &summaries() const { return *Calls; }

private:
  std::shared_ptr<const analysis::Library> Known;
  std::unique_ptr<analysis::Program> Linked;
  std::unique_ptr<analysis::Summaries> Calls;
};

} // namespace seamscan
