// element-loop, where a chain of whole-array operations is too short to stand,
// and its shape tells what each element does.

#include "patterns/Patterns.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Idiom = Pattern::ElementLoop;

/// Each element adds a share to the cells around it:
///   add.at(grid, (i, j), w * (1 - dx)); add.at(grid, (i + 1, j), w * dx); ...
void findDeposits(Body &B) {
  constexpr unsigned Corners = 4;
  auto IsNextCell = [](Value *V) {
    return V->isOperator(ir::Op::Add) && V->Operands[1]->isNumber(1);
  };
  llvm::SmallDenseMap<const Value *, unsigned> Shares;
  for (const Event &E : B.T.Events)
    if (E.is(Act::Scatter) && E.isOwn() && E.Lib &&
        llvm::any_of(E.Operands.drop_front(),
                     [](Value *V) { return V->isOperator(ir::Op::Mul); }) &&
        ++Shares[E.Operands[0]] == Corners &&
        llvm::any_of(E.Operands.drop_front(),
                     [&](Value *V) { return findSource(V, IsNextCell); })) {
      B.report(Idiom, Confidence::Medium, E.Site,
               "shares each element out among neighbouring cells of " +
                   source(E.Operands[0]) + ", with a scatter for each",
               E.Operands[0]);
      return;
    }
}

/// Each face adds to its corners:
///   for k in range(3): add.at(normals, faces[:, k], face_normals)
void findCornerSums(Body &B) {
  constexpr double Corners = 3;
  llvm::SmallDenseMap<const Value *, double> Added;
  for (const Event &E : B.T.Events) {
    if (!E.is(Act::Scatter) || !E.isOwn() || !E.Lib || longLoops(E))
      continue;
    for (Value *Index : E.Operands.drop_front()) {
      Index = unwrap(Index);
      if (!Index->is(Form::Element) || Index->Operands.size() != 3 ||
          !Index->Operands[1]->is(Form::Slice) || Index->Grown)
        continue;
      Value *Column = Index->Operands[2];
      double &Count = Added[Index->Operands[0]];
      Count += Column->is(Form::Counter) ? Column->In->Trips.value_or(0)
                                         : Column->isNumber();
      if (Count >= Corners) {
        B.report(Idiom, Confidence::Medium, E.Site,
                 "adds a share of each of " + source(Index) +
                     " to its corners in " + code(nameOf(E.Operands[0])) +
                     ", with a scatter for each",
                 E.Operands[0]);
        return;
      }
      break;
    }
  }
}

/// A point for each pixel, from its coordinates and its value:
///   u, v = meshgrid(...); x = (u - cx) * depth / fx; y = (v - cy) * depth / fy
void findUnprojection(Body &B) {
  auto CoordinateOf = [](Value *V) -> Value * {
    while (V->isOperator(ir::Op::Div))
      V = V->Operands[0];
    Value *Side = V->isOperator(ir::Op::Sub) ? V->Operands[0] : nullptr;
    return Side && !Side->Operands.empty() &&
                   findSource(Side,
                              [](Value *Part) {
                                return Part->calls(Role::Pairing);
                              }) &&
                   !Side->is(Form::Operator)
               ? Side
               : nullptr;
  };
  llvm::SmallDenseMap<Value *, std::pair<Value *, ir::Node>> Scaled;
  for (const Event &E : B.T.Events) {
    if (!E.is(Act::Arithmetic) || !E.isOwn() ||
        !E.Subject->isOperator(ir::Op::Mul))
      continue;
    for (size_t Side : {0, 1}) {
      Value *Coordinate = CoordinateOf(E.Subject->Operands[Side]),
            *Values = E.Subject->Operands[1 - Side];
      auto IsImage = [&](Value *V) {
        return V->isArray() && llvm::is_contained(B.T.Parameters, V);
      };
      if (!Coordinate || CoordinateOf(Values) || !findSource(Values, IsImage))
        continue;
      if (auto [Other, First] =
              Scaled.try_emplace(Values, Coordinate, E.Site).first->second;
          Other != Coordinate) {
        B.report(Idiom, Confidence::Medium, First,
                 "computes a point from the place and value of each cell of " +
                     code(nameOf(findSource(Values, IsImage))) +
                     ", with a whole temporary for each step",
                 findSource(Values, IsImage));
        return;
      }
    }
  }
}

/// Each sample along a ray is dimmed by those before it:
///   alpha = 1 - exp(-density * step); weights = alpha * cumprod(1 - alpha, -1)
void findCompositing(Body &B) {
  for (const Event &E : B.T.Events) {
    if (!E.is(Act::Arithmetic) || !E.isOwn() ||
        !E.Subject->isOperator(ir::Op::Mul) || !canUseDevice(E.Subject->Uses))
      continue;
    for (size_t Side : {0, 1}) {
      Value *Share = E.Subject->Operands[Side];
      if (!Share->isOperator(ir::Op::Sub) || !Share->Operands[0]->isNumber(1) ||
          !Share->Operands[1]->calls(Role::Math))
        continue;
      Value *Running = findSource(E.Subject->Operands[1 - Side], [](Value *V) {
        return V->calls(Role::Scan);
      });
      if (!Running || !B.T.Of->Def.contains(Running->Site))
        continue;
      Finding &F =
          B.report(Idiom, Confidence::Medium, E.Site,
                   "weighs each of " + code(nameOf(Share)) +
                       " by what those before it in its row let through",
                   Share);
      F.Notes.push_back({Running->Site, "each row is accumulated here"});
      return;
    }
  }
}

} // namespace

void findElementIdioms(Body &B) {
  for (auto *Find :
       {findDeposits, findCornerSums, findUnprojection, findCompositing})
    if (!B.hasStanding())
      Find(B);
}

} // namespace seamscan::patterns
