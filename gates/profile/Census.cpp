// The census: where the time goes, whether or not a pattern matched there.

#include "gates/Case.h"
#include "gates/profile/Costs.h"
#include "gates/profile/Locate.h"
#include "lib/config/Wording.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace seamscan::gates {
namespace {

constexpr double HotShare = 0.1;

/// The command that scans the package of File. None for the standard library.
std::string scanCommand(StringRef File) {
  if (StringRef Package = installedPackage(File); !Package.empty())
    return "seamscan " + shellWord(Package);
  if (File.empty() || File.starts_with('<') || File.contains("/lib/python"))
    return {};
  if (File.starts_with('/'))
    return "seamscan " + shellWord(File);
  // py-spy gives paths from where Python imports them.
  auto [Package, Rest] = File.split('/');
  bool IsName = llvm::all_of(
      Package, [](char C) { return llvm::isAlnum(C) || C == '_'; });
  if (Rest.empty() || !File.ends_with(".py") || !IsName)
    return {};
  return "seamscan \"$(python3 -c 'import " + Package.str() + "; print(" +
         Package.str() + ".__path__[0])')\"";
}

class Census {
public:
  explicit Census(const Costs &Run) : Run(Run), Stages(Run.stages()) {}

  std::vector<CensusRow> rows(std::span<const Seam> Seams) const {
    std::vector<CensusRow> Rows;
    for (const Costs::Stage &S : Stages) {
      if (!hot(S.Weight) || S.Name.empty())
        continue;
      Reach Below = hotBelow(S);
      CensusRow Row{S.Name, S.Where, Run.cost(S)};
      for (const Seam &Found : Seams)
        if (Below.contains(Run.of(Found.Function)) || leadsTo(S, Found))
          Row.Seams.push_back(Found.Id);
      if (!isStage(S, Below, Seams))
        continue;
      if (!S.Where)
        Row.Command = scanCommand(S.File);
      Rows.push_back(std::move(Row));
    }
    llvm::sort(Rows, [](const CensusRow &A, const CensusRow &B) {
      auto Key = [](const CensusRow &Row) {
        return std::tuple(-Row.Measured.Share, Row.Stage,
                          Row.Where ? citation(*Row.Where) : Row.Command);
      };
      return Key(A) < Key(B);
    });
    return Rows;
  }

private:
  using Reach = llvm::SetVector<const Costs::Stage *>;

  bool hot(double Weight) const {
    return Weight >= HotShare * Run.profile().Total * (1 - 1e-9);
  }

  bool isTable() const {
    return Run.profile().Format == ProfileFormat::StageTable;
  }

  /// S, and the stages that it reaches through hot calls.
  Reach hotBelow(const Costs::Stage &S) const {
    Reach Found;
    Found.insert(&S);
    for (size_t I = 0; I < Found.size(); ++I)
      for (auto [Callee, Weight] : Found[I]->Callees)
        if (hot(Weight))
          Found.insert(&Stages[Callee]);
    return Found;
  }

  /// A table has no calls, so the source says which seams lie under a stage.
  bool leadsTo(const Costs::Stage &S, const Seam &Found) const {
    if (!isTable() || !S.Where)
      return false;
    auto Holds = [&](const Place &At) {
      StringRef Path = At.Path;
      if (S.Where->Line == 0)
        return Path.consume_front(S.Where->Path) &&
               (Path.empty() || Path.starts_with('/'));
      return Path == S.Where->Path && At.Line >= S.Where->Line &&
             At.Line <= S.Where->EndLine;
    };
    return Holds(Found.Where) ||
           llvm::any_of(Found.CallPath, [&](const Evidence &Call) {
             return Holds(Call.Where);
           });
  }

  /// Whether a hot frame is a stage, and not a wrapper around one: a script's
  /// top level, the interpreter, a framework's dispatch.
  bool isStage(const Costs::Stage &S, const Reach &Below,
               std::span<const Seam> Seams) const {
    if (isTable() || hot(S.Self))
      return true;
    if (S.Where)
      return S.Name != "<module>" || llvm::any_of(Seams, [&](const Seam &In) {
               return Run.of(In.Function) == &S;
             });
    if (llvm::any_of(Below, [](const auto *B) { return B->Where.has_value(); }))
      return false;
    auto Index = static_cast<uint32_t>(&S - Stages.data());
    return llvm::any_of(Stages, [&](const Costs::Stage &Caller) {
      auto Call = Caller.Callees.find(Index);
      return (Caller.Where || Caller.Name.empty()) &&
             Call != Caller.Callees.end() && hot(Call->second);
    });
  }

  const Costs &Run;
  std::span<const Costs::Stage> Stages;
};

} // namespace

std::vector<CensusRow> census(const Costs &Run, std::span<const Seam> Seams) {
  return Census(Run).rows(Seams);
}

} // namespace seamscan::gates
