// The seams that the last scan of a project found, file by file, each file's
// with the premises that they rest on. After an edit to Python, only the files
// whose premises it upsets are analysed again. Any other change starts afresh.

#pragma once

#include "lib/engine/Engine.h"
#include "lib/lower/Lower.h"
#include "lib/store/Cache.h"

namespace seamscan {

class KeptFindings final : public SeamMemory {
public:
  /// Linked was made of Code, whose digests must be known. Key stands for the
  /// project and for all else that affects `Engine::find`.
  KeptFindings(store::Cache Kept, store::Digest Key, const Lowered &Code,
               const Engine &Linked);

  bool recall(const analysis::Unit &File, std::vector<Seam> &Into) override;
  void keep(const analysis::Unit &File, std::span<const Seam> Seams,
            const analysis::Reads &Read) override;
  /// Writes the cache's entry, if there is anything new.
  void save() const;

private:
  void load(std::string_view Entry, const analysis::Program &Linked);

  store::Cache Kept;
  store::Digest Key;
  std::span<const store::Digest> Digests;
  /// Of all that no premise covers: the files' paths, and the C++ code.
  store::Digest Frame;
  /// For each unit, its premises and seams as bytes; empty if not known.
  std::vector<std::string> Records;
  bool IsComplete = true;
};

} // namespace seamscan
