// The host side of a variant: the function's own text, in which loops and array
// expressions have become launches, and whatever else touches an array says so
// to the session (support/session.py), so that arrays can stay on the device.

#pragma once

#include "lib/prototype/host/Survey.h"

namespace seamscan::prototype {

/// All that the functions of one variant add up to.
struct Variant {
  struct Factory {
    std::string Name, Text;
    /// What it was made from.
    std::vector<uint32_t> Lines;
  };
  std::vector<Factory> Kernels;
  /// The host sides of the module's functions that the seam calls, by name.
  std::map<std::string, std::string> Helpers;
  std::vector<Evidence> Blockers;
  /// Where the region brings data back to the host.
  std::vector<Evidence> Transfers;
  /// How many of the region's statements are launches.
  unsigned Launches = 0;
};

using DependenceOf = std::function<Dependence(Node Loop)>;

class Host {
public:
  /// Source is the text of the function's file. Region is the statements that
  /// must not compute on the host. Caller is set for a helper of the seam.
  Host(const Setting &Around, std::string_view Source, std::vector<Node> Region,
       const DependenceOf &ClassOf, const Host *Caller = nullptr);

  /// The definition, from `def` on, with a first parameter for the session.
  std::string rewrite(Variant &Into);
  /// The parameters that it takes for NumPy arrays.
  std::vector<std::string> arrays() const;

  static std::string nameFor(const analysis::Function &Fn);

private:
  enum class Use : uint8_t {
    /// The value is passed on, and its elements are not looked at.
    Named,
    Read,
  };
  struct Edit {
    ir::Range Source;
    std::string Text;
  };
  using Edits = std::vector<Edit>;

  // Host.cpp
  void statement(Node N, Edits &Into);
  void loop(Node N, Edits &Into);
  bool serialLoop(Node N, Edits &Into);
  std::string launch(Node Loop, const Kernel &K);
  std::string rangeOf(const Iteration &Axis);
  void assignment(Node N, Edits &Into);
  std::optional<std::string> formula(Node Statement, Formula F);
  void gatherOperands(Node N, Formula &F) const;
  std::string addKernel(std::string_view Stem, Node Site,
                        const std::string &Factory);
  void block(Node At, std::string Why);
  bool inRegion(Node N) const;
  std::string indentOf(Node Statement) const;

  // HostExpressions.cpp
  void expression(Node N, Use How, Edits &Into);
  void subscript(Node N, Use How, Edits &Into);
  void call(Node N, Use How, Edits &Into);
  bool arrayCall(Node N, const Callee &Called, Use How, Edits &Into);
  bool helperCall(Node N, const Callee &Called, Edits &Into);
  void target(Node N, Edits &Into);
  void noteHostWork(Node N);
  bool mayBeStale(Node N) const;
  std::string text(Node N, Use How);
  std::string spliced(ir::Range Whole, Edits All) const;
  /// `gpu.Method(Argument)`
  std::string session(std::string_view Method,
                      const std::string &Argument) const;

  Survey Known;
  std::string_view Source;
  std::vector<Node> Region;
  const DependenceOf &ClassOf;
  const Host *Caller;
  std::string Gpu = "gpu";
  Variant *Out = nullptr;
  std::vector<Kernel> Loops;
  Node Current;
  /// Whether any array could be out of date on the host by now.
  bool Launched = false;
  /// Inside a loop that stays on the host.
  bool InSteps = false;
  /// Inside a call that needs its arguments on the host in any case.
  bool Leaving = false;
};

} // namespace seamscan::prototype
