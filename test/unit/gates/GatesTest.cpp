// Gates A to E, the states and the prompts.

#include "test/unit/gates/Project.h"

#include "llvm/ADT/StringExtras.h"

#include <random>

namespace seamscan::gates {
namespace {

const Evidence Seen{{"sim/a.py", 12}, "seen"};

std::string group(const std::string &Key,
                  const std::vector<std::string> &Facts) {
  return "- " + Key + ": {" + llvm::join(Facts, ", ") + "}\n";
}

/// Each fact is needed, its opposite clears the gate, and the two together
/// leave it open with both shown.
void expectEachNeeded(Gate G, const std::string &Key,
                      const std::vector<std::string> &Facts,
                      const std::vector<std::string> &Opposites) {
  ASSERT_EQ(withSeam().states(group(Key, Facts)).status(G), "fired");
  for (size_t I = 0; I < Facts.size(); ++I) {
    SCOPED_TRACE(Facts[I]);
    std::vector<std::string> Rest = Facts;
    Rest.erase(Rest.begin() + static_cast<ptrdiff_t>(I));
    Verdict Short = withSeam().states(group(Key, Rest)).judged().gate(G);
    EXPECT_EQ(Short.Status, GateStatus::Open);
    EXPECT_TRUE(Short.Settle.ends_with(Key + ": {" + Facts[I] + "}}]"))
        << Short.Settle;

    Rest.push_back(Opposites[I]);
    EXPECT_EQ(withSeam().states(group(Key, Rest)).status(G), "clear");
    Verdict Both = withSeam()
                       .states(group(Key, Facts) + group(Key, {Opposites[I]}))
                       .judged()
                       .gate(G);
    EXPECT_EQ(Both.Status, GateStatus::Open);
    EXPECT_EQ(Both.From.size(), 2U);
  }
}

TEST(GateA, FiresOnAStatedDeployment) {
  for (std::string Target : {"cpu-only", "vendor-parity", "non-nvidia"})
    EXPECT_EQ(withSeam().states("- deployment: " + Target).status(Gate::A),
              "fired");
  for (std::string Target : {"nvidia-optional", "nvidia"})
    EXPECT_EQ(withSeam().states("- deployment: " + Target).judged().Standing,
              State::AwaitingAuthorization);

  Project P = withSeam();
  EXPECT_EQ(
      P.states("- {deployment: cpu-only, source: ops.md:7}").judged().Abort,
      "ABORT — Gate A: production is CPU-only (.seamscan.yaml:2: "
      "`deployment: cpu-only`, citing ops.md:7); Warp's GPU path runs "
      "only on NVIDIA hardware.");
  EXPECT_EQ(P.Result.Standing, State::Abort);
  EXPECT_FALSE(P.Result.Next);
}

TEST(GateA, FlagOutranksStatementOutranksDocument) {
  Project P = withSeam();
  EXPECT_EQ(P.context("No CUDA backend will be accepted.").status(Gate::A),
            "fired");
  EXPECT_EQ(P.states("- deployment: nvidia").status(Gate::A), "clear");
  for (Intent Answer : {Intent::No, Intent::Undecided}) {
    P.Known.Answer = Answer;
    EXPECT_EQ(P.status(Gate::A), "fired");
  }
  for (Intent Answer : {Intent::Optional, Intent::Unconditional}) {
    P.Known.Answer = Answer;
    EXPECT_EQ(P.states("- deployment: cpu-only").status(Gate::A), "clear");
  }
}

TEST(GateA, ShowsBothSidesOfAContradiction) {
  for (Project P :
       {withSeam().states("- deployment: nvidia\n"
                          "- {paths: [sim], deployment: cpu-only}"),
        withSeam().context("No CUDA backend will be accepted.\n\n"
                           "An optional CUDA backend is welcome.")}) {
    Seam S = P.judged();
    EXPECT_EQ(S.Standing, State::AwaitingIntent);
    EXPECT_EQ(S.gate(Gate::A).From.size(), 2U);
    EXPECT_EQ(P.Result.Next->Leads.size(), 2U);
  }
  EXPECT_EQ(withSeam()
                .states("- deployment: cpu-only\n- deployment: non-nvidia")
                .status(Gate::A),
            "fired");
}

TEST(GateA, NeverFiresOnWhatMerelyIsSo) {
  for (const char *Text :
       {"There is no GPU code today.", "CI is CPU-only.",
        "Everything is written with NumPy.", "A ROCm backend is available."})
    EXPECT_EQ(withSeam().context(Text).status(Gate::A), "open") << Text;
}

TEST(GateB, NeedsEveryCondition) {
  expectEachNeeded(
      Gate::B, "boundary",
      {"crosses-every-call: true", "calls: small", "can-widen: false"},
      {"crosses-every-call: false", "calls: large", "can-widen: true"});
  EXPECT_EQ(withSeam()
                .states("- boundary: {crosses-every-call: true}\n"
                        "- boundary: {calls: infrequent, can-widen: false}")
                .status(Gate::B),
            "fired");
}

TEST(GateB, NeverFiresOnATransferInSource) {
  Project P = withSeam(Pattern::HostFallback);
  P.Seams[0].Facts.Transfers = {Seen};
  EXPECT_EQ(P.judged().gate(Gate::B).From.at(0).Text, "seen");
  EXPECT_EQ(
      P.states("- boundary: {calls: small, can-widen: false}").status(Gate::B),
      "open");
}

TEST(GateC, FiresOnlyOnResolvedDenseAlgebraAlone) {
  Project Dense = withSeam(Pattern::DenseAlgebra);
  EXPECT_EQ(Dense.status(Gate::C), "open");
  Dense.Seams[0].Facts.DenseCalls = {Seen};
  EXPECT_EQ(Dense.status(Gate::C), "fired");

  Project P = Dense;
  P.Seams[0].Facts.Irregular = {Seen};
  EXPECT_EQ(P.status(Gate::C), "clear");
  P = Dense;
  P.Seams[0].Patterns.push_back(Pattern::BigIntermediate);
  EXPECT_EQ(P.status(Gate::C), "clear");
  P = Dense;
  P.Seams[0].Facts.Unresolved = {Seen};
  EXPECT_EQ(P.status(Gate::C), "open");
  P = Dense;
  P.Seams[0].Patterns.clear();
  EXPECT_EQ(P.status(Gate::C), "open");
}

const std::string Mature = "- incumbent: {maintained: true, meets-contract: "
                           "true, fraction-of-limit: 0.87}\n";

TEST(GateD, NeedsEveryCondition) {
  expectEachNeeded(Gate::D, "incumbent",
                   {"runs-on: cuda", "maintained: true", "meets-contract: true",
                    "fraction-of-limit: 80%"},
                   {"runs-on: cpu", "maintained: false",
                    "meets-contract: false", "fraction-of-limit: 0.79"});
}

TEST(GateD, SourceEstablishesWhereTheWorkRuns) {
  Project P = withSeam(Pattern::CudaIncumbent).states(Mature);
  EXPECT_EQ(P.status(Gate::D), "open") << "a pattern's name confirms nothing";
  P.Seams[0].Facts.RunsOnPath = {Seen};
  P.Seams[0].Facts.RunsOn = Processor::Cuda;
  EXPECT_EQ(P.status(Gate::D), "fired");
  EXPECT_EQ(P.judged().gate(Gate::D).From.at(0).Text, "seen");
  P.Seams[0].Facts.RunsOn = Processor::Cpu;
  EXPECT_EQ(P.status(Gate::D), "clear") << "however fast the CPU library";
  P.Seams[0].GpuVersion = P.function("sim/a.cu", "cullOnDevice");
  EXPECT_EQ(P.status(Gate::D), "open");
}

TEST(GateD, AGoalKeepsTheSeamOnlyWithABudget) {
  std::string Facts = Mature + "- incumbent: {runs-on: cuda}\n";
  auto With = [&](const std::string &Goal) {
    return withSeam().states(Facts + "- goal: {" + Goal + "}").status(Gate::D);
  };
  EXPECT_EQ(With("non-performance: autodiff, regression-budget: 10%"), "clear");
  EXPECT_EQ(With("non-performance: autodiff"), "fired");
  EXPECT_EQ(With("regression-budget: 10%"), "fired");
  EXPECT_EQ(withSeam()
                .states(Facts + "thresholds: {near-limit: 0.9}")
                .status(Gate::D),
            "clear");
}

TEST(GateD, ADefectiveIncumbentIsNoBaseline) {
  Project P = withSeam().states(Mature + "- incumbent: {runs-on: cuda}");
  Place Kernel = P.function("sim/a.cu", "kernel").Where;
  P.Hazards = {{.Where = Kernel, .Message = "defect", .Kernels = {Kernel}}};
  EXPECT_EQ(P.status(Gate::D), "fired") << "the seam does not launch it";
  P.Seams[0].Facts.Kernels = {Kernel};
  EXPECT_EQ(P.status(Gate::D), "open");
  EXPECT_EQ(P.judged().gate(Gate::D).From.back().Text,
            "defect [seamscan-cuda-divergent-barrier]");
}

TEST(GateE, FiresOnAStatedPolicy) {
  for (std::string What :
       {"runtime-compilation", "compiled-dependencies", "writable-cache"})
    EXPECT_EQ(withSeam().states("- forbids: [" + What + "]").status(Gate::E),
              "fired");
  EXPECT_EQ(withSeam().status(Gate::E), "open");
  EXPECT_EQ(withSeam()
                .states("- forbids: []\n- forbids: [writable-cache]")
                .status(Gate::E),
            "open");
  Project P = withSeam().context("JIT compilation is forbidden.");
  P.Known.Answer = Intent::Optional;
  EXPECT_EQ(P.status(Gate::E), "fired");
  EXPECT_EQ(P.states("- forbids: []").status(Gate::E), "clear");
}

TEST(GateE, NeverFiresOnWhatMerelyIsSo) {
  for (const char *Text :
       {"The package is pure Python.", "We have very few dependencies.",
        "New dependencies are discouraged, compiled ones most of all."})
    EXPECT_EQ(withSeam().context(Text).status(Gate::E), "open") << Text;
}

TEST(Gates, NoInferredFactsFireAnyButC) {
  std::mt19937 Random(4); // NOLINT(bugprone-random-generator-seed): repeatable
  auto Some = [&] { return std::vector<Evidence>(Random() % 3, Seen); };
  Project P;
  P.Known.Leads = prose::read("CUDA is forbidden.\n\nJIT is banned.", "README");
  ASSERT_EQ(P.Known.Leads.size(), 2U);
  P.Known.Manifests = {manifest::parse("[project]", "pyproject.toml")};
  for (int I = 0; I < 2000; ++I) {
    Seam &S = P.seam("f" + std::to_string(I));
    S.Patterns.resize(Random() % 3);
    for (Pattern &Kind : S.Patterns)
      Kind = static_cast<Pattern>(Random() % PatternCount);
    S.Part = static_cast<Role>(Random() % 3);
    S.Sure = static_cast<Confidence>(Random() % 3);
    S.Facts = {
        Some(), Some(), Some(), Some(), static_cast<Processor>(Random() % 3),
        Some()};
    if (Random() % 2)
      S.GpuVersion = S.Function;
    for (Claim &C : S.Terms.Fields)
      C = {Random() % 2 ? "host" : "once", static_cast<Label>(Random() % 4)};
  }
  screen(P.Seams, P.Known, P.Functions);
  for (const Seam &S : P.Seams)
    for (Gate G : AllGates) {
      const Verdict &V = S.gate(G);
      ASSERT_TRUE(G == Gate::C || V.Status != GateStatus::Fired) << V.Reason;
      ASSERT_FALSE(V.Reason.empty());
      ASSERT_EQ(V.Settle.empty(), V.Status != GateStatus::Open) << V.Reason;
    }
}

TEST(Gates, TheStatementThatAnOpenGateGivesSettlesIt) {
  for (Gate G : {Gate::B, Gate::D, Gate::E}) {
    Project P;
    P.seam("Grid::operator()", Pattern::GridStencil, "odd \"[name]\".cpp");
    EXPECT_NE(P.config(P.judged().gate(G).Settle).status(G), "open");
    EXPECT_TRUE(P.Result.Warnings.empty());
  }
}

TEST(Statements, ApplyOnlyInTheirScope) {
  Project P = withSeam();
  P.seam("draw", Pattern::ElementLoop, "view/b.py");
  P.states("- {paths: [sim/**, gone/**], deployment: cpu-only}\n"
           "- {functions: [cul], forbids: []}\n"
           "- {paths: [sim], functions: [draw], forbids: [writable-cache]}");
  EXPECT_EQ(P.judged("cull").Standing, State::Abort);
  EXPECT_EQ(P.judged("draw").Standing, State::AwaitingIntent);
  EXPECT_EQ(P.Result.Standing, State::AwaitingIntent);
  ASSERT_EQ(P.Result.Warnings.size(), 3U);
  EXPECT_EQ(P.Result.Warnings[0].Text,
            "the statement's scope `gone/**` matches no file");
  EXPECT_EQ(P.Result.Warnings[1].Where.Line, 3U);
  EXPECT_EQ(P.Result.Warnings[2].Where.Line, 4U);
}

TEST(Statements, CorrectTheContract) {
  Project P = withSeam();
  P.Seams[0].Terms[Field::Dtype] = {"float64", Label::Hypothesis};
  Claim Dtype =
      P.states("- contract: {dtype: float32}").judged().Terms[Field::Dtype];
  EXPECT_EQ(Dtype.Value, "float32");
  EXPECT_EQ(Dtype.Known, Label::Observed);
  EXPECT_EQ(citation(Dtype.From.at(0).Where), ".seamscan.yaml:2");

  P.states("- contract: {dtype: float32}\n- contract: {dtype: float16}");
  EXPECT_EQ(P.judged().Terms[Field::Dtype].Value, "float64");
  EXPECT_EQ(P.Result.Warnings.size(), 1U);
}

TEST(Screening, StateAndPromptFollowTheSeams) {
  Project P;
  EXPECT_EQ(screen(P.Seams, P.Known, {}).Standing, State::NoPattern);
  P.seam("cull");
  P.judged();
  EXPECT_EQ(P.Result.Next->Answers.at(2).Flag, "--intent no");
  P.Known.Answer = Intent::Optional;
  P.judged();
  EXPECT_EQ(P.Result.Standing, State::AwaitingAuthorization);
  EXPECT_EQ(P.Result.Next->Answers.at(0).Flag,
            "seamscan plan cull --intent optional --output plan.yaml");
}

TEST(Screening, OrdersByCostThenRoleConfidenceAndPath) {
  Project P;
  P.seam("ported").Part = Role::Fallback;
  P.seam("late", Pattern::ElementLoop, "z.py");
  P.seam("early");
  P.seam("sure", Pattern::ElementLoop, "z.py").Sure = Confidence::High;
  P.seam("warm");
  P.seam("hot").Part = Role::Gpu;
  P.profile("hot 9\nwarm 1\n");
  screen(P.Seams, P.Known, P.Functions);
  EXPECT_EQ(llvm::join(llvm::map_range(P.Seams, std::mem_fn(&Seam::Id)), " "),
            "hot warm sure early late ported");
}

} // namespace
} // namespace seamscan::gates
