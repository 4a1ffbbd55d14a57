#include "gates/Prompt.h"

#include "gates/Case.h"
#include "lib/config/Wording.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

namespace seamscan::gates {
namespace {

constexpr size_t MaxLeads = 3;
constexpr size_t MaxNamed = 3;

/// "a, b, c and 4 more".
std::string firstFew(std::vector<std::string> Names, std::string_view More) {
  if (Names.size() > MaxNamed + 1) {
    std::string Rest = std::to_string(Names.size() - MaxNamed);
    Names.resize(MaxNamed);
    Names.push_back(Rest + " " + std::string(More));
  }
  return joinWithAnd(Names);
}

std::string whatWasRead(const Grounds &Known) {
  std::vector<std::string> Binding = Known.Context;
  if (!Known.Settings.Path.empty())
    Binding.insert(Binding.begin(), Known.Settings.Path);
  std::string Text =
      Binding.empty()
          ? "There is no .seamscan.yaml and no --context document to settle it."
          : "Read as binding, without settling it: " +
                firstFew(Binding, "more") + ".";
  if (!Known.Found.empty())
    Text += " Read for leads only: " + firstFew(Known.Found, "more documents") +
            ".";
  return Text;
}

std::string findings(std::span<const Seam *const> Seams) {
  llvm::MapVector<std::string, size_t, std::map<std::string, unsigned>> Counts;
  for (const Seam *S : Seams)
    ++Counts[!S->Patterns.empty() ? std::string(spelling(S->Patterns[0]))
             : !S->Rule.empty()   ? S->Rule
                                  : "named with --seam"];
  std::vector<std::string> Parts;
  for (const auto &[Name, Count] : Counts)
    Parts.push_back(std::to_string(Count) + " " + Name);
  return "Findings: " + llvm::join(Parts, ", ") +
         ". That a kernel would help any of them is a hypothesis.";
}

std::string unknowns(std::span<const Seam *const> Seams) {
  auto In = [&](std::string What, auto Lacks) {
    auto Count = static_cast<size_t>(llvm::count_if(Seams, Lacks));
    if (Count < Seams.size())
      What += " (" + counted(Count, "seam") + ")";
    return Count == 0 ? "" : What;
  };
  std::vector<std::string> Parts{
      In("share of the run", [](const Seam *S) { return !S->Measured; })};
  for (Field F : AllFields)
    Parts.push_back(In(std::string(spelling(F)), [&](const Seam *S) {
      return S->Terms[F].Known == Label::Unknown;
    }));
  for (Gate G : AllGates)
    Parts.push_back(In("Gate " + std::string(spelling(G)), [&](const Seam *S) {
      return S->gate(G).Status == GateStatus::Open;
    }));
  llvm::erase(Parts, "");
  Parts.emplace_back("how a Warp variant would perform");
  return "Unknown or open: " + llvm::join(Parts, ", ") + ".";
}

/// `plan` screens again, so it needs whatever named a seam or settled intent.
std::string planCommand(llvm::ArrayRef<const Seam *> Seams,
                        const Grounds &Known) {
  std::string Command = "seamscan plan", Named;
  for (const Seam *S : Seams.take_front(MaxNamed)) {
    std::string Word = S->Id;
    if (S->Patterns.empty() && S->Rule.empty()) {
      Word = shellWord(S->Where.Path + ":" + S->Function.Name);
      Named += " --seam " + Word;
    }
    Command += " " + Word;
  }
  Command += Named;
  const std::string &Settled = Seams[0]->gate(Gate::A).From[0].Where.Path;
  if (!Known.Settings.Path.empty() && Known.Settings.Path != ConfigName)
    Command += " --config " + shellWord(Known.Settings.Path);
  if (Known.Answer)
    Command += " --intent " + std::string(spelling(*Known.Answer));
  else if (llvm::is_contained(Known.Context, Settled))
    Command += " --context " + shellWord(Settled);
  return Command + " --output plan.yaml";
}

} // namespace

Prompt intentQuestion(std::span<const Seam> Seams, const Grounds &Known) {
  Prompt P{
      .Text = "Is an NVIDIA-only path acceptable in this project, with Warp's "
              "obligations: a compiled dependency, compilation at run time and "
              "a writable kernel cache?",
      .Details = {whatWasRead(Known)},
      .Answers = {{"--intent optional",
                   "yes, as an optional backend: a named extra, a soft import, "
                   "the present code as fallback; measuring can then be "
                   "authorised"},
                  {"--intent unconditional",
                   "yes, without conditions; measuring can then be authorised"},
                  {"--intent no", "no; Gate A aborts every seam"}}};

  for (const Seam &S : Seams) {
    const Verdict &A = S.gate(Gate::A);
    if (S.Standing == State::AwaitingIntent && !A.From.empty()) {
      P.Details.push_back("The " + A.Reason + ".");
      P.Leads = A.From;
      break;
    }
  }
  for (const prose::Reading &Lead : Known.Leads)
    if (P.Leads.size() < MaxLeads)
      P.Leads.push_back(Lead.quoted());
  return P;
}

Prompt authorizationPreview(std::span<const Seam> Seams, const Grounds &Known) {
  std::vector<const Seam *> Standing;
  for (const Seam &S : Seams)
    if (S.Standing == State::AwaitingAuthorization)
      Standing.push_back(&S);
  return {
      .Text = counted(Standing.size(), "seam") +
              (Standing.size() == 1 ? " stands" : " stand") +
              " and intent is settled. Measuring needs your authorisation; "
              "nothing has been run.",
      .Details =
          {findings(Standing), unknowns(Standing),
           "Scope: your workload, in a scratch copy, on one NVIDIA GPU that is "
           "locked meanwhile. The checkout is not changed.",
           "Cost: several runs of the workload for each seam and variant; "
           "`seamscan measure plan.yaml --check` counts them and runs "
           "nothing."},
      .Answers = {{planCommand(Standing, Known),
                   "run at the project's root, writes the plan for the seams "
                   "that you name"},
                  {"seamscan measure plan.yaml --authorize \"YOUR WORDS\"",
                   "authorises that plan and runs it"}}};
}

} // namespace seamscan::gates
