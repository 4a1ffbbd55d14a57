// How Clang is run: on a view of the disk that it cannot write to, and so that
// no error stops it.

#pragma once

#include "matchers/Cxx.h"

#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <set>

namespace clang {
class CompilerInstance;
class DiagnosticConsumer;
class FrontendAction;
class Preprocessor;
} // namespace clang

namespace seamscan::ast {

/// The regular files of the disk, under the stand-in headers and whatever else
/// is added in memory.
class Disk {
public:
  Disk();

  /// Contents must outlive this.
  void add(llvm::StringRef Path, llvm::StringRef Contents);
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> view() const { return All; }
  /// The real files that were opened so far.
  const std::set<std::string> &opened() const { return *Opened; }

private:
  std::shared_ptr<std::set<std::string>> Opened;
  llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> Memory;
  llvm::IntrusiveRefCntPtr<llvm::vfs::OverlayFileSystem> All;
};

/// Null if Clang's driver refuses the flags.
std::shared_ptr<clang::CompilerInvocation>
makeInvocation(const matchers::CxxFlags &Flags, const std::string &Path,
               const Disk &Files);

/// Path's contents are Text, whatever the disk has.
void runAction(clang::FrontendAction &Action,
               std::shared_ptr<clang::CompilerInvocation> Invocation,
               std::string_view Text, const Disk &Files,
               clang::DiagnosticConsumer &Errors);

/// Otherwise Clang would pass over every include after one that is missing.
void skipMissingHeaders(clang::Preprocessor &PP);

} // namespace seamscan::ast
