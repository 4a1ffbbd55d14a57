// What speaks for and against a finding, beyond its shape. Source seldom shows
// how large the data is, but set-up, drivers and bookkeeping leave other marks.
// The weights rest on judged seams; see docs/accuracy.md.

#include "lib/analysis/Presets.h"
#include "patterns/Patterns.h"

#include "llvm/ADT/StringExtras.h"

#include <functional>

namespace seamscan::patterns {
namespace {

/// The weight against a finding at which its confidence is low.
constexpr int Doubtful = 3;
/// And at which no score can raise it again.
constexpr int Hopeless = 5;

bool isConstructor(const Function &F) {
  return F.Owner && (F.shortName() == "__init__" ||
                     F.shortName() == lastPart(F.Owner->Def.name()));
}

/// How many of the parameters are plainly data, and how many are taken apart.
std::pair<long, long> dataParameters(const Trace &T) {
  auto IsData = [](const Value *P) {
    return P->isArray() || P->Is == Sort::Pointer || P->Is == Sort::List;
  };
  auto IsRead = [&](const Value *P) {
    return llvm::any_of(T.Values, [&](const Value *V) {
      return (isPlace(V) || V->is(Form::Extents)) && V->Operands[0] == P;
    });
  };
  return {llvm::count_if(T.Parameters, IsData),
          llvm::count_if(T.Parameters, IsRead)};
}

long countOwn(const Trace &T, Act Does) {
  return llvm::count_if(T.Events, [&](const Event &E) {
    return E.is(Does) && E.isOwn() && !E.onErrorPath();
  });
}

std::vector<Sign> signsOfFunction(const Body &B) {
  const Function &F = *B.T.Of;
  std::vector<Sign> Signs;
  auto Note = [&](bool Holds, int Weight, std::string_view Text = {}) {
    if (Holds)
      Signs.push_back({Weight, Text});
  };
  std::vector<const CallSite *> Callers = B.Calls.callersOf(F);
  auto Constructs = [](const CallSite *C) { return isConstructor(*C->Caller); };
  Note(isConstructor(F) ||
           (!Callers.empty() && llvm::all_of(Callers, Constructs)),
       3, "it runs only when an object is made");
  Note(B.isPython() && llvm::any_of(B.T.Events,
                                    [](const Event &E) {
                                      return E.is(Act::Return) &&
                                             E.Subject->Is == Sort::Bool;
                                    }),
       4, "the function only answers yes or no");
  Note(B.isPython() ? F.isTopLevel() : F.shortName() == "main", 1,
       "it stands in the program's entry point");
  // In nodes: about six lines, and about fifty.
  constexpr unsigned ShortFunction = 80, LongFunction = 600;
  Note(F.body().size() < ShortFunction, -1);
  Note(F.body().size() >= LongFunction, 1, "the function does much else");

  auto [Data, Read] = dataParameters(B.T);
  if (B.isPython()) {
    Note(Data == 0 && Read < 2 && countOwn(B.T, Act::UnknownCall) >= 2, 2,
         "the function is handed no array, and calls code that is not seen");
    Note(countOwn(B.T, Act::Text) >= 3, 1, "the function works on text");
    Note(B.effects().has(Effect::Clock), 1, "the function reads a clock");
  }

  constexpr long ManyOperations = 20;
  Note(Data >= 2 || Read >= 3, -2);
  Note(B.T.isCompiled(), -2);
  Note(B.effects().has(Effect::SpatialQuery), -3);
  Note(B.Calls.own(F).Does.has(Effect::DeviceWork) ||
           B.Calls.effectsOf(F).has(Effect::Launch),
       -1);
  Note(countOwn(B.T, Act::ArrayOperation) >= ManyOperations, -1);
  return Signs;
}

/// The iterations of L and of the loops inside it, if all are known.
std::optional<double> totalTrips(const Loop &L) {
  double Most = 1;
  for (const Loop *Inner : L.Inner) {
    std::optional<double> Each = totalTrips(*Inner);
    if (!Each)
      return std::nullopt;
    Most = std::max(Most, *Each);
  }
  return L.Trips ? std::optional(*L.Trips * Most) : std::nullopt;
}

bool runsFewTimes(const Body &B, const Loop &L) {
  constexpr double FewInAll = 1024;
  return totalTrips(L).value_or(FewInAll + 1) <= FewInAll ||
         (L.Counter && L.Counter->Is == Sort::Real) ||
         (!L.Trips &&
          presetTrips(B.Calls, *B.T.Of, L).value_or(Loop::FewTrips + 1) <=
              Loop::FewTrips);
}

/// for (r = 0; r <= i / 2; ++r) for (u = 0; u <= (i - 2 * r) / 2; ++u)
bool sumsSeries(const Body &B, const Loop &L) {
  auto IsOrder = [&](const Loop &Each) {
    Value *Stop = Each.Stop;
    return Each.isOwn() && Stop && Stop->is(Form::Operator) &&
           !findSource(Stop, [](Value *V) { return V->is(Form::Extent); }) &&
           !Stop->has(trait::Loaded) && Each.Start->isNumber(0) &&
           findSource(Stop, [](Value *V) {
             return (V->isOperator(ir::Op::Add) &&
                     llvm::none_of(V->Operands,
                                   [](Value *X) { return X->isNumber(); })) ||
                    (V->isOperator(ir::Op::Div) && V->Varies);
           });
  };
  return llvm::count_if(B.T.nest(L), IsOrder) >= 2;
}

/// sum += a[i] * b[j] * c[k] * term[i + j + k];
bool multipliesSeries(const Body &B, const Loop &L) {
  return !L.Writes && llvm::any_of(B.T.accesses(L), [](const Access &A) {
    return A.Place->is(Form::Element) &&
           addsManyCounters(A.Place->Operands.back());
  });
}

/// Whether the parallel axis is in the callers, all of which loop over items.
bool isForOneItem(const Body &B) {
  std::vector<const CallSite *> Callers = B.Calls.callersOf(*B.T.Of);
  return !Callers.empty() &&
         llvm::all_of(Callers, std::mem_fn(&CallSite::IsForEachItem));
}

void addSignsOfLoop(const Body &B, const Loop &L, Finding &F) {
  auto CountOwn = [&](auto Accepts) {
    return llvm::count_if(B.T.accesses(L), [&](const Access &A) {
      return A.isOwn() && Accepts(A);
    });
  };
  auto Stores = [](const Access &A) {
    return A.writes() && A.How != Access::Mode::Append &&
           A.Place->is(Form::Element);
  };
  F.weigh(L.DeclaredParallel, -4);
  // The offsets of a window are few, but each is a whole pass.
  bool IsLocal = F.Is == Pattern::WindowReuse || F.Is == Pattern::GridStencil;
  F.weigh(!IsLocal && runsFewTimes(B, L), 1,
          "it runs few times, at least by default");
  F.weigh(sumsSeries(B, L), 4, "its loops count the terms of a series");
  F.weigh(B.facts(L).UnresolvedCalls >= 5, 1,
          "much of an iteration is not seen");
  F.weigh((B.isPython() || F.Is == Pattern::GraphLabeling) &&
              CountOwn([&](const Access &A) {
                // `table["name"]` is a field, and no book of items.
                Path At = pathOf(A.Place);
                Value *Key = At.Steps.empty() ? nullptr : At.Steps[0].Index;
                return At.Root->Is == Sort::Map &&
                       ((Key ? Key : A.Place)->Varies >= L.bit() ||
                        A.How == Access::Mode::Append);
              }) > 0,
          2, "it keeps its books in a dictionary or set");
  if (!B.isPython()) {
    Value *Range = rangeOf(L);
    bool IsOfElements = F.Is == Pattern::ElementLoop;
    // `mesh.faces()` makes a view, and collects nothing.
    F.weigh(IsOfElements && Range && isLocal(rootOf(Range)) &&
                !rootOf(Range)->isArray() &&
                !(Range == L.Over && mayBeIterator(Range)) &&
                !(Range == L.Over && Range->Is == Sort::Object),
            3, "it runs over what the function has just collected");
    F.weigh(IsOfElements && !nestsLoops(L) && isForOneItem(B), 3,
            "its callers run it once for each item");
    bool Lists = F.Is != Pattern::GraphLabeling &&
                 CountOwn([](const Access &A) {
                   return A.How == Access::Mode::Append;
                 }) > 0;
    bool GivesNumber = llvm::any_of(B.T.Events, [](const Event &E) {
      return E.is(Act::Return) && E.isOwn() && E.Subject &&
             llvm::is_contained({Sort::Bool, Sort::Int, Sort::Real},
                                E.Subject->Is);
    });
    return F.weigh(Lists || GivesNumber, 1,
                   Lists ? "it builds a list"
                         : "the function gives one number");
  }

  F.weigh(!IsLocal && F.Is != Pattern::LaunchLoop &&
              F.Is != Pattern::GraphLabeling && CountOwn(Stores) == 0,
          F.Is == Pattern::ElementLoop ? 2 : 1, "it stores into no array");
  F.weigh((F.Is == Pattern::WindowReuse || F.Is == Pattern::RaggedBatch) &&
              B.facts(L).Does.has(Effect::Random) &&
              dataParameters(B.T).first == 0 && !B.T.Of->Owner &&
              !B.T.Of->isTopLevel(),
          3, "it makes its own data up at random");
  F.weigh(L.Over && L.Over->calls(Role::Sequence), 2,
          "it steps through a range of settings");
  F.weigh(CountOwn([](const Access &A) {
            return A.Place->is(Form::Element) &&
                   A.Place->Operands.back()->Is == Sort::Text;
          }) >= 3,
          1, "it looks things up by name");
  auto IsOfItem = [&](const Value *V) {
    return V->is(Form::Member) && V->Operands[0]->is(Form::Element) &&
           V->Operands[0]->Operands.back() == L.Counter;
  };
  auto SetsObject = [](const Access &A) {
    return A.writes() && (A.Place->is(Form::Member) ||
                          (A.Stored && A.Stored->Is == Sort::Object));
  };
  F.weigh((L.Over && L.Over->Is == Sort::List) || CountOwn(SetsObject) > 0 ||
              llvm::any_of(B.T.values(L), IsOfItem),
          1, "its items are Python objects");
  F.weigh(F.Is == Pattern::ElementLoop && L.In && L.In->Over, 2,
          "it is one part of the work for each of some items");
}

bool isAmidInputOrOutput(const Body &B, const Finding &F) {
  return llvm::any_of(B.ownLoops(), [&](const Loop &L) {
    if (L.Site != F.Site)
      return L.Site.contains(F.Site) &&
             B.facts(L).Does.any({Effect::Io, Effect::Log});
    return llvm::any_of(B.T.events(L), [](const Event &E) {
      return E.calls(Role::Io) && !E.onErrorPath();
    });
  });
}

///   for part in parts: if part.min() < 0: raise ValueError(...)
bool onlyChecks(const Body &B, const Loop &L) {
  auto Has = [&](ir::Kind Wanted) {
    return llvm::any_of(L.Site.subtree(),
                        [&](ir::Node N) { return N.is(Wanted); });
  };
  auto Acts = [](const Event &E) {
    return !E.onErrorPath() && (E.Discarded || E.is(Act::Launch));
  };
  return !L.Writes && L.Data.Class == Dependence::Independent &&
         Has(ir::Kind::Throw) && !Has(ir::Kind::Return) &&
         llvm::none_of(B.T.events(L), Acts);
}

/// One diagonal of a table of intervals, whose entries split at every place:
///   for (w = 2; w < n; ++w) for (i = 0; i < n - w; ++i) for (m = i + 1; ...)
bool fillsDiagonal(const Loop &L) {
  return L.In && L.In->Counter && L.In->Data.Class >= Dependence::Unknown &&
         L.Stop && L.Stop->isOperator(ir::Op::Sub) &&
         L.Stop->Operands[1] == L.In->Counter &&
         llvm::any_of(L.Inner, [&](const Loop *Split) {
           return Split->Stop && (Split->Start->Varies & L.bit()) &&
                  (Split->Stop->Varies & L.In->bit());
         });
}

/// for j in range(n): for k in range(first[j], first[j + 1]): x[row[k]] -= ...
bool visitsOneItem(const Body &B, const Loop &L) {
  return L.In && !L.DeclaredParallel && !nestsLoops(L) && L.Stop &&
         L.Stop->is(Form::Element) && (L.Stop->Varies & L.In->bit()) &&
         !B.facts(*L.In).isParallel();
}

/// Each of these is enough alone.
std::string_view decisiveSign(const Body &B, const Finding &F) {
  // The arrays that a constructor forms outside any loop are tables.
  if (B.isPython() && B.T.Of->shortName() == "__init__" &&
      (F.Is == Pattern::BigIntermediate || F.Is == Pattern::ElementLoop) &&
      llvm::none_of(B.ownLoops(), [&](const Loop &L) {
        return !L.isShort() && L.Site.contains(F.Site);
      }))
    return "it makes a table, once for each object";
  for (const Loop &L : B.ownLoops()) {
    if (L.Site == F.Site && F.Is == Pattern::ElementLoop && visitsOneItem(B, L))
      return "it visits the entries of one item, in a loop that is serial";
    if (L.Site.contains(F.Site) && onlyChecks(B, L))
      return "its loop only checks, and leaves no result";
    if (L.Site == F.Site && F.Is != Pattern::ElementLoop && fillsDiagonal(L))
      return "it fills one diagonal of a table of intervals";
  }
  // The main loop of a script that also plots is still its main loop.
  if (F.Is != Pattern::GridStencil && B.isPresentation() &&
      !B.isInHotLoop(F.Site))
    return "the function is mostly there to plot or to write";
  return {};
}

} // namespace

bool hasDecisiveSign(const Body &B, const Loop &L) {
  return onlyChecks(B, L) || visitsOneItem(B, L) || fillsDiagonal(L) ||
         sumsSeries(B, L) || multipliesSeries(B, L);
}

void weighSigns(Body &B) {
  std::optional<std::vector<Sign>> Shared;
  for (Finding &F : B.Found) {
    if (F.Sure == Confidence::Low || F.Is == Pattern::CudaIncumbent ||
        F.Is == Pattern::DenseAlgebra)
      continue;
    if (std::string_view Sign = decisiveSign(B, F); !Sign.empty()) {
      F.Sure = Confidence::Low;
      F.Grounds = Sign;
      F.IsRuledOut = true;
      continue;
    }
    if (!Shared)
      Shared = signsOfFunction(B);
    auto Loops = B.ownLoops();
    if (auto At = llvm::find_if(
            Loops, [&](const Loop &L) { return L.Site == F.Site; });
        At != Loops.end())
      addSignsOfLoop(B, *At, F);
    F.weigh(isAmidInputOrOutput(B, F), 2, "its loop reads, writes or prints");
    F.weigh(B.isPython() && F.Is != Pattern::RaggedBatch &&
                B.effects().has(Effect::Solve),
            1, "a library's solver runs beside it");
    F.weigh(F.Sure == Confidence::High, -1);
    F.weigh(F.Is == Pattern::GridStencil, -2);
    llvm::append_range(F.Signs, *Shared);

    int Against = 0;
    llvm::SmallVector<llvm::StringRef> Texts;
    for (const Sign &S : F.Signs) {
      Against += S.Weight;
      if (S.Weight > 0)
        Texts.push_back(S.Text);
    }
    if (Against >= Doubtful) {
      F.Sure = Confidence::Low;
      F.Grounds = llvm::join(Texts, "; ");
      F.IsRuledOut =
          Against >= Hopeless || llvm::any_of(F.Signs, [](const Sign &S) {
            return S.Weight >= Doubtful;
          });
    }
  }
}

} // namespace seamscan::patterns
