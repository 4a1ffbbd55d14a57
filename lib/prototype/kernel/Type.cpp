#include "lib/prototype/kernel/Type.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace seamscan::prototype {
namespace {

bool isOpenTerm(const std::string &Term) {
  return Term.starts_with('"') || Term.starts_with("wp.");
}

} // namespace

Type Type::operator|(const Type &Other) const {
  Type Both = *this;
  Both.Terms.insert(Other.Terms.begin(), Other.Terms.end());
  Both.HasDtype |= Other.HasDtype;
  std::set<std::string> &All = Both.Terms;
  if (All.contains("wp.float64"))
    return named("wp.float64");
  if (llvm::none_of(All, isOpenTerm)) {
    if (Both.isFloat())
      return real();
    if (All.contains("int") || All.contains("WIDE") || All.contains("SUM"))
      return integer();
    return All.contains("index") ? index() : Both;
  }
  if (All.erase("index"))
    All.insert("int");
  All.erase("bool");
  if (Both.isFloat()) {
    All.erase("WIDE");
    All.erase("SUM");
  }
  if (All.contains("float")) {
    All.erase("REAL");
    All.erase("int");
  }
  return Both;
}

bool Type::isFloat() const {
  return llvm::any_of(Terms, [](const std::string &Term) {
    return Term == "float" || Term == "REAL" || Term.starts_with("wp.float");
  });
}

bool Type::mayBeTruth() const {
  return llvm::all_of(Terms, [](const std::string &Term) {
    return Term == "bool" || Term.starts_with('"');
  });
}

std::string Type::spelling() const {
  if (Terms.size() > 1)
    return "";
  std::string Term = Terms.empty() ? "int" : *Terms.begin();
  if (Term.starts_with('"'))
    return "T." + Term.substr(1, Term.size() - 2);
  return Term == "index"   ? "int"
         : Term == "int"   ? "wp.int64"
         : Term == "float" ? "wp.float64"
                           : Term;
}

std::string Type::definition() const {
  std::vector<std::string> Parts(Terms.begin(), Terms.end());
  for (std::string &Term : Parts)
    if (llvm::isUpper(Term.front()))
      Term = "T." + Term;
  return "T.common(" + llvm::join(Parts, ", ") + ")";
}

} // namespace seamscan::prototype
