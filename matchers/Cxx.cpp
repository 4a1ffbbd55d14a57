#include "matchers/Cxx.h"

#include "matchers/fallback/Fallback.h"

namespace seamscan::matchers {

struct CxxFrontEnd::State {};

CxxFrontEnd::CxxFrontEnd() : Self(std::make_unique<State>()) {}
CxxFrontEnd::~CxxFrontEnd() = default;

CxxResult CxxFrontEnd::lower(const CxxRequest &Request) {
  CxxResult Result;
  Result.Module.Path = Request.Path;
  Result.Module.Lang = Request.Flags.Lang;
  fallback::Code C(Request.Text);
  fallback::lower(C, fallback::outline(C, {0, C.size()}), {}, {},
                  Result.Module);
  return Result;
}

bool isCxxPath(std::string_view Path) {
  size_t Dot = Path.rfind('.');
  return Dot != std::string_view::npos &&
         fallback::isOneOf(Path.substr(Dot + 1),
                           {"c", "cc", "cpp", "cxx", "c++", "C", "cu", "h",
                            "hh", "hpp", "hxx", "h++", "cuh", "inl", "ipp",
                            "tpp", "tcc", "txx"});
}

} // namespace seamscan::matchers
