// The vocabulary of the IR. Each entry gives its children in order; `name` is
// the node's text. A child in [brackets] is always present, as Empty when the
// source has none. Parentheses and implicit conversions leave no node.

#pragma once

#include <cstdint>
#include <string_view>

namespace seamscan::ir {

enum class Language : uint8_t { Python, C, Cxx, Cuda };

enum class Kind : uint8_t {
  /// An absent optional child.
  Empty,
  /// Anything without a kind of its own (`goto`, `asm`, `match` patterns), over
  /// the children that still run; `sizeof(T)` has its Type. name: what it was.
  Unknown,

  // Definitions.

  /// parameters (Tuple of Declare), [result type], decorators (Tuple), body
  /// (Block). name: as written in Python; in C++ qualified by namespace and
  /// class, without template arguments; empty for a lambda, which is an
  /// expression whose body ends in a Return. A constructor's initialisers open
  /// its body as assignments to `this.member`. CUDA's `__launch_bounds__(n)` is
  /// a decorator, and so is Call(Name `template`, a Name for each parameter).
  Function,
  /// bases (Tuple), decorators (Tuple), body (Block). name: as for Function. In
  /// C++ the body holds a Declare for each field and the methods defined there.
  Class,
  /// [type], [value]. A variable, field or parameter with its initial or
  /// default value. In Python the type is the annotation's expression, and only
  /// parameters and annotated names are declared. C++'s `T x(a, b)` and
  /// `T x{a, b}` have the value Call(Name T, a, b). name: the variable.
  Declare,
  /// A C++ type, over the extents of a C array or the arguments of a template
  /// (Type or expression). name: the innermost type behind pointers, references
  /// and arrays, qualified, without template arguments, and with typedefs
  /// resolved where Clang could: `float`, `std::vector`, `Eigen::Matrix`,
  /// `auto`. Where it could not, the name as written.
  Type,
  /// type. A `typedef` or `using` alias. name: the alias.
  Alias,
  /// target (String). name: the local name that is bound to the target.
  ///   import a.b           a -> "a"          import a.b as c  c -> "a.b"
  ///   from ..a import b    b -> "..a.b"      from a import *  * -> "a"
  ///   using a::b           b -> "a::b"       using namespace a  * -> "a"
  ///   namespace c = a::b   c -> "a::b"       #include <a/b.h>   # -> "a/b.h"
  Import,

  // Statements. An expression may stand as a statement.

  /// statements...
  Block,
  /// condition, then (Block), [else (Block)].
  If,
  /// subject, one Block for each `case` or `default` group. Breaks are kept.
  Switch,
  /// [init], [condition], [step], body (Block). C's three-part loop.
  For,
  /// target, iterable, body (Block). A C++ target is a Declare or a Tuple.
  ForEach,
  /// condition, body (Block).
  While,
  Break,
  Continue,
  /// [value].
  Return,
  /// [value]. Also the element of a Comprehension.
  Yield,
  /// [value].
  Throw,
  /// condition. Python's statement, and C's macro, unexpanded.
  Assert,
  /// items (Tuple of expression or Assign), body (Block).
  With,
  /// body (Block), handlers (Block)... `else` joins the body; `finally` follows
  /// the Try.
  Try,
  /// targets... Python's `del` and C++'s `delete`.
  Delete,
  /// Python's `global` or `nonlocal`, once for each name.
  Global,

  // Expressions.

