#include "gates/profile/Costs.h"

#include "gates/profile/Locate.h"
#include "lib/config/Quantity.h"

namespace seamscan::gates {

Costs::Costs(const Profile &Run, std::string_view Root,
             std::span<const FunctionPlace> Functions,
             std::vector<Evidence> &Warnings)
    : Run(&Run) {
  Locator Project(Root, Functions);
  bool IsTable = Run.Format == ProfileFormat::StageTable;
  // A sampler gives a function one frame for each of its lines.
  std::map<std::tuple<const FunctionPlace *, std::string, std::string>,
           uint32_t>
      Indices;
  std::vector<uint32_t> StageOf;
  for (const Frame &F : Run.Frames) {
    Located In = IsTable ? Project.stage(F.Name) : Project.frame(F);
    if (In.Ambiguous && !F.Path.empty())
      if (Located InFile = Project.stage(F.Path + ":" + F.Name);
          !InFile.Functions.empty())
        In = std::move(InFile);
    bool IsFunction = !In.Functions.empty() && In.Module.empty();
    auto [At, IsNew] = Indices.try_emplace(
        IsFunction ? std::tuple(In.Functions[0], std::string(), std::string())
                   : std::tuple(nullptr, F.File, F.Name),
        Stages.size());
    StageOf.push_back(At->second);
    if (!IsNew)
      continue;

    Stage &S = Stages.emplace_back(Stage{.Name = F.Name, .File = F.File});
    if (IsFunction) {
      S.Name = IsTable ? F.Name : In.Functions[0]->Name;
      S.Where = In.Functions[0]->Where;
    } else if (!In.Module.empty()) {
      S.Where = Place{In.Module};
    } else if (!F.File.empty() && !Project.file(F.File).empty()) {
      // A lambda or a comprehension, whose time its function has already.
      S.Name.clear();
    }
    for (const FunctionPlace *Function : In.Functions) {
      auto [Entry, IsFirst] =
          ByFunction.try_emplace(key(*Function), At->second);
      // The narrower stage is the better bound.
      const Place &Held = *Stages[Entry->second].Where;
      if (!IsFirst && Held.Line == 0 &&
          (IsFunction || In.Module.size() > Held.Path.size()))
        Entry->second = At->second;
    }
    if (In.Ambiguous && IsTable)
      Warnings.push_back({{Run.Path},
                          "stage `" + F.Name +
                              "` could name several functions or modules, and "
                              "is given to none; write it as FILE:FUNCTION"});
  }
  if (Run.Stacks.empty())
    addFrames(StageOf);
  else
    addStacks(StageOf);
  if (ByFunction.empty())
    Warnings.push_back(
        {{Run.Path},
         "nothing in this profile matches a function of the project"});
}

void Costs::addFrames(std::span<const uint32_t> StageOf) {
  for (size_t I = 0; I < StageOf.size(); ++I) {
    const Frame &F = Run->Frames[I];
    Stage &S = Stages[StageOf[I]];
    S.Weight = std::min(S.Weight + F.Weight, Run->Total);
    S.Self += F.Self;
    S.PeakBytes = std::max(S.PeakBytes, F.PeakBytes);
    if (F.BudgetBytes)
      S.BudgetBytes =
          std::min(S.BudgetBytes.value_or(*F.BudgetBytes), *F.BudgetBytes);
  }
  for (const CallEdge &Call : Run->Calls)
    Stages[StageOf[Call.Caller]].Callees[StageOf[Call.Callee]] += Call.Weight;
}

void Costs::addStacks(std::span<const uint32_t> StageOf) {
  // A function that recurses counts once in a stack.
  std::vector<const Stack *> LastSeen(Stages.size());
  for (const Stack &Sample : Run->Stacks) {
    Stage *Caller = nullptr;
    for (uint32_t Index : Sample.Frames) {
      uint32_t Id = StageOf[Index];
      if (std::exchange(LastSeen[Id], &Sample) != &Sample) {
        Stages[Id].Weight += Sample.Weight;
        if (Caller)
          Caller->Callees[Id] += Sample.Weight;
      }
      Caller = &Stages[Id];
    }
    if (Caller)
      Caller->Self += Sample.Weight;
  }
}

const Costs::Stage *Costs::of(const FunctionPlace &F) const {
  auto At = ByFunction.find(key(F));
  return At == ByFunction.end() ? nullptr : &Stages[At->second];
}

Cost Costs::cost(const Stage &S) const {
  double Share = S.Weight / Run->Total;
  return {Share,
          Run->Timed ? std::optional(S.Weight) : std::nullopt,
          {{Run->Path},
           "`" + S.Name + "` takes " + Run->amount(S.Weight) + " of " +
               Run->amount(Run->Total) + " (" + formatShare(Share) + ")"}};
}

} // namespace seamscan::gates
