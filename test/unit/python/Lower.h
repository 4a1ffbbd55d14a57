// What the Python front end's tests share.

#pragma once

#include "lib/ir/Print.h"
#include "matchers/python/Python.h"

#include "llvm/ADT/StringExtras.h"

namespace seamscan::python {

inline llvm::Expected<ir::Module>
tryLower(std::string_view Bytes, source::Format F = source::Format::Python,
         std::span<const UserQuery> Queries = {}) {
  llvm::Expected<source::Source> File = source::decode(Bytes, F);
  if (!File)
    return File.takeError();
  return llvm::cantFail(FrontEnd::create(Queries)).lower(*File);
}

inline ir::Module lower(std::string_view Bytes,
                        source::Format F = source::Format::Python) {
  return llvm::cantFail(tryLower(Bytes, F));
}

inline std::string problems(const ir::Module &M) {
  std::string Out;
  for (const ir::Problem &P : M.Problems)
    Out += " [" + std::to_string(M.position(P.Offset).Line) + ": " + P.Reason +
           "]";
  return Out;
}

/// The top-level statements on one line, and then any problems.
inline std::string tree(std::string_view Code) {
  ir::Module M = lower(Code);
  std::string Printed;
  for (ir::Node Statement : M.root().children())
    Printed += ir::printTree(Statement);
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Printed, Words);
  return llvm::join(Words, " ") + problems(M);
}

/// Each function and loop with its line, `!` after a damaged function, and then
/// any problems.
inline std::string outline(std::string_view Bytes,
                           source::Format F = source::Format::Python) {
  ir::Module M = lower(Bytes, F);
  std::vector<std::string> Parts;
  for (ir::Node N : M.root().subtree()) {
    std::string At = "@" + std::to_string(N.position().Line);
    if (ir::isLoop(N.kind()))
      Parts.push_back("loop" + At);
    else if (N.is(ir::Kind::Function))
      Parts.push_back(std::string(N.name()) + At +
                      (N.has(ir::flag::Damaged) ? "!" : ""));
  }
  return llvm::join(Parts, " ") + problems(M);
}

} // namespace seamscan::python
