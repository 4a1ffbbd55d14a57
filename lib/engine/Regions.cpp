#include "lib/engine/Regions.h"

#include "lib/engine/Places.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace seamscan {
namespace {

using patterns::Body;
using patterns::Finding;

/// The innermost statement around N.
ir::Node statementOf(ir::Node Within, ir::Node N) {
  ir::Node Statement = N;
  for (ir::Node At = Within; At && At != N;) {
    auto Next = llvm::find_if(
        At.children(), [&](ir::Node Child) { return Child.contains(N); });
    if (Next == At.children().end())
      break;
    Statement = At.is(ir::Kind::Block) ? *Next : Statement;
    At = *Next;
  }
  return Statement;
}

bool isLoopOf(const Body &B, ir::Node N) {
  return llvm::any_of(B.ownLoops(),
                      [&](const analysis::Loop &L) { return L.Site == N; });
}

/// Findings in one loop nest are one region. So are all those of a function
/// that are no loops, since its array expressions feed one another.
std::vector<Region> gather(const Body &B,
                           const std::vector<const Finding *> &Findings) {
  auto KeyOf = [&](const Finding &F) {
    ir::Node Key =
        F.Rule.empty() && !isLoopOf(B, F.Site) ? B.T.Of->Def : F.Site;
    for (const Finding *Other : Findings)
      if (Other->Site.contains(F.Site) && isLoopOf(B, Other->Site) &&
          (Key == B.T.Of->Def || Other->Site.contains(Key)))
        Key = Other->Site;
    // Sibling loops under one driver, such as the passes of a time step.
    for (const analysis::Loop &L : B.ownLoops())
      if (Key != B.T.Of->Def && L.Site.contains(Key))
        return L.Site;
    return Key;
  };
  std::vector<std::pair<ir::Node, Region>> Keyed;
  for (const Finding *F : Findings) {
    ir::Node Key = KeyOf(*F);
    auto At = llvm::find_if(
        Keyed, [&](const auto &Entry) { return Entry.first == Key; });
    Region &R = At == Keyed.end() ? Keyed.emplace_back(Key, Region()).second
                                  : At->second;
    R.Findings.push_back(F);
    R.Statements.push_back(statementOf(B.T.Of->body(), F->Site));
    for (const patterns::Note &N : F->Notes)
      if (B.T.Of->Def.contains(N.Site))
        R.Statements.push_back(statementOf(B.T.Of->body(), N.Site));
  }
  std::vector<Region> Regions;
  for (auto &[Key, R] : Keyed) {
    if (R.Findings[0]->Is == Pattern::DenseAlgebra && Key == B.T.Of->Def)
      R.Statements = {B.T.Of->body()};
    llvm::sort(R.Statements,
               [](ir::Node A, ir::Node Z) { return A.id() < Z.id(); });
    Regions.push_back(std::move(R));
  }
  llvm::sort(Regions, [](const Region &A, const Region &Z) {
    return std::pair(A.Findings[0]->Site.id(), A.Findings[0]) <
           std::pair(Z.Findings[0]->Site.id(), Z.Findings[0]);
  });
  return Regions;
}

/// Of the path, the function and the region's turn in it, so that it outlasts
/// edits elsewhere.
std::string identify(const analysis::Function &F, size_t Turn) {
  std::string Name = F.name();
  auto Namesakes =
      llvm::count_if(F.File->Functions, [&](const analysis::Function *Other) {
        return Other->Id < F.Id && Other->shortName() == F.shortName() &&
               Other->name() == Name;
      });
  std::string Key = F.File->path() + "\n" + Name + "\n" +
                    std::to_string(Namesakes) + "\n" + std::to_string(Turn);
  return llvm::utohexstr(llvm::xxh3_64bits(Key) >> 32, /*LowerCase=*/true,
                         /*Width=*/8);
}

Seam seamOf(const Body &B, const Region &R, size_t Turn) {
  const analysis::Function &F = *B.T.Of;
  Seam S{.Id = identify(F, Turn),
         .Function = placeOf(F),
         .Lang = F.Def.module().Lang};
  ir::Range Whole = R.Statements.front().range();
  for (ir::Node Statement : R.Statements)
    Whole.End = std::max(Whole.End, Statement.range().End);
  S.Region = placeOf(F.Def.module(), Whole);
  std::string Subject =
      F.isTopLevel() ? "the top level " : patterns::code(S.Function.Name) + " ";
  if (R.Findings.empty()) {
    S.Where = S.Function.Where;
    S.Where.EndLine = S.Where.EndColumn = 0;
    S.Message = Subject + "matches no pattern, and was named as a seam";
  } else {
    S.Where = headOf(R.Findings[0]->Site);
    S.Message = Subject + R.Findings[0]->Message;
    S.Sure = R.Findings[0]->Sure;
    S.IsScored = R.Findings[0]->IsScored;
  }
  for (const Finding *Found : R.Findings) {
    S.Rule = S.Rule.empty() ? Found->Rule : S.Rule;
    if (llvm::is_contained(S.Patterns, Found->Is))
      continue;
    S.Patterns.push_back(Found->Is);
    S.Sure = std::max(S.Sure, Found->Sure);
    if (Found == R.Findings[0])
      for (const patterns::Note &N : Found->Notes)
        if (N.Site && N.Site != Found->Site)
          S.Notes.push_back(evidence(N.Site, N.Text));
  }
  std::string Grounds = R.Findings.empty() ? "" : R.Findings[0]->Grounds;
  if (S.IsScored)
    S.Notes.push_back({S.Where, Grounds});
  else if (S.Sure == Confidence::Low && !Grounds.empty())
    S.Notes.push_back({S.Where, "against it: " + Grounds});
  inferSourceFacts(B, R, S);
  inferContract(B, R, S);
  return S;
}

} // namespace

