#include "gates/Draft.h"

#include "gates/Grounds.h"
#include "gates/prose/Words.h"
#include "lib/config/Yaml.h"

#include "llvm/ADT/ArrayRef.h"

namespace seamscan::gates {
namespace {

constexpr size_t MaxDrafted = 20;

constexpr std::string_view Opening =
    R"(# seamscan's configuration. Nothing below holds until its `#` is removed.
version: 1

# exclude: ["third_party/**"]
# rules: [tools/seam-rules]
# context: [docs/deployment.md]  # documents whose statements are binding
# profiles: [{path: prof/prod.pstats, representative: true}]

# A statement covers everything, unless it has `paths` or `functions`.
statements:
)";

constexpr std::string_view Examples = R"(
# Other things that can be stated:
#
#   deployment: cpu-only | vendor-parity | non-nvidia | nvidia-optional | nvidia
#   forbids: [runtime-compilation, compiled-dependencies, writable-cache]
#   boundary: {crosses-every-call: true, calls: small, can-widen: false}
#   incumbent: {runs-on: cuda, maintained: true, meets-contract: true,
#               fraction-of-limit: 0.87}
#   objective: {metric: latency, target: 50ms, memory-budget: 8GiB}
#   goal: {non-performance: autodiff, regression-budget: 10%}
#   contract: {dtype: float32, size: "N = 2e6"}
)";

Deployment refusal(const std::string &Sentence) {
  namespace tag = prose::tag;
  prose::Parsed Words = prose::parseSentence(Sentence);
  if (Words.has(tag::CpuOnly) || !Words.has(tag::Nvidia | tag::OtherVendor))
    return Deployment::CpuOnly;
  return llvm::StringRef(Sentence).contains_insensitive("vendor")
             ? Deployment::VendorParity
             : Deployment::NonNvidia;
}

std::string entryFor(const prose::Reading &Lead) {
  auto Forbids = [](Obligation O) {
    return "forbids: [" + std::string(spelling(O)) + "]";
  };
  switch (Lead.What) {
  case prose::Says::NoNvidia:
    return "deployment: " + std::string(spelling(refusal(Lead.Sentence)));
  case prose::Says::Permitted:
    return "deployment: " + std::string(spelling(Deployment::NvidiaOptional));
  case prose::Says::NoRuntimeCompilation:
    return Forbids(Obligation::RuntimeCompilation);
  case prose::Says::NoCompiledDependencies:
    return Forbids(Obligation::CompiledDependencies);
  case prose::Says::NoWritableCache:
    return Forbids(Obligation::WritableCache);
  }
  return {};
}

} // namespace

Draft draftConfig(const std::string &Root, std::span<const std::string> Files) {
  Grounds Known{.Root = Root, .Files = {Files.begin(), Files.end()}};
  findLeads(Known);
  auto Leads = llvm::ArrayRef(Known.Leads).take_front(MaxDrafted);

  std::string Text(Opening);
  // The quotation is a comment even once the lines are uncommented.
  for (const prose::Reading &Lead : Leads)
    Text += "  # # " + std::string(Lead.Plain ? "Likely: " : "Perhaps: ") +
            yaml::quote(Lead.Sentence) + "\n  # - " + entryFor(Lead) +
            "\n  #   source: " + yaml::quote(citation(Lead.Where)) + "\n";
  if (Leads.empty())
    Text += "  # - deployment: nvidia-optional\n";
  Text += Examples;
  return {Text, Known.Found.size(), Leads.size()};
}

} // namespace seamscan::gates
