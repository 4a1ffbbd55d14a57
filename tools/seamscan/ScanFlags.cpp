#include "tools/seamscan/ScanFlags.h"

#include "lib/hazards/Limits.h"
#include "lib/store/Cache.h"
#include "tools/seamscan/Streams.h"

namespace seamscan::cli {
namespace {

void addResourceFlags(CommandLine &Line, LowerOptions &Lowering) {
  Lowering.CacheFolder = store::defaultCacheFolder();
  Lowering.Progress = progressLine();
  Line.group("Resources");
  Line.count("-j,--jobs", "N", Lowering.Jobs,
             "Worker processes (default: one for each core)");
  Line.text("--cache-dir", "DIR", Lowering.CacheFolder,
            "Where to keep the cache (default: ~/.cache/seamscan)");
  // Declared after --cache-dir, so that it wins in either order.
  Line.custom(
      "--no-cache", "",
      [&Lowering](const std::string &) {
        Lowering.CacheFolder.clear();
        return llvm::Error::success();
      },
      "Neither read nor write the cache");
  auto Default = [](unsigned Value) {
    return " (default: " + std::to_string(Value) + ")";
  };
  Line.count("--cache-size", "MIB", Lowering.CacheMiB,
             "The cache's bound" + Default(Lowering.CacheMiB));
  Line.count("--file-timeout", "SECONDS", Lowering.Bounds.Seconds,
             "Processor time for one file" + Default(Lowering.Bounds.Seconds));
  Line.count("--file-memory", "MIB", Lowering.Bounds.MemoryMiB,
             "Memory for one worker" + Default(Lowering.Bounds.MemoryMiB));
}

} // namespace

void addSourceFlags(CommandLine &Line, ScanOptions &Options) {
  Options.Paths = {"."};
  Line.trailing(Options.Lowering.CompilerFlags);
  Line.group("Files");
  Line.text("--root", "DIR", Options.Root,
            "The project's root (default: found from PATH)");
  Line.text("--config", "FILE", Options.ConfigFile,
            "Read this in place of .seamscan.yaml");
  Line.list("--exclude", "GLOB", Options.Exclude,
            "Skip these paths; in the syntax of .gitignore");
  Line.flag("--isolated", Options.Isolated,
            "Link only what PATH names, not the whole project");
  Line.flag("--force-exclude", Options.ForceExclude,
            "Skip excluded files and tests even when they are named");
  Line.list("--rules", "DIR", Options.RuleFolders,
            "Load the rules and library knowledge in this folder");
  Line.text("-p", "BUILD_DIR", Options.Lowering.BuildPath,
            "Where compile_commands.json is");
  addResourceFlags(Line, Options.Lowering);
}

void addFindingFlags(CommandLine &Line, ScanOptions &Options) {
  Line.group("Seams and gates");
  Line.custom(
      "--checks", "GLOBS",
      [&Options](const std::string &Globs) {
        Options.Checks += "," + Globs;
        return llvm::Error::success();
      },
      "Turn checks on and off, as in '-*,launch-loop'");
  Line.choice(
      "--min-confidence", {"low", "medium", "high"},
      [&Options](size_t I) { Options.Least = static_cast<Confidence>(I); },
      "The least confidence to report (default: medium)");
  Line.list("--seam", "FILE:FUNCTION", Options.NamedSeams,
            "Treat this function as a seam, matched or not");
  Line.choice(
      "--intent", {"optional", "unconditional", "no", "undecided"},
      [&Options](size_t I) { Options.Gates.Answer = static_cast<Intent>(I); },
      "Whether an NVIDIA-only path is acceptable");
  Line.list("--context", "FILE", Options.Gates.Context,
            "A document whose statements are binding");
  Line.list("--profile", "FILE", Options.Gates.Profiles,
            "pstats, speedscope, folded stacks or a stage table");
  Line.flag("--representative", Options.Gates.Representative,
            "The profiles stand for production");
  Line.custom(
      "--arch", "sm_NN",
      [&Options](const std::string &Name) {
        Options.Arch = Name;
        return hazards::architectureNamed(Name).takeError();
      },
      "The GPU whose shared memory launches must fit");
  Line.text("--baseline", "FILE", Options.BaselineFile,
            "Leave out the findings that this file accepts");
}

void addScanFlags(CommandLine &Line, ScanOptions &Options) {
  addFindingFlags(Line, Options);
  addSourceFlags(Line, Options);
}

} // namespace seamscan::cli
