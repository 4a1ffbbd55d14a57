// Matches a profile's frames to the project's functions. A frame that could be
// either of two functions matches neither: a wrong cost could abort a seam.

#pragma once

#include "gates/profile/Profile.h"
#include "lib/seam/Seam.h"

#include "llvm/ADT/StringMap.h"

#include <span>

namespace seamscan::gates {

/// What a frame or a stage names in the project.
struct Located {
  /// One function, overloads of one name, or every function of a module.
  std::vector<const FunctionPlace *> Functions;
  /// The file or folder, when it names a module.
  std::string Module;
  bool Ambiguous = false;
};

class Locator {
public:
  Locator(std::string_view Root, std::span<const FunctionPlace> Functions);

  Located frame(const Frame &F) const;
  /// `f`, `Class.f`, `package.module.f`, `FILE:f`, or a module in either form.
  Located stage(llvm::StringRef Name) const;
  /// The project's file of which Given is the original or an installed copy.
  llvm::StringRef file(llvm::StringRef Given) const;

private:
  Located native(llvm::StringRef Symbol) const;
  Located module(llvm::StringRef Name) const;

  std::string Root;
  std::span<const FunctionPlace> Functions;
  /// By the last part of the name.
  llvm::StringMap<std::vector<const FunctionPlace *>> ByName;
  /// Paths by file name.
  llvm::StringMap<std::vector<llvm::StringRef>> ByFileName;
};

/// The folder or file of the installed package that holds File, or nothing.
llvm::StringRef installedPackage(llvm::StringRef File);

} // namespace seamscan::gates
