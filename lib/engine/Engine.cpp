#include "lib/engine/Engine.h"
#include "lib/analysis/Threads.h"

#include "lib/engine/LookUp.h"
#include "lib/engine/Places.h"
#include "lib/engine/Regions.h"
#include "patterns/Knowledge.h"
#include "patterns/Patterns.h"

namespace seamscan {
namespace {

using analysis::Function;
using analysis::inParallel;

constexpr std::string_view OnDevice =
    "it is device code; the seam is the host function that launches it";

/// As whyExempt, as far as that shows without a trace.
std::string_view exemption(const Function &F) {
  if (F.has(ir::flag::Damaged))
    return "it holds a syntax error";
  if (!F.isPython() && (F.isTopLevel() || F.has(ir::flag::Macro)))
    return "it is no function";
  if (F.has(ir::flag::Kernel) ||
      (F.has(ir::flag::Device) && !F.has(ir::flag::Host)))
    return OnDevice;
  return {};
}

std::vector<Seam> analyse(const analysis::Summaries &Calls, const Function &F,
                          const FindOptions &Options, bool IsNamed,
                          std::vector<Evidence> *Reasons = nullptr) {
  bool OnlyPatterns = !IsNamed && !Reasons && !Options.Rules;
  if (OnlyPatterns && !exemption(F).empty())
    return {};
  std::unique_ptr<analysis::Trace> T =
      trace(Calls.program(), F,
            OnlyPatterns ? analysis::Depth::DeepOnHost : analysis::Depth::Deep);
  std::string_view Exempt = whyExempt(*T);
  patterns::Body B(Calls, *T);
  if (Exempt.empty())
    patterns::findAll(B);
  else if (Reasons)
    Reasons->push_back({placeOf(F).Where, std::string(Exempt)});
  if (Options.Rules && !F.has(ir::flag::Damaged))
    Options.Rules(B);
  if (Reasons)
    for (const patterns::Note &N : B.Declined)
      if (llvm::none_of(B.Found, [&](const patterns::Finding &Found) {
            return Found.Site.contains(N.Site);
          }))
        Reasons->push_back(evidence(N.Site, N.Text));
  return seamsOf(B, Options, IsNamed);
}

} // namespace

std::string_view whyExempt(const analysis::Trace &T) {
  return T.isDeviceCode() ? OnDevice : exemption(*T.Of);
}

std::shared_ptr<const analysis::Library> builtinLibrary() {
  static const auto Known =
      std::make_shared<const analysis::Library>(patterns::builtinKnowledge());
  return Known;
}

Engine::Engine(std::vector<const ir::Module *> Modules,
               std::shared_ptr<const analysis::Library> Known)
    : Known(std::move(Known)), Linked(std::make_unique<analysis::Program>(
                                   std::move(Modules), *this->Known)),
      Calls(std::make_unique<analysis::Summaries>(*Linked)) {}

Engine::~Engine() = default;

llvm::Expected<std::vector<Seam>>
Engine::find(const FindOptions &Options) const {
  std::vector<const Function *> Named;
  for (const FunctionName &Name : Options.Named) {
    llvm::Expected<std::vector<const Function *>> Found = lookUp(*Linked, Name);
    if (!Found)
      return Found.takeError();
    llvm::append_range(Named, *Found);
  }
  auto IsSelected = [&](const analysis::Unit &File) {
    return !Options.Selects || Options.Selects(*File.IR);
  };
  auto MemoryFor = [&](const analysis::Unit &File) {
    auto IsHere = [&](const Function *F) { return F->File == &File; };
    return llvm::any_of(Named, IsHere) ? nullptr : Options.Memory;
  };

  std::vector<Seam> Seams;
  std::vector<const analysis::Unit *> Work;
  for (const analysis::Unit &File : Linked->units())
    if (!IsSelected(File) || !MemoryFor(File) ||
        !Options.Memory->recall(File, Seams))
      Work.push_back(&File);
  std::vector<std::vector<Seam>> Each(Work.size());
  inParallel(Options.Threads, Work.size(), [&](size_t I) {
    const analysis::Unit &File = *Work[I];
    bool IsWhole = IsSelected(File);
    analysis::Reads Read;
    Read.record([&] {
      File.noteRead();
      for (const Function *F : File.Functions)
        if (bool IsNamed = llvm::is_contained(Named, F); IsWhole || IsNamed)
          llvm::move(analyse(*Calls, *F, Options, IsNamed),
                     std::back_inserter(Each[I]));
    });
    if (IsWhole && MemoryFor(File))
      Options.Memory->keep(File, Each[I], Read);
  });

  for (std::vector<Seam> &Some : Each)
    llvm::move(Some, std::back_inserter(Seams));
  llvm::sort(Seams, [](const Seam &A, const Seam &Z) {
    return std::tie(A.Where.Path, A.Where.Line, A.Where.Column, A.Id) <
           std::tie(Z.Where.Path, Z.Where.Line, Z.Where.Column, Z.Id);
  });
  return Seams;
}

llvm::Expected<std::vector<Explanation>>
Engine::explain(const FunctionName &Name, const FindOptions &Options) const {
  llvm::Expected<std::vector<const Function *>> Found = lookUp(*Linked, Name);
  if (!Found)
    return Found.takeError();
  FindOptions Any{.Least = Confidence::Low, .Rules = Options.Rules},
      Usual{.Rules = Options.Rules};
  std::vector<Explanation> All(Found->size());
  inParallel(1, All.size(), [&](size_t I) {
    const Function &F = *(*Found)[I];
    Explanation &Why = All[I];
    Why.Function = placeOf(F);
    Why.Own = analyse(*Calls, F, Any, /*IsNamed=*/false, &Why.Reasons);
    if (Why.Own.empty() && Why.Reasons.empty())
      Why.Reasons.push_back({Why.Function.Where,
                             "it holds no loop over data, and no array "
                             "expression or call that a pattern looks for"});
    for (const Function *Reached : Calls->reachedFrom(F))
      if (Reached != &F)
        llvm::append_range(Why.Reached,
                           analyse(*Calls, *Reached, Usual, /*IsNamed=*/false));
  });
  return All;
}

std::vector<FunctionPlace> Engine::functions() const {
  std::vector<FunctionPlace> All;
  for (const Function &F : Linked->functions())
    if (F.isPython() || !F.isTopLevel())
      All.push_back(placeOf(F));
  return All;
}

llvm::Expected<std::vector<FunctionPlace>>
Engine::functions(const FunctionName &Name) const {
  llvm::Expected<std::vector<const Function *>> Found = lookUp(*Linked, Name);
  if (!Found)
    return Found.takeError();
  std::vector<FunctionPlace> All;
  for (const Function *F : *Found)
    All.push_back(placeOf(*F));
  return All;
}

} // namespace seamscan
