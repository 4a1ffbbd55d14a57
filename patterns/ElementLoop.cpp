// element-loop: independent numeric work for each particle, face, cell or
// pixel.

#include "patterns/ElementWords.h"
#include "patterns/Patterns.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Elements = Pattern::ElementLoop;

/// How many long loops deep the nest is.
unsigned depthOf(const Loop &L) {
  unsigned Deepest = 0;
  for (const Loop *Inner : L.Inner)
    Deepest = std::max(Deepest, depthOf(*Inner));
  return Deepest + (L.isShort() ? 0 : L.Axes);
}

/// The least arithmetic in an iteration, by how plainly the loop is a hot one.
unsigned leastArithmetic(const Body &B, const Loop &L) {
  bool IsCompiled = B.T.isCompiled();
  unsigned Depth = depthOf(L);
  if (IsCompiled && Depth > (L.DeclaredParallel ? 1 : 3))
    return 1;
  if (L.DeclaredParallel || (IsCompiled && Depth > 1) || Depth > 3)
    return 3;
  return IsCompiled || Depth > 1 ? 7 : 12;
}

/// The updates at places that the data names.
long scattersOf(const Body &B, const Loop &L) {
  return llvm::count_if(B.T.accesses(L), [](const Access &A) {
    // vertices[corner].normal += n
    Value *Cell = A.Place->is(Form::Member) ? A.Place->Operands[0] : A.Place;
    return A.How == Access::Mode::Update && A.isNear() &&
           Cell->is(Form::Element) &&
           llvm::any_of(Cell->Operands.drop_front(),
                        [](Value *Index) {
                          return Index->has(trait::Loaded) &&
                                 !Index->is(Form::Slice);
                        }) &&
           arrayOf(A.Place)->Is != Sort::Map;
  });
}

/// The arithmetic, with what stands in for it: reads and updates at places that
/// the data names, small matrix products, and the helpers that a compiled
/// function was handed.
unsigned workOf(const Body &B, const Loop &L) {
  const LoopFacts &Facts = B.facts(L);
  auto Scatters = scattersOf(B, L);
  auto Gathers = llvm::count_if(B.T.values(L), [&](const Value *V) {
    if (!V->is(Form::Element) || !(V->Varies & L.bit()) ||
        !V->Operands.back()->is(Form::Element))
      return false;
    // In a template the elements' type is a parameter.
    bool MayBeReal = V->Is == Sort::Unknown && !V->Indexes && depthOf(L) > 3;
    // A project's own vector shows itself by being added or subtracted.
    auto Adds = [&](const Event &E) {
      return E.is(Act::Arithmetic) && E.isOwn() &&
             E.Subject->O <= ir::Op::Sub && E.Subject->is(Form::Operator) &&
             llvm::is_contained(E.Subject->Operands, V);
    };
    return V->Is == Sort::Real ||
           (!B.isPython() &&
            (MayBeReal || ((V->Is == Sort::Vector || V->Is == Sort::Object) &&
                           llvm::any_of(B.T.events(L), Adds))));
  });
  auto Products = llvm::count_if(B.T.events(L), [&](const Event &E) {
    return B.isPython() && !L.Inner.empty() && E.is(Act::Dense) && E.isOwn() &&
           (E.varies() & L.bit()) && !canUseDevice(E.Subject->Uses);
  });
  bool IsMarked = B.T.isCompiled() || L.DeclaredParallel;
  unsigned Work = (IsMarked ? Facts.Arithmetic : Facts.Direct) +
                  static_cast<unsigned>(3 * Scatters + 2 * Products +
                                        2 * std::min(Gathers, 3L));
  // Whoever compiles a loop of look-ups has found it slow.
  auto LookUps = llvm::count_if(B.T.accesses(L), [&](const Access &A) {
    return B.isPython() && !A.writes() && A.Place->is(Form::Element) &&
           (A.Place->Varies >= L.bit()) && !L.In &&
           llvm::any_of(A.Place->Operands.drop_front(), [](Value *Index) {
             return Index->has(trait::Loaded) && !Index->is(Form::Slice);
           });
  });
  if (IsMarked)
    return Work + 3 * static_cast<unsigned>(std::min(LookUps, 2L)) +
           3 * static_cast<unsigned>(Scatters) + 7 * Facts.UnresolvedCalls;
  return Work - std::min(Work, 2 * Facts.UnresolvedCalls);
}

/// for (h : mesh.halfedges(v)), or for (k = 0; k < count[i]; ++k), of a `v` or
/// `i` that the caller gives.
bool visitsNeighbours(const Body &B, const Loop &L) {
  Value *Range = L.Over ? L.Over : L.Stop;
  return !Range->is(Form::Operator) && !Range->calls(Role::Zip) &&
         !Range->Operands.empty() &&
         llvm::any_of(Range->Operands.drop_front(), [&](Value *V) {
           return llvm::is_contained(B.T.Parameters, unwrap(V)) &&
                  (V->Is == Sort::Int || V->Is == Sort::Object);
         });
}

