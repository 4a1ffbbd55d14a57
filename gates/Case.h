// One seam before the gates, with the statements that cover it.

#pragma once

#include "gates/Grounds.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace seamscan::gates {

/// What the statements of one rank say about one thing.
template <typename T> struct Fact {
  /// Absent when nothing is stated, and when statements contradict each other.
  std::optional<T> Value;
  /// Every statement about it.
  std::vector<Evidence> From;

  bool contested() const { return !Value && !From.empty(); }
};

/// One condition of a gate.
struct Condition {
  /// Absent when it is not established either way.
  std::optional<bool> Holds;
  /// What is so; or, when that is not known, what is missing: "whether ...".
  std::string Text;
  std::vector<Evidence> From;
  /// The `key: value` that would establish it.
  std::string Entry;
};

class Case {
public:
  Case(const Seam &Subject, const Grounds &Known);

  /// What the covering statements say at Member. Describe spells a value as it
  /// was stated. Two values contradict each other when their Side differs.
  template <typename T, typename Describer, typename Sider = std::identity>
  Fact<T> stated(Said<T> Statement::*Member, Describer Describe,
                 Sider Side = {}) const {
    Fact<T> Found;
    bool Contested = false;
    for (const Statement *S : Statements) {
      const Said<T> &Entry = S->*Member;
      if (!Entry)
        continue;
      if (!Found.Value)
        Found.Value = Entry->Value;
      Contested |= Side(*Found.Value) != Side(Entry->Value);
      Found.From.push_back(cite(*S, Entry->Where, Describe(Entry->Value)));
    }
    if (Contested)
      Found.Value.reset();
    return Found;
  }

  /// The condition that the flag Key has the value Wanted.
  Condition flag(Said<bool> Statement::*Member, std::string_view Key,
                 bool Wanted, std::string_view IfTrue,
                 std::string_view IfFalse) const;

  /// The verdict of a gate that needs every one of Conditions, which are
  /// stated under the key Group.
  Verdict allOf(std::span<const Condition> Conditions,
                std::string_view Group) const;

  /// A whole `.seamscan.yaml` that states Facts of this seam's function.
  std::string statementOf(std::string_view Facts) const;

  /// The sentences of the context documents that say What.
  std::vector<Evidence> documented(prose::Says What) const;

  /// "`Text`", with the statement's own citation if it has one.
  static Evidence cite(const Statement &S, const Place &Where,
                       const std::string &Text);

  const Seam &Subject;
  const Grounds &Known;
  std::vector<const Statement *> Statements;
};

/// Each place once, joined by commas.
std::string citations(std::span<const Evidence> From);

/// "a", "a and b", "a, b and c".
std::string joinWithAnd(std::span<const std::string> Items);

/// An open verdict that shows both sides of a contradiction about Topic.
Verdict contradiction(std::string_view Topic, std::vector<Evidence> From);

} // namespace seamscan::gates