  /// target, value. With an operator for `+=` and the like; `i++` is `i += 1`
  /// with Postfix. `a = b = c` nests to the right. A Tuple target unpacks, as
  /// do
  /// structured bindings.
  Assign,
  /// template arguments... name: an identifier. In C++ a function, type or
  /// global is qualified where Clang resolved it, else as written (`std::min`).
  /// `this` is a Name, and a member that Clang resolved is an Attribute of it.
  Name,
  /// name: the value in decimal, without suffix; a real number has a `.` or an
  /// `e`, an imaginary one ends in `j`. A character is its code. Clang folds
  /// macros, enumerators and integer constants to a Number.
  Number,
  /// interpolated expressions... name: the text; it may be cut after 256 bytes,
  /// except in docstrings and in text that holds `__global__`.
  String,
  /// name: `true`, `false`, `none` (also `nullptr` and `NULL`) or `...`.
  Constant,
  /// object, template arguments... Both `.` and `->`. name: the member.
  Attribute,
  /// object, indices... `a[i, j]` has two indices; `a[i][j]` is two nodes.
  Index,
  /// [start], [stop], [step].
  Slice,
  /// callee, arguments... Also construction, and C++'s `a(i, j)`. `new T[n]` is
  /// Call(Name `new`, Type, n) and `new T(a)` is Call(Name T, a). Defaulted
  /// arguments are left out.
  Call,
  /// kernel, configuration (Tuple), arguments... CUDA's `k<<<g, b>>>(a)`.
  Launch,
  /// value. An argument passed by name.
  Keyword,
  /// value. `*a`, `**a`, or a pack expansion.
  Star,
  /// operand. Overloaded operators are operators too.
  Unary,
  /// left, right. `a < b < c` is `a < b and b < c`.
  Binary,
  /// condition, then, else.
  Conditional,
  /// type, value. Every explicit C++ cast of one scalar or pointer.
  Cast,
  /// elements...
  Tuple,
  /// elements... Also a braced initialiser.
  List,
  /// elements...
  Set,
  /// key, value, key, value...
  Dict,
  /// loop. ForEach and If nodes around one Yield; for a dictionary it yields a
  /// Tuple. name: `list`, `set`, `dict` or `generator`.
  Comprehension,
};

enum class Op : uint8_t {
  None,
  Add,
  Sub,
  Mul,
  Div,
  FloorDiv,
  Mod,
  Pow,
  MatMul,
  BitAnd,
  BitOr,
  BitXor,
  Shl,
  Shr,
  And,
  Or,
  Eq,
  Ne,
  Lt,
  Le,
  Gt,
  Ge,
  Is,
  IsNot,
  In,
  NotIn,
  Comma,
  Neg,
  Not,
  BitNot,
  Deref,
  AddressOf,
};

/// A node's flags. A bit's meaning depends on the node's kind.
namespace flag {

// Function.
/// `__global__`.
constexpr uint16_t Kernel = 1 << 0;
/// `__device__`.
constexpr uint16_t Device = 1 << 1;
/// An explicit `__host__`.
constexpr uint16_t Host = 1 << 2;
/// Has a `this`. The fallback sets it on any definition inside a class or with
/// a qualified name.
constexpr uint16_t Method = 1 << 3;
/// Lowered from the tree-sitter parse because Clang dropped or damaged it.
constexpr uint16_t Fallback = 1 << 4;
/// Holds a syntax error. Nothing is reported in it and no gate rests on it.
constexpr uint16_t Damaged = 1 << 5;
/// A function-like `#define`, or a body that a macro introduces, such as
/// `PYBIND11_MODULE(name, m) {...}`, whose arguments are then the parameters.
constexpr uint16_t Macro = 1 << 6;
/// Stands under a preprocessor condition that was false.
constexpr uint16_t Inactive = 1 << 7;

// Function and Declare.
/// `static`, or in an unnamed namespace.
constexpr uint16_t Static = 1 << 8;

// Declare.
/// `*args`, `**kwargs` or a parameter pack.
constexpr uint16_t Variadic = 1 << 0;
/// `**kwargs`, or a parameter after a bare `*`. On a Star: `**`.
constexpr uint16_t ByKeyword = 1 << 1;
/// `__shared__`.
constexpr uint16_t Shared = 1 << 2;
/// `extern`.
constexpr uint16_t Extern = 1 << 3;

// Type.
constexpr uint16_t Pointer = 1 << 0;
constexpr uint16_t Reference = 1 << 1;
/// The innermost type is `const`.
constexpr uint16_t Const = 1 << 2;
/// A C array: the children are its extents, Empty where none is given.
constexpr uint16_t Array = 1 << 3;

// For, ForEach and While.
/// Under an OpenMP or OpenACC work-sharing directive, active or not.
constexpr uint16_t Parallel = 1 << 0;
/// `do ... while`.
constexpr uint16_t TestsLast = 1 << 1;

// Assign.
constexpr uint16_t Postfix = 1 << 0;

} // namespace flag

std::string_view spelling(Language L);
std::string_view spelling(Kind K);
std::string_view spelling(Op O);

constexpr bool isLoop(Kind K) {
  return K == Kind::For || K == Kind::ForEach || K == Kind::While;
}

} // namespace seamscan::ir
