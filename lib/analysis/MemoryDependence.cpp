// Dependence through memory: each write against each access to the same root.

#include "lib/analysis/Dependence.h"
#include "lib/analysis/Polynomial.h"
#include "lib/analysis/Provenance.h"

#include "llvm/ADT/MapVector.h"

namespace seamscan::analysis {
namespace {

using Mode = Access::Mode;

/// Beyond this many pairs of accesses to one array, the answer is `unknown`.
constexpr size_t MaxPairs = 20000;

struct Touch {
  const Access *By = nullptr;
  Path At;
  /// It reads what this same iteration wrote.
  bool IsCovered = false;

  bool anyIndex(llvm::function_ref<bool(Value *)> Holds) const {
    return llvm::any_of(At.Steps, [&](const Path::Step &S) {
      return S.Index && Holds(S.Index);
    });
  }
};

bool isSameIndex(Value *A, Value *B) {
  return A == B || (A && B && Polynomial(A) == Polynomial(B));
}

bool isSamePlace(const Path &A, const Path &B) {
  return llvm::equal(
      A.Steps, B.Steps, [](const Path::Step &X, const Path::Step &Y) {
        return X.Member == Y.Member && isSameIndex(X.Index, Y.Index);
      });
}

bool mayMeet(const Path &A, const Path &B, const Loop &L) {
  for (auto [X, Y] : llvm::zip(A.Steps, B.Steps))
    if (X.Index && Y.Index ? neverMeet(X.Index, Y.Index, L)
                           : !X.Index && !Y.Index && X.Member != Y.Member)
      return false;
  return true;
}

/// `m[i][j]` and `m[j][i]`, where `j` covers only one side of the diagonal.
bool areMirrored(const Path &A, const Path &B, const Loop &L) {
  auto [Here, There] = std::ranges::mismatch(
      A.Steps, B.Steps, {}, &Path::Step::Index, &Path::Step::Index);
  if (A.Steps.end() - Here < 2 || B.Steps.size() != A.Steps.size() ||
      !L.Counter)
    return false;
  Value *Row = Here[0].Index, *Column = Here[1].Index;
  if (!Row || !Column || Row != There[1].Index || Column != There[0].Index)
    return false;
  Value *Inner = Row == L.Counter ? Column : Row;
  if ((Row != L.Counter && Column != L.Counter) || !Inner->is(Form::Counter) ||
      Inner == L.Counter || !L.encloses(Inner->In) || !Inner->In->Stop ||
      !Inner->In->Step->isNumber(1))
    return false;
  auto Beyond = [&](Value *Bound) {
    return (Polynomial(Bound) - Polynomial(L.Counter)).constant();
  };
  return Beyond(Inner->In->Start).value_or(-1) >= 0 ||
         Beyond(Inner->In->Stop).value_or(2) <= 1;
}

/// The sum whose parity is the same wherever A runs: `i + j` under
/// `if (i + j) % 2 == colour`, or in `range(1 + i % 2, n, 2)`.
std::optional<Polynomial> colourOf(const Access &A, const Loop &L) {
  auto IsParity = [](Value *V) {
    return (V->isOperator(ir::Op::Mod) && V->Operands[1]->isNumber(2)) ||
           (V->isOperator(ir::Op::BitAnd) && V->Operands[1]->isNumber(1));
  };
  // Each parity stands for the sum inside it.
  auto Opened = [&](const Polynomial &Sum) -> std::optional<Polynomial> {
    llvm::SmallVector<Value *, 4> Factors = Sum.factors();
    auto *Parity = llvm::find_if(Factors, IsParity);
    if (Parity == Factors.end())
      return std::nullopt;
    return Sum.without(*Parity) +
           Sum.coefficientOf(*Parity) * Polynomial((*Parity)->Operands[0]);
  };
  if (A.In->Counter && A.In->Step->isNumber(2))
    return Opened(Polynomial(A.In->Counter) - Polynomial(A.In->Start));
  for (const Guard *G = A.Under; G && L.encloses(G->In); G = G->Outer)
    if (Value *Test = G->Condition; Test->isComparison() && !Test->isOrdering())
      if (auto Sum = Opened(Polynomial(Test->Operands[0]) -
                            Polynomial(Test->Operands[1])))
        return Sum;
  return std::nullopt;
}

/// A sweep over the red cells of a chessboard reads only black neighbours.
bool readsOtherColour(const Touch &Write, const Touch &Read, const Loop &L) {
  if (Read.By->How != Mode::Read || Read.By->In != Write.By->In ||
      Read.By->Under != Write.By->Under ||
      Read.At.Steps.size() != Write.At.Steps.size())
    return false;
  std::optional<Polynomial> Colour = colourOf(*Write.By, L);
  if (!Colour || !L.Counter || Colour->coefficientOf(L.Counter).isZero())
    return false;
  unsigned Shifts = 0;
  LoopMask Indexed = 0, Coloured = 0;
  for (auto [W, R] : llvm::zip(Write.At.Steps, Read.At.Steps)) {
    if (!W.Index || !R.Index)
      continue;
    Polynomial At(W.Index), Apart = Polynomial(R.Index) - At;
    bool IsNext = false;
    for (Value *F : At.factors())
      if (F->is(Form::Counter)) {
        Indexed |= F->In->bit();
        IsNext |=
            std::abs(Apart.multipleOf(At.coefficientOf(F)).value_or(0)) == 1;
      }
    Shifts += IsNext ? 1 : Apart.isZero() ? 0 : 2;
  }
  for (Value *F : Colour->factors()) {
    if (F->is(Form::Counter) &&
        Colour->coefficientOf(F).constant().value_or(0) % 2 != 0)
      Coloured |= F->In->bit();
    else if (F->Varies >= L.bit())
      return false;
  }
  return Shifts == 1 && (Indexed & ~Coloured) == 0 &&
         (Coloured & ~Indexed) < L.bit();
}

/// The arms of a branch that every iteration takes the same way.
bool neverBothRun(const Access &A, const Access &B, const Loop &L) {
  for (const Guard *G = A.Under; G && L.encloses(G->In); G = G->Outer)
    if (G->Arm >= 0 && G->Site.is(ir::Kind::If) && isSteady(G->Condition, L))
      for (const Guard *H = B.Under; H; H = H->Outer)
        if (H->Site == G->Site && H->Condition == G->Condition &&
            H->Arm == 1 - G->Arm)
          return true;
  return false;
}

bool dominates(const Access &First, const Access &Then, const Loop &L) {
  const Guard *G = Then.Under;
  while (G && G != First.Under)
    G = G->Outer;
  return G == First.Under || !L.encloses(First.Under->In);
}

/// Whether Write refills, in each iteration, scratch that Read then uses.
bool covers(const Touch &Write, const Touch &Read, const Loop &L) {
  if (Write.By->How != Mode::Write)
    return false;
  bool IsLocal = isLocal(Write.At.Root);
  // n = 0; for (...) if (near) list[n++] = j;
  bool Lists = Write.anyIndex([&](Value *Index) {
    return Index->is(Form::Carried) && Index->OnlyGrows && Index->In != &L &&
           Index->Operands[0]->isNumber(0);
  });
  if (!IsLocal && !Lists && !dominates(*Write.By, *Read.By, L))
    return false;
  for (auto [W, R] : llvm::zip(Write.At.Steps, Read.At.Steps)) {
    if (!W.Index || !R.Index) {
      if (!W.Index && !R.Index && W.Member != R.Member)
        return false;
    } else if (!isSameIndex(W.Index, R.Index)) {
      // A loop that has ended filled it, or one element after another was set.
      bool Filled =
          W.Index->is(Form::Slice) ||
          (W.Index->Varies > L.bit() && !Write.By->In->encloses(Read.By->In));
      bool Spelled = W.Index->isNumber() && !R.Index->isNumber() &&
                     (IsLocal || Write.At.Root->is(Form::Result));
      if (!Filled && !Spelled)
        return false;
    }
  }
  return true;
}

/// Whether the index is no plain function of the loops' counters.
bool isIndirect(Value *Index, const Loop &L) {
  return llvm::any_of(Polynomial(Index).factors(), [&](Value *F) {
    bool IsCounter = F->is(Form::Counter) || (F->In && F == F->In->Counter);
    return F->Varies >= L.bit() && !F->is(Form::Slice) &&
           (!IsCounter || F->Operands[0]->has(trait::Loaded));
  });
}

bool isOrderedChoice(const Access &A, const Loop &L) {
  for (const Guard *G = A.Under; G && L.encloses(G->In); G = G->Outer)
    if (findSource(G->Condition, [](Value *V) { return V->isOrdering(); }))
      return true;
  return false;
}

Dependence classifyPair(const Touch &Write, const Touch &Other, const Loop &L) {
  auto Moves = [&](Value *Index) { return (Index->Varies & L.bit()) != 0; };
  auto Indirect = [&](Value *Index) { return isIndirect(Index, L); };
  Mode How = Write.By->How, OtherHow = Other.By->How;
  if (How == Mode::Remove)
    return Dependence::Carried;
  if (How == Mode::Append) {
    // Its length, or a test for membership, does not read what was appended.
    bool ReadsItem =
        OtherHow == Mode::Read && Other.At.Steps.size() > Write.At.Steps.size();
    return ReadsItem && !Write.anyIndex(Indirect) ? Dependence::Carried
                                                  : Dependence::Scatter;
  }
  if (OtherHow == Mode::Append || OtherHow == Mode::Remove)
    return Dependence::Independent;
  bool IsIndirect = Write.anyIndex(Indirect) || Other.anyIndex(Indirect);
  if (OtherHow == Mode::Read) {
    // A table that only gives each key its number keeps no order.
    if (IsIndirect && arrayOf(Write.By->Place)->Is == Sort::Map &&
        Write.By->Stored->is(Form::Extent))
      return Dependence::Scatter;
    if (isSamePlace(Write.At, Other.At) &&
        (IsIndirect || Write.anyIndex(Moves) || Write.By->By == ir::Op::Lt))
      return IsIndirect || Write.anyIndex(Moves) ? Dependence::Scatter
                                                 : Dependence::Reduction;
    return IsIndirect ? Dependence::Unknown : Dependence::Carried;
  }
  bool BothUpdate = How == Mode::Update && OtherHow == Mode::Update &&
                    Write.By->By == Other.By->By;
  bool Overlaps = &Write == &Other && Write.anyIndex([&](Value *Index) {
    return Moves(Index) && Index->Varies >= 2 * L.bit();
  });
  if (IsIndirect || Overlaps ||
      (BothUpdate && (Write.anyIndex(Moves) || Other.anyIndex(Moves))))
    return Dependence::Scatter;
  if (BothUpdate)
    return Dependence::Reduction;
  // if (touch(i, j)) { partner[i] = j; partner[j] = i; }
  if (How == OtherHow && Write.By->Under && Write.By->In != &L &&
      Write.By->Under == Other.By->Under &&
      Write.By->Under->In == Write.By->In &&
      Write.By->Stored->is(Form::Counter) &&
      Other.By->Stored->is(Form::Counter))
    return Dependence::Scatter;
  // A flag that is only ever raised, or the payload of a minimum.
  bool Raises = Write.By->Stored->is(Form::Constant) &&
                Write.By->Stored == Other.By->Stored;
  if (How == OtherHow && (Raises || isOrderedChoice(*Write.By, L)))
    return Write.anyIndex(Moves) ? Dependence::Scatter : Dependence::Reduction;
  return Dependence::Carried;
}

/// Whether each iteration ends by emptying a list that it has appended to.
bool isLeftEmpty(llvm::ArrayRef<Touch> Touches, const Loop &L) {
  const Access &Last = *Touches.back().By;
  return Last.How == Mode::Write && Last.Stored->is(Form::Constant) &&
         Last.Site.is(ir::Kind::Call) && Last.Place->Varies < L.bit() &&
         llvm::any_of(
             Touches,
             [](const Touch &X) { return X.By->How == Mode::Append; }) &&
         !(Last.Under && L.encloses(Last.Under->In)) &&
         llvm::all_of(
             Touches,
             [&](const Touch &X) {
               return Last.In->encloses(X.By->In) &&
                      (!X.By->writes() || arrayOf(X.By->Place) == Last.Place);
             });
}

void classifyRoot(llvm::MutableArrayRef<Touch> Touches, Loop &L) {
  auto Stays = [&](const Touch &X) {
    return !X.anyIndex([&](Value *Index) { return Index->Varies & L.bit(); });
  };
  llvm::SmallVector<Touch *, 8> Writes, Refills;
  for (Touch &X : Touches) {
    if (X.By->How != Mode::Write)
      X.IsCovered = llvm::any_of(
          Refills, [&](const Touch *W) { return covers(*W, X, L); });
    if (X.By->writes())
      Writes.push_back(&X);
    if (X.By->How == Mode::Write && Stays(X) && Refills.size() < 64)
      Refills.push_back(&X);
  }
  // Scratch: each iteration could have its own.
  for (Touch *W : Refills)
    W->IsCovered =
        llvm::any_of(Touches,
                     [&](const Touch &X) {
                       return X.IsCovered && X.By > W->By &&
                              X.By->How != Mode::Write && covers(*W, X, L);
                     }) ||
        (W->At.Root->is(Form::Fresh) && W->At.Root->Is != Sort::Array &&
         !W->By->Stored->is(Form::Constant));

  if (Writes.size() * Touches.size() > MaxPairs)
    return L.Data.raise(Dependence::Unknown, nameOf(Touches[0].At.Root),
                        L.Site);
  for (const Touch *W : Writes)
    for (const Touch &Other : Touches) {
      if (Other.IsCovered || (W->IsCovered && Other.By->writes()) ||
          !mayMeet(W->At, Other.At, L) || areMirrored(W->At, Other.At, L) ||
          readsOtherColour(*W, Other, L) || neverBothRun(*W->By, *Other.By, L))
        continue;
      // Handing over a whole object, or its size, reads no element of it.
      if (Other.By->How == Mode::Read &&
          Other.At.Steps.size() < W->At.Steps.size() &&
          (!Other.By->Consumed || (!Other.By->Place->isArray() &&
                                   Other.By->Place->Is != Sort::Vector)))
        continue;
      if (Dependence Class = classifyPair(*W, Other, L); Class > L.Data.Class)
        L.Data.raise(Class, nameOf(arrayOf(W->By->Place)), W->By->Anchor);
      if (L.Data.Class == Dependence::Carried)
        return;
    }
}

} // namespace

void classifyMemory(const Trace &T, Loop &L) {
  llvm::SmallMapVector<Value *, llvm::SmallVector<Touch, 0>, 8> Roots;
  // A callee that sets something up on first use.
  auto Initialises = [&](const Access &A) {
    return !A.isOwn() && A.Under && A.How == Mode::Write &&
           (A.Place->Varies | A.Stored->Varies | A.Under->Condition->Varies) <
               L.bit() &&
           !derivesFrom(A.Stored, A.Place);
  };
  for (const Access &A : T.accesses(L))
    if (Value *Root = A.writes() && !A.onErrorPath() && !Initialises(A)
                          ? rootOf(A.Place)
                          : nullptr;
        Root && !isPrivate(Root, L))
      Roots[Root];
  if (Roots.empty())
    return;
  for (const Access &A : T.accesses(L))
    if (auto *Found = Roots.find(rootOf(A.Place));
        Found != Roots.end() && A.How != Mode::Absorbed && !A.onErrorPath()) {
      auto Repeats = [&](const Touch &X) {
        return X.By->Place == A.Place && A.How == Mode::Read &&
               X.By->How == A.How && X.By->Consumed == A.Consumed;
      };
      if (llvm::none_of(llvm::ArrayRef(Found->second).take_back(32), Repeats))
        Found->second.push_back({&A, pathOf(A.Place)});
    }
  for (auto &[Root, Touches] : Roots)
    if (L.Data.Class != Dependence::Carried && !isLeftEmpty(Touches, L))
      classifyRoot(Touches, L);
}

} // namespace seamscan::analysis
