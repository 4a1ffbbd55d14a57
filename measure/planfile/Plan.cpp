#include "measure/planfile/Plan.h"

namespace seamscan::measure {

Strings routeNames() {
  return {"algorithm", "layout", "compiler", "dependency"};
}

Strings contractualNames() {
  return {"order", "ties", "overflow", "gradients", "streams", "aliasing"};
}

Strings compareByNames() {
  return {"exact", "tolerance", "set", "partition", "predicate", "ignore"};
}

Strings variantKindNames() {
  return {"baseline", "in-project", "warp", "stub", "oracle"};
}

std::string Comparison::subject() const {
  if (Source == OutputSource::File)
    return "the file " + Name;
  if (Source == OutputSource::Printed)
    return Name == "*" ? "all that is printed"
                       : "the lines that start with '" + Name + "'";
  return Name == "*" ? "every output" : Name;
}

std::string Comparison::manner() const {
  switch (By) {
  case CompareBy::Exact:
    return "exactly";
  case CompareBy::Tolerance:
    return concat("within ", exactNumber(Relative), " relative and ",
                  exactNumber(Absolute), " absolute");
  case CompareBy::Set:
    return "as a set";
  case CompareBy::Partition:
    return "as a partition";
  case CompareBy::Predicate:
    return concat("by the predicate ", PredicateFile,
                  PredicateFunction.empty() ? "" : ":", PredicateFunction);
  case CompareBy::Ignore:
    break;
  }
  return "not at all";
}

std::string Threshold::describe() const {
  std::string Of = OfApplication ? " for the application" : " for a call";
  Strings Parts;
  if (Speedup > 0)
    Parts.push_back("a speed-up of " + exactNumber(Speedup) + Of);
  if (MaxSeconds > 0)
    Parts.push_back("at most " + formatSeconds(MaxSeconds) + Of);
  if (MaxHostBytes > 0)
    Parts.push_back("at most " + formatBytes(MaxHostBytes) + " on the host");
  if (MaxDeviceBytes > 0)
    Parts.push_back("at most " + formatBytes(MaxDeviceBytes) +
                    " on the device");
  return Parts.empty() ? "n/a" : join(Parts, " and ");
}

std::vector<const Variant *> PlannedSeam::candidates() const {
  std::vector<const Variant *> Found;
  for (VariantKind Kind : {VariantKind::InProject, VariantKind::Warp})
    for (const Variant &Each : Variants)
      if (Each.Kind == Kind)
        Found.push_back(&Each);
  return Found;
}

const Variant *PlannedSeam::first(VariantKind Kind) const {
  for (const Variant &Each : Variants)
    if (Each.Kind == Kind)
      return &Each;
  return nullptr;
}

bool PlannedSeam::consumesMemory() const {
  return contains(Patterns, "big-intermediate") ||
         contains(Patterns, "grid-stencil");
}

} // namespace seamscan::measure
