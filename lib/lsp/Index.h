// The modules of a project's files as they are on disk, kept up to date in the
// background and through the same cache as a scan.

#pragma once

#include "lib/lsp/Task.h"
#include "lib/pipeline/Pipeline.h"

namespace seamscan::lsp {

/// Differs once a file or folder is changed, made or removed.
std::string stampOf(const std::string &Path);

class Index {
public:
  struct Entry {
    std::string Stamp;
    /// It has no nodes if the file could not be lowered.
    ir::Module Module;
  };

  struct News {
    /// Some modules are new, changed or gone; and some of those are C++.
    bool Modules = false, Cxx = false;
    /// The workspace's list of files is out of date.
    bool Listing = false;
    std::string Fault;
  };

  const std::map<std::string, Entry> &entries() const { return Entries; }
  int pipe() const { return Worker ? Worker->pipe() : -1; }
  bool isBusy() const { return Worker.has_value(); }

  /// Starts to look for files that have changed, and to lower them.
  void refresh(const Workspace &Space, const ScanOptions &Options);
  /// Takes in what the refresh has done so far. Never waits.
  News receive();

private:
  void update(const Workspace &Space, const ScanOptions &Options,
              Task::Reply Reply) const;

  std::map<std::string, Entry> Entries;
  std::optional<Task> Worker;
  /// Held back until a batch is whole, so that it is judged once.
  News Gathered;
};

} // namespace seamscan::lsp