/// Python loops over files, layers, images and settings as readily as over
/// elements, and then each iteration is already a whole parallel operation.
bool worksOnWholeArrays(const Body &B, const Loop &L, bool Nests) {
  auto IsWhole = [&](const Event &E) {
    bool Sorts = E.calls(Role::Sort) || E.calls(Role::Compact) ||
                 E.calls(Role::Count) || E.calls(Role::HostRoutine) ||
                 E.calls(Role::Fit) ||
                 (E.calls(Role::Sequence) && E.In == &L && E.isOwn());
    return !E.onErrorPath() && (Sorts || E.is(Act::Mask) ||
                                (E.is(Act::Call) && !E.Inlined &&
                                 B.Calls.effectsOf(E).any(
                                     {Effect::Irregular, Effect::Unresolved})));
  };
  if (B.facts(L).DeviceOperations == 0 && llvm::none_of(B.T.events(L), IsWhole))
    return false;
  // x[b, y, x] is a scalar, wherever x lives.
  return !Nests || llvm::none_of(B.T.accesses(L), [&](const Access &A) {
    LoopMask Counters = 0;
    for (const Path::Step &S : pathOf(A.Place).Steps)
      Counters |= S.Index && !S.Index->is(Form::Slice)
                      ? S.Index->Varies & longLoops(A) & ~(L.bit() - 1)
                      : 0;
    return (Counters & (Counters - 1)) != 0 && !A.Place->isArray() &&
           rootOf(A.Place)->Is != Sort::Map && !isPrivate(rootOf(A.Place), L);
  });
}

std::string_view signAgainstElements(const Body &B, const Loop &L) {
  const LoopFacts &Facts = B.facts(L);
  bool IsMarked = L.DeclaredParallel || B.T.isCompiled();
  // A little text among much arithmetic is an assertion's message.
  auto Texts = llvm::count_if(B.T.events(L), [&](const Event &E) {
    // One that is printed under a condition reports trouble.
    if (!E.is(Act::Text))
      return false;
    bool IsOccasional = !B.isPython() && E.Under && L.encloses(E.Under->In) &&
                        E.Under->Arm >= 0 && E.Subject->isOperator(ir::Op::Shl);
    return !E.onErrorPath() && !E.isOptional(&L) && !IsOccasional;
  });
  bool IsTextual = (Facts.Does.has(Effect::Text) || Texts > 2) &&
                   Facts.Numeric < 10 * (Texts > 0 ? Texts : 4);
  if (IsTextual)
    return "its work is on text";
  if (Facts.Does.any({Effect::Launch, Effect::Clock}))
    return Facts.Does.has(Effect::Launch) ? "it launches a kernel"
                                          : "it reads a clock";
  if (isMatrixProduct(B, L))
    return "it is a matrix product";
  bool Nests = nestsLoops(L);
  // The loop of a `for_each` of the project's own.
  if (!B.isPython() && Facts.Arithmetic == 0 &&
      llvm::any_of(B.T.events(L), [&](const Event &E) {
        return E.is(Act::UnknownCall) && E.Site[0].is(ir::Kind::Name) &&
               llvm::any_of(B.T.Parameters, [&](const Value *P) {
                 return P->Name == E.Site[0].name();
               });
      }))
    return "it only calls the function that it is handed";
  if (B.isPython() && L.Over && L.Over->calls(Role::MapType))
    return "it runs over the entries of a dictionary";
  if (B.isPython() && L.Over && !IsMarked && findSource(L.Over, [](Value *V) {
        return V->calls(Role::Text) && V->Site[0].name() == "split";
      }))
    return "it parses text";
  if (!IsMarked && B.isPython() && worksOnWholeArrays(B, L, Nests))
    return "each iteration works on whole arrays";
  if (workOf(B, L) < leastArithmetic(B, L))
    return "an iteration does little arithmetic on data";
  if (!IsMarked && Facts.Numeric < (B.isPython() && !Nests ? 4 : 2) &&
      (B.isPython() || !Nests) &&
      scattersOf(B, L) < (Facts.Numeric > 0 && !Nests ? 2 : 3))
    return "its arithmetic is not plainly on real numbers";
  if (!IsMarked && !Nests && L.Stop && visitsNeighbours(B, L))
    return "it visits the neighbours of one element";
  return {};
}

/// for (i = 0; i < n; ++i) sum += mass[i] * speed[i];
bool isPlainSum(const Body &B, const Loop &L) {
  constexpr unsigned MostArithmetic = 10;
  return L.Data.Class == Dependence::Reduction && depthOf(L) == 1 &&
         B.facts(L).Arithmetic <= MostArithmetic &&
         B.facts(L).UnresolvedCalls == 0 &&
         llvm::none_of(B.T.events(L),
                       [](const Event &E) { return E.calls(Role::Math); }) &&
         llvm::none_of(B.T.accesses(L), [&](const Access &A) {
           bool IsIndirect = A.Place->is(Form::Element) &&
                             A.Place->Operands.back()->has(trait::Loaded);
           return (A.writes() || IsIndirect) && A.Place->Varies >= L.bit();
         });
}

