#include "lib/hazards/Integer.h"

#include "lib/hazards/Limits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

namespace seamscan::hazards {
namespace {

using ir::Op;

/// Beyond this nothing is tracked, so that no sum below can overflow.
constexpr int64_t Largest = int64_t{1} << 48;

/// What divides all but the offset. 0 for a constant.
int64_t period(const Integer &A) {
  int64_t Common = std::gcd(A.Stride, A.Scatter);
  for (int64_t Factor : A.Thread)
    Common = std::gcd(Common, Factor);
  return Common;
}

int64_t product(int64_t A, int64_t B) {
  int64_t Result = 0;
  return llvm::MulOverflow(A, B, Result)
             ? Largest + 1
             : std::clamp(Result, -Largest - 1, Largest + 1);
}

Integer normal(Integer A) {
  for (int64_t Part :
       {A.Offset, A.Stride, A.Scatter, A.Thread[0], A.Thread[1], A.Thread[2]})
    if (Part > Largest || Part < -Largest)
      return Integer::some(A.varies());
  A.Stride = std::abs(A.Stride);
  A.Scatter = std::abs(A.Scatter);
  if (A.Stride != 0)
    A.Offset = llvm::mod(A.Offset, A.Stride);
  return A;
}

Integer eachPart(Integer A, auto Change) {
  for (int64_t *Part : {&A.Offset, &A.Stride, &A.Scatter})
    *Part = Change(*Part);
  for (int64_t &Part : A.Thread)
    Part = Change(Part);
  return normal(A);
}

Integer scaled(const Integer &A, int64_t By) {
  return eachPart(A, [By](int64_t Part) { return product(Part, By); });
}

Integer sum(Integer A, const Integer &B) {
  A.Offset += B.Offset;
  A.Stride = std::gcd(A.Stride, B.Stride);
  A.Scatter = std::gcd(A.Scatter, B.Scatter);
  for (size_t Axis = 0; Axis < 3; ++Axis)
    A.Thread[Axis] += B.Thread[Axis];
  return normal(A);
}

/// The least and greatest of A's offset and thread terms over the block.
std::pair<int64_t, int64_t> spread(const Integer &A, const Extents &Block) {
  int64_t Least = A.Offset, Most = A.Offset;
  for (size_t Axis = 0; Axis < 3; ++Axis)
    (A.Thread[Axis] < 0 ? Least : Most) +=
        product(A.Thread[Axis], Block[Axis].value_or(MaxBlock[Axis]) - 1);
  return {Least, Most};
}

/// Whether no multiple of Step can ever part one thread's A from another's.
bool staysTogether(const Integer &A, int64_t Step, const Extents &Block) {
  auto [Least, Most] = spread(A, Block);
  Step = std::gcd(Step, A.Stride);
  return A.Scatter == 0 && Step != 0 &&
         llvm::divideFloorSigned(Least, Step) ==
             llvm::divideFloorSigned(Most, Step);
}

Integer isNegative(const Integer &A, const Extents &Block) {
  auto [Least, Most] = spread(A, Block);
  if (A.Stride == 0 && A.Scatter == 0 && (Most < 0 || Least >= 0))
    return Integer::of(Most < 0);
  return Integer::some(A.varies() && !staysTogether(A, 0, Block));
}

Integer quotient(const Integer &A, int64_t By, const Extents &Block) {
  if (A.constant())
    return Integer::of(A.Offset / By);
  if (A.remainder(By) == 0)
    return eachPart(A, [By](int64_t Part) { return Part / By; });
  return Integer::some(!staysTogether(A, By, Block));
}

Integer modulo(const Integer &A, int64_t By) {
  if (A.constant())
    return Integer::of(A.Offset % By);
  if (std::optional<int64_t> Rest = A.remainder(By))
    return Integer::of(*Rest);
  int64_t Common = std::gcd(period(A), By);
  Integer Rest = Integer::some(A.varies(), Common);
  Rest.Offset = llvm::mod(A.Offset, Common);
  return Rest;
}

Integer masked(const Integer &A, int64_t Mask, const Extents &Block) {
  if (A.constant() || Mask == 0)
    return Integer::of(A.Offset & Mask);
  if (llvm::isMask_64(Mask) && Mask > 0)
    return modulo(A, Mask + 1);
  int64_t Lowest = Mask & -Mask;
  return Integer::some(!staysTogether(A, Lowest, Block), Lowest);
}

} // namespace

std::optional<int64_t> Integer::remainder(int64_t Divisor) const {
  if (period(*this) % Divisor != 0)
    return std::nullopt;
  return llvm::mod(Offset, Divisor);
}

Integer apply(Op O, const Integer &Left, const Integer &Right,
              const Extents &Block) {
  Integer A = normal(Left), B = normal(Right);
  std::optional<int64_t> X = A.constant(), Y = B.constant();
  Integer Unknown = Integer::some(A.varies() || B.varies());
  bool Shifts = Y && *Y >= 0 && *Y < 48;
  switch (O) {
  case Op::Add:
    return sum(A, B);
  case Op::Sub:
    return sum(A, scaled(B, -1));
  case Op::Mul:
    if (X || Y)
      return X ? scaled(B, *X) : scaled(A, *Y);
    return normal(Integer::some(
        Unknown.varies(),
        product(std::gcd(period(A), A.Offset), std::gcd(period(B), B.Offset))));
  case Op::Shl:
    return Shifts ? scaled(A, int64_t{1} << *Y) : Unknown;
  case Op::Shr:
    return Shifts ? quotient(A, int64_t{1} << *Y, Block) : Unknown;
  case Op::Div:
    return Y && *Y > 0 ? quotient(A, *Y, Block) : Unknown;
  case Op::Mod:
    return Y && *Y > 0 ? modulo(A, *Y) : Unknown;
  case Op::BitAnd:
    return Y ? masked(A, *Y, Block) : X ? masked(B, *X, Block) : Unknown;
  case Op::BitOr:
    return X && Y ? Integer::of(*X | *Y) : Unknown;
  case Op::Lt:
    return isNegative(apply(Op::Sub, A, B), Block);
  case Op::Gt:
    return apply(Op::Lt, B, A, Block);
  case Op::Le:
    return apply(Op::Lt, A, sum(B, Integer::of(1)), Block);
  case Op::Ge:
    return apply(Op::Le, B, A, Block);
  case Op::Eq:
  case Op::Ne: {
    Integer Difference = apply(Op::Sub, A, B);
    if (Difference.constant())
      return Integer::of((Difference.Offset == 0) == (O == Op::Eq));
    return Integer::some(Difference.varies());
  }
  default:
    return Unknown;
  }
}

Integer join(const Integer &A, const Integer &B, bool ByThread) {
  Integer Both = A;
  Both.Stride = std::gcd(std::gcd(A.Stride, B.Stride), A.Offset - B.Offset);
  Both.Scatter = std::gcd(A.Scatter, B.Scatter);
  if (ByThread)
    Both.Scatter = std::gcd(Both.Scatter, Both.Stride);
  for (size_t Axis = 0; Axis < 3; ++Axis)
    Both.Scatter = std::gcd(Both.Scatter, A.Thread[Axis] - B.Thread[Axis]);
  return normal(Both);
}

} // namespace seamscan::hazards
