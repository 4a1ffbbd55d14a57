#include "gates/Screen.h"

#include "gates/Gates.h"
#include "gates/Prompt.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::gates {
namespace {

/// Why the evaluation cannot proceed once G has fired.
std::string_view consequence(Gate G) {
  switch (G) {
  case Gate::A:
    return "Warp's GPU path runs only on NVIDIA hardware";
  case Gate::B:
    return "a kernel would pay for that crossing on every call";
  case Gate::C:
    return "no work is left in the region for a custom kernel to change";
  case Gate::D:
    return "a Warp kernel has no headroom to be measured in";
  case Gate::E:
    return "Warp is a compiled dependency that compiles kernels at run time "
           "into a writable cache";
  case Gate::F:
    return "even with the stage free, nothing material would change";
  }
  return {};
}

void settleState(Seam &S) {
  for (Gate G : AllGates)
    if (S.gate(G).Status == GateStatus::Fired) {
      S.Standing = State::Abort;
      S.Abort = "ABORT — Gate " + std::string(spelling(G)) + ": " +
                S.gate(G).Reason + "; " + std::string(consequence(G)) + ".";
      return;
    }
  S.Abort.clear();
  S.Standing = S.gate(Gate::A).Status == GateStatus::Clear
                   ? State::AwaitingAuthorization
                   : State::AwaitingIntent;
}

void warnOnce(std::vector<Evidence> &Warnings, Evidence Warning) {
  if (llvm::none_of(Warnings, [&](const Evidence &E) {
        return E.Where == Warning.Where && E.Text == Warning.Text;
      }))
    Warnings.push_back(std::move(Warning));
}

void correctContract(const Case &C, Contract &Terms,
                     std::vector<Evidence> &Warnings) {
  for (Field F : AllFields) {
    std::string Key(spelling(F));
    Claim Corrected{.Known = Label::Observed};
    bool Contested = false;
    for (const Statement *S : C.Statements)
      if (const auto &Entry = S->Corrections[static_cast<size_t>(F)]) {
        Contested |= !Corrected.From.empty() && Corrected.Value != Entry->Value;
        Corrected.Value = Entry->Value;
        Corrected.From.push_back(
            Case::cite(*S, Entry->Where, Key + ": " + Entry->Value));
      }
    if (Contested)
      warnOnce(Warnings,
               {Corrected.From[0].Where,
                contradiction("`" + Key + "`", Corrected.From).Reason +
                    "; the inferred value stands"});
    else if (!Corrected.From.empty())
      Terms[F] = std::move(Corrected);
  }
}

void checkScopes(const Grounds &Known, std::span<const FunctionPlace> Functions,
                 std::vector<Evidence> &Warnings) {
  for (const Statement &S : Known.Settings.Statements) {
    size_t Before = Warnings.size();
    for (const Stated<std::string> &Glob : S.Paths)
      if (llvm::none_of(Known.Files, [&](const std::string &Path) {
            return coversPath(Glob.Value, Path);
          }))
        Warnings.push_back({Glob.Where, "the statement's scope `" + Glob.Value +
                                            "` matches no file"});
    for (const Stated<std::string> &Name : S.Functions)
      if (llvm::none_of(Functions, [&](const FunctionPlace &F) {
            return coversFunction(Name.Value, F);
          }))
        Warnings.push_back({Name.Where, "the statement's scope `" + Name.Value +
                                            "` matches no function"});
    if (Warnings.size() == Before && !S.Paths.empty() && !S.Functions.empty() &&
        llvm::none_of(Functions,
                      [&](const FunctionPlace &F) { return covers(S, F); }))
      Warnings.push_back({S.Where, "the statement's scope matches nothing: "
                                   "none of its functions is in its paths"});
  }
}

/// The seam's largest share, in a representative profile if one shows it.
std::optional<Cost> measuredCost(const Seam &S, std::span<const Costs> Runs) {
  std::optional<Cost> Best;
  std::pair<bool, double> BestRank;
  for (const Costs &Run : Runs)
    if (const Costs::Stage *Stage = Run.of(S.Function)) {
      Cost Found = Run.cost(*Stage);
      std::pair Rank(Run.profile().Representative, Found.Share);
      if (!Best || Rank > BestRank) {
        Best = Found;
        BestRank = Rank;
      }
    }
  return Best;
}

bool readsBefore(const Seam &A, const Seam &B) {
  auto Key = [](const Seam &S) {
    return std::tuple(S.Measured ? -S.Measured->Share : 1.0, S.Part,
                      -static_cast<int>(S.Sure), S.IsScored,
                      std::string_view(S.Where.Path), S.Where.Line,
                      S.Where.Column, std::string_view(S.Id));
  };
  return Key(A) < Key(B);
}

} // namespace

bool weighsEverySeam(const Grounds &Known) { return !Known.Profiles.empty(); }

bool namesFunctions(const Grounds &Known) {
  return !Known.Profiles.empty() || !Known.Settings.Statements.empty();
}

Screening screen(std::vector<Seam> &Seams, const Grounds &Known,
                 std::span<const FunctionPlace> Functions,
                 std::span<const Hazard> Hazards,
                 const std::function<bool(const Seam &)> &Reported) {
  Screening Result{.Warnings = Known.Warnings};
  checkScopes(Known, Functions, Result.Warnings);
  std::vector<Costs> Runs;
  Runs.reserve(Known.Profiles.size());
  for (const Profile &Run : Known.Profiles)
    Runs.emplace_back(Run, Known.Root, Functions, Result.Warnings);
  manifest::Index Manifests(Known.Manifests);

  std::vector<Case> Cases;
  Cases.reserve(Seams.size());
  std::vector<const Seam *> Standing;
  for (Seam &S : Seams) {
    const Case &C = Cases.emplace_back(S, Known);
    for (Evidence &Fault : Manifests.describe(S))
      warnOnce(Result.Warnings, std::move(Fault));
    correctContract(C, S.Terms, Result.Warnings);
    for (const Hazard &H : Hazards)
      if (affects(H, S))
        S.Notes.push_back({H.Where, "its kernel has a hazard: " + H.Message});
    S.Measured = measuredCost(S, Runs);
    S.gate(Gate::A) = judgeDeployment(C);
    S.gate(Gate::B) = judgeBoundary(C);
    S.gate(Gate::C) = judgeDenseAlgebra(C);
    S.gate(Gate::D) = judgeMatureCuda(C, Hazards);
    S.gate(Gate::E) = judgeObligations(C);
    S.gate(Gate::F) = {};
    settleState(S);
    if (S.Measured && S.Standing != State::Abort)
      Standing.push_back(&S);
  }
  for (size_t I = 0; I < Seams.size(); ++I) {
    Seams[I].gate(Gate::F) = judgeTooSmall(Cases[I], Runs, Standing);
    settleState(Seams[I]);
  }

  for (const Costs &Run : Runs)
    llvm::append_range(Result.Census, census(Run, Seams));
  if (Reported)
    llvm::erase_if(Seams, [&](const Seam &S) { return !Reported(S); });
  llvm::sort(Seams, readsBefore);

  for (State Wanted :
       {State::Abort, State::AwaitingAuthorization, State::AwaitingIntent})
    if (llvm::is_contained(llvm::map_range(Seams, std::mem_fn(&Seam::Standing)),
                           Wanted))
      Result.Standing = Wanted;
  if (Result.Standing == State::AwaitingIntent)
    Result.Next = intentQuestion(Seams, Known);
  else if (Result.Standing == State::AwaitingAuthorization)
    Result.Next = authorizationPreview(Seams, Known);
  return Result;
}

} // namespace seamscan::gates
