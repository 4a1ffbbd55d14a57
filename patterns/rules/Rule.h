// Users' rules and library knowledge, as read from YAML; see docs/rules.md. A
// rule's queries run in the front ends and leave marks; here the marks, and the
// conditions on analysed facts, become findings.

#pragma once

#include "lib/config/Yaml.h"

#include <memory>

namespace seamscan::analysis {
class Library;
} // namespace seamscan::analysis

namespace seamscan::patterns {
class Body;
} // namespace seamscan::patterns

namespace seamscan::rules {

/// Bit I stands for the Ith word that a condition takes. Any one will do, and
/// none at all means that the condition was not given.
using Choices = std::vector<bool>;

/// All of these must hold.
struct Conditions {
  unsigned LeastDepth = 0, MostDepth = ~0U;
  Choices Language, Dependence, Device, Role, Effect;
  std::vector<std::string> Paths;
  /// None of these may hold.
  std::vector<Conditions> Not;
};

/// A query or matcher, and where it is written.
struct Query {
  std::string Text;
  Place Where;
};

struct Rule {
  std::string Id;
  Place Defined;
  Pattern Is = Pattern::ElementLoop;
  Confidence Sure = Confidence::Medium;
  std::string Message;
  /// Markdown; may be empty.
  std::string Help;
  Query Python, Cxx;
  Conditions Where;
  /// The seam stands at the loop around the match.
  bool AtLoop = false;

  bool hasQuery() const { return !Python.Text.empty() || !Cxx.Text.empty(); }
};

struct RuleSet {
  std::vector<Rule> Rules;
  /// The built-in knowledge, with the user's on top.
  std::shared_ptr<const analysis::Library> Known;
  /// The files and folders that were read, as they can be opened.
  std::vector<std::string> Sources;
  /// Differs whenever the files' contents do. Empty if there are none.
  std::string Digest;

  const Rule *find(std::string_view Id) const;
};

/// What keeps Id from being a rule's; empty if nothing does.
std::string whyNotAnId(const std::string &Id);

/// Adds one file's rules to Rules, and its knowledge to Known.
void readRuleFile(const yaml::Value &File, std::vector<Rule> &Rules,
                  analysis::Library &Known, yaml::Checker &Check);

/// Adds R's findings in one function to B.
void apply(const Rule &R, patterns::Body &B);

} // namespace seamscan::rules