std::vector<Seam> seamsOf(const Body &B, const FindOptions &Options,
                          bool IsNamed) {
  std::vector<const Finding *> Wanted;
  for (const Finding &F : B.Found)
    if ((IsNamed || F.Sure >= Options.Least) &&
        (!F.Rule.empty() || !Options.Enables || Options.Enables(F.Is)))
      Wanted.push_back(&F);
  // A user's rule first; then the order in which the patterns ran.
  llvm::sort(Wanted, [](const Finding *A, const Finding *Z) {
    auto Rank = [](const Finding *F) {
      return std::tuple(F->Rule.empty(), F->Sure == Confidence::Low, F->Yields,
                        F);
    };
    return Rank(A) < Rank(Z);
  });
  std::vector<Region> Regions = gather(B, Wanted);
  if (IsNamed && Regions.empty())
    Regions.push_back({.Statements = {B.T.Of->body()}});

  // Ids count the regions that stand at default settings first, so that neither
  // the least confidence nor the choice of checks changes them.
  std::vector<Seam> Seams;
  std::vector<const Finding *> Usual;
  for (const Finding &F : B.Found)
    if (F.Sure >= Confidence::Medium && F.Rule.empty())
      Usual.push_back(&F);
  std::vector<Region> Defaults = gather(B, Usual);
  size_t Others = Defaults.size();
  std::vector<bool> Taken(Defaults.size());
  for (const Region &R : Regions) {
    size_t Turn = 0;
    while (Turn < Defaults.size() &&
           (Taken[Turn] || llvm::none_of(
                               R.Findings,
                               [&](const Finding *F) {
                                 return llvm::is_contained(
                                     Defaults[Turn].Findings, F);
                               })))
      ++Turn;
    if (Turn < Defaults.size())
      Taken[Turn] = true;
    Seams.push_back(seamOf(B, R, Turn < Defaults.size() ? Turn : Others++));
  }
  return Seams;
}

} // namespace seamscan