void findInElementLoop(Body &B, const Loop &L) {
  const LoopFacts &Facts = B.facts(L);
  if (!Facts.isParallel())
    return B.decline(Elements, L.Site, Facts.Obstacle);
  if (std::string_view Sign = signAgainstElements(B, L); !Sign.empty()) {
    if (!findLightLoop(B, L))
      B.decline(Elements, L.Site, Sign);
    return;
  }
  Value *Output = arrayOver(B, L, true), *Input = arrayOver(B, L, false);
  bool Delegates =
      (L.DeclaredParallel || B.T.isCompiled()) &&
      Facts.Does.any({Effect::Unresolved, Effect::WritesArguments});
  // A flat sum is one term of something larger, such as the distance of a pair.
  // Sums of matrices, as of normal equations, are the result itself.
  auto SumsMatrix = [&](const Event &E) {
    return E.is(Act::Arithmetic) && E.In == &L && E.isOwn() &&
           E.Subject->isOperator(ir::Op::Add) && E.Subject->isArray() &&
           E.Subject->Uses == Framework::Eigen &&
           L.Data.Class == Dependence::Reduction;
  };
  bool Reduces = Input && (L.DeclaredParallel || depthOf(L) > 1 ||
                           Facts.Arithmetic >= 40 ||
                           llvm::any_of(B.T.events(L), SumsMatrix));
  // The vertices of a sphere or a lattice are listed once, at set-up.
  bool OnlyLists = llvm::all_of(B.T.accesses(L), [&](const Access &A) {
    return !A.writes() || A.How == Access::Mode::Append ||
           isPrivate(rootOf(A.Place), L);
  });
  bool IsTable =
      !Input && !Delegates &&
      ((B.isPython() && depthOf(L) < 2) ||
       (Facts.Does.has(Effect::Random) && (depthOf(L) < 2 || OnlyLists)) ||
       (OnlyLists && Facts.Arithmetic < 40));
  if ((!Output && !Delegates && !Reduces) || IsTable)
    return B.decline(Elements, L.Site,
                     IsTable ? "it reads no array of elements"
                             : "it leaves no result for each element");

  // The seam is then the nest over each volume's cells.
  if (B.isPython() && OnlyLists && Output && Input && depthOf(L) > 3 &&
      !B.T.isCompiled())
    return B.decline(Elements, L.Site, "its items are whole volumes");
  if (!Output && isPlainSum(B, L))
    return B.decline(Elements, L.Site,
                     "it is a plain sum or extremum, as libraries have it");

  bool IsSure =
      L.DeclaredParallel || (Facts.Arithmetic >= 3 * leastArithmetic(B, L) &&
                             Facts.Whole.Class <= Dependence::Scatter);
  Finding &F = reportElements(B, L);
  F.Sure = IsSure ? Confidence::High : Confidence::Medium;
  // The sum of a costly term over a whole array stands for an inner loop.
  bool SumsTerms = llvm::any_of(B.T.events(L), [&](const Event &E) {
    return E.is(Act::Reduction) && E.isOwn() &&
           E.Subject->calls(Role::Reduction) &&
           findSource(E.Operands[0], [&](Value *V) {
             return V->calls(Role::Math) && (V->Varies & L.bit());
           });
  });
  // So does a helper's loop over arrays that every iteration hands it whole.
  bool SumsInHelper = llvm::any_of(B.T.nest(L), [&](const Loop &Inner) {
    return !Inner.isOwn() && !Inner.isShort() && Inner.Counter && Inner.Stop &&
           !Inner.Stop->Varies && Inner.Stop->is(Form::Extent) &&
           llvm::is_contained(B.T.Parameters, unwrap(Inner.Stop->Operands[0]));
  });
  F.weigh(SumsInHelper, -1);
  F.weigh(B.isPython() && !nestsLoops(L) && !SumsTerms && !SumsInHelper, 2,
          "it is one flat loop");
  F.weigh(B.isPython() && OnlyLists && Output, 2, "it only fills a list");
  auto Reads = llvm::count_if(B.T.accesses(L), [&](const Access &A) {
    // An accessor may call another.
    return A.Calls <= (A.Place->is(Form::Element) ? 2 : 1) &&
           (A.How == Access::Mode::Read || A.How == Access::Mode::Update) &&
           A.Place->Varies >= L.bit();
  });
  F.weigh(!B.isPython() && Reads < 2, 3, "it reads little data");
  // As an initial state is set. An escape-time or ray loop iterates or calls.
  auto Iterates = [](const Loop &Inner) {
    return !Inner.isShort() && Inner.Data.Class != Dependence::Independent;
  };
  F.weigh(!B.isPython() && Reads == 0 && Output &&
              llvm::none_of(B.T.nest(L), Iterates) &&
              llvm::none_of(B.T.events(L),
                            [](const Event &E) {
                              return E.is(Act::UnknownCall) ||
                                     (E.is(Act::Call) && !E.Inlined);
                            }),
          7, "it fills an array by a formula of the place alone");
}

} // namespace

void findElementLoop(Body &B) {
  for (const Loop &L : B.ownLoops())
    if (!B.isFound(Elements, L))
      findInElementLoop(B, L);
}

} // namespace seamscan::patterns
