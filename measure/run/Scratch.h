// The private folder in which everything runs, and the copies of the user's
// tree inside it.

#pragma once

#include "measure/base/Files.h"
#include "measure/base/Process.h"
#include "measure/planfile/Tree.h"

namespace seamscan::measure {

/// One implementation, ready to run.
struct Copy {
  std::string Root;
  /// Holds every compiler's cache, so that emptying it makes a run cold.
  std::string Caches;
  Environment Variables;
};

class Scratch {
public:
  /// Unpacks the payload into a new temporary folder.
  static Result<Scratch> create(const Supervisor &Children);

  std::string path(const std::string &Name) const {
    return Folder.path() + "/" + Name;
  }
  std::string agent() const { return path("libSeamscanAgent.so"); }
  std::string runtime() const { return path("python"); }
  /// A new empty folder.
  std::string newFolder(const std::string &Purpose);

  /// Runs a helper to its end. A failure starts with What and quotes the
  /// helper's last words.
  Failure runTool(const std::string &What, Command Tool,
                  const std::function<void(double)> &Tick = {}) const;
  /// The last lines of a log, as one, with the scratch folder's path left out.
  std::string lastWords(const std::string &Log) const;
  const Supervisor &children() const { return Children; }

private:
  Scratch(TemporaryFolder Folder, const Supervisor &Children)
      : Folder(std::move(Folder)), Children(Children) {}

  TemporaryFolder Folder;
  const Supervisor &Children;
  unsigned Folders = 0;
};

} // namespace seamscan::measure
