// A scan across machines. Each shard lowers its share of the files; merging
// links them all and ends as one scan would have.

#pragma once

#include "lib/pipeline/Pipeline.h"
#include "lib/store/Bytes.h"

namespace seamscan {

/// `K/N`, where K runs from 1 to N.
struct ShardNumber {
  uint32_t Index = 1;
  uint32_t Count = 1;
};

llvm::Expected<ShardNumber> parseShardNumber(std::string_view Text);

/// Lowers every Nth source file, and returns the bytes of the shard.
llvm::Expected<std::string> makeShard(const ScanOptions &Options,
                                      ShardNumber Number);

struct Shard {
  ShardNumber Number;
  /// The scan that it is part of. Of Options, only what affects the report.
  files::Scope Where;
  ScanOptions Options;
  /// The folder that the paths in Options are relative to.
  std::string WorkingFolder;

  // What shards of one scan agree on, wherever each one's checkout lies.
  store::Digest Build;
  store::Digest Flags;
  store::Digest Contents;

  Lowered Code;
};

/// The error says what is wrong with Bytes, without naming a file.
llvm::Expected<Shard> parseShard(std::string_view Bytes);

/// Reads the files at Paths into one shard that holds all of the code. Fails
/// unless they are every shard of one scan, each once.
llvm::Expected<Shard> joinShards(std::span<const std::string> Paths);

/// Finishes the scan. The checkout is needed for its configuration, documents
/// and source lines: it is at Options.Root, else where the shards found it,
/// else around the working folder. Fails if its source has changed.
llvm::Expected<Scan> merge(Shard All, const ScanOptions &Options);

} // namespace seamscan
