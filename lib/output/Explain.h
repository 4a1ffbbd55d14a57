// What `seamscan explain` shows: seams in full, and why a function was or was
// not reported.

#pragma once

#include "lib/output/Console.h"

namespace seamscan::output {

constexpr std::string_view ExplainSchema = "seamscan-explain/v1";

/// A match that the report leaves out.
struct Withheld {
  Seam Match;
  /// Completes "not reported: ".
  std::string Reason;
};

struct FunctionAccount {
  FunctionPlace Function;
  /// Its seams in the report, whether or not a gate screened them out.
  std::vector<Seam> Reported;
  std::vector<Withheld> Unreported;
  /// For each region that did not match: what stood in the way.
  std::vector<Evidence> Reasons;
  /// The seams of the functions that it calls.
  std::vector<Seam> Reached;
};

/// Seams were asked for by id, and Functions by name.
struct Account {
  std::string Root;
  std::vector<Seam> Seams;
  std::vector<FunctionAccount> Functions;
};

std::string explainText(const Account &Told, Screen Look);
std::string explainJson(const Account &Told);

std::string patternText(Pattern P);
std::string patternJson(Pattern P);

} // namespace seamscan::output
