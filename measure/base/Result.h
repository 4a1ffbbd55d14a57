// Errors as values. The backend cannot use llvm::Expected, since it must build
// on a GPU host that has no LLVM.

#pragma once

#include <optional>
#include <string>
#include <utility>

namespace seamscan::measure {

/// A sentence for the user, without a prefix or a final full stop.
struct Error {
  std::string Message;
};

/// Empty on success.
using Failure = std::optional<Error>;

template <typename T> class [[nodiscard]] Result {
public:
  Result(T Value) : Held(std::move(Value)) {}
  Result(Error Why) : Why(std::move(Why)) {}

  explicit operator bool() const { return Held.has_value(); }
  T &operator*() { return *Held; }
  const T &operator*() const { return *Held; }
  T *operator->() { return &*Held; }
  const T *operator->() const { return &*Held; }
  const Error &error() const { return Why; }

private:
  std::optional<T> Held;
  Error Why;
};

/// The process's exit status, as docs/commands.md defines it.
enum ExitStatus : unsigned char {
  Ran = 0,
  CheckFailed = 1,
  WrongCall = 2,
  RefusedOrIncomplete = 3
};

} // namespace seamscan::measure
