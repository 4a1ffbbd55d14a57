// The one way through: open, lower, link, find, screen. `scan` is all of it. A
// caller that holds modules in memory opens a workspace once, and calls `link`
// and `judge` whenever they change.

#pragma once

#include "lib/engine/Engine.h"
#include "lib/lower/Lower.h"
#include "lib/pipeline/Report.h"

namespace seamscan {

/// As on the command line: paths are relative to the working folder.
struct ScanOptions {
  std::vector<std::string> Paths;
  std::string Root;
  std::string ConfigFile;
  std::vector<std::string> Exclude;
  bool Isolated = false;
  /// Naming a file does not lift what would skip it.
  bool ForceExclude = false;
  std::vector<std::string> RuleFolders;

  LowerOptions Lowering;

  std::string Checks;
  Confidence Least = Confidence::Medium;
  /// Functions to treat as seams, each as `FILE:FUNCTION`.
  std::vector<std::string> NamedSeams;
  gates::Flags Gates;
  /// The device whose limits the hazards apply, such as `sm_90`.
  std::string Arch;
  std::string BaselineFile;
  /// Written when the scan has finished.
  std::string WriteBaseline;
};

/// All that a scan reads besides source.
struct Workspace {
  Config Settings;
  files::Project Tree;
  std::shared_ptr<const gates::Grounds> Grounds;
  std::shared_ptr<const rules::RuleSet> Rules;
  Baseline Accepted;
};

/// Finds the root, lists its files, and reads what the gates rest on. A wrong
/// call or configuration fails here, before the slow work starts.
llvm::Expected<Workspace> openWorkspace(const ScanOptions &Options);
llvm::Expected<Workspace> openWorkspace(const files::Scope &Where,
                                        const ScanOptions &Options);

/// Options.Lowering, with the queries of the workspace's rules.
LowerOptions loweringFor(const Workspace &Space, const ScanOptions &Options);

/// The modules must stay where they are for as long as the engine lives.
std::unique_ptr<Engine> link(const Workspace &Space,
                             std::span<const ir::Module> Modules);

/// Finds the seams of the files that the workspace's scope selects, and takes
/// them through the gates and past suppression. Leaves the coverage empty, and
/// opens no file.
llvm::Expected<Report> judge(const Workspace &Space, const Engine &Linked,
                             const ScanOptions &Options,
                             SeamMemory *Memory = nullptr);

Coverage coverageOf(const files::Project &Tree, const Lowered &Code);

/// A finished scan, with all that further questions need.
struct Scan {
  Workspace Space;
  Lowered Code;
  std::unique_ptr<Engine> Linked;
  Report Found;
};

llvm::Expected<Scan> scan(const ScanOptions &Options);
/// The second half of `scan`, for code that was lowered elsewhere.
llvm::Expected<Scan> finishScan(Workspace Space, Lowered Code,
                                const ScanOptions &Options);

} // namespace seamscan
