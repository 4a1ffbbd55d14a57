// Profiles, the census and Gate F.

#include "lib/config/TextFile.h"
#include "test/unit/gates/Project.h"

namespace seamscan::gates {
namespace {

const std::string Aim =
    R"("objective": {"metric": "p95_latency", "target_ms": 50},)";
const std::string Memory =
    R"("cull": {"peak_memory_mib": 14, "memory_budget_mib": 8192},)";

std::string table(const std::string &Keys, const std::string &Ms = "1.2",
                  const std::string &Name = "cull") {
  return "{" + Keys + R"("total_ms": 100, "stages": [{"name": ")" + Name +
         R"(", "latency_ms": )" + Ms + "}]}";
}

std::string_view gateF(Project P, const std::string &Profile,
                       bool Declared = false) {
  return P.profile(Profile, Declared).status(Gate::F, "cull");
}

std::string recorded(const std::string &Name) {
  return must(readBytes(SEAMSCAN_RECORDED "/" + Name));
}

std::string fault(const std::string &Bytes) {
  return toString(parseProfile(Bytes).takeError());
}

TEST(GateF, ShowsItsArithmetic) {
  EXPECT_EQ(
      withSeam(Pattern::BigIntermediate)
          .profile(table(Aim + Memory))
          .judged()
          .Abort,
      "ABORT — Gate F: a stage of 1.2 ms in 100 ms leaves 98.8 ms, at "
      "most 1.01×, against a 50 ms target (p95_latency in prof), and its "
      "peak of 14 MiB is 0.171% of the 8 GiB memory budget; even with the "
      "stage free, nothing material would change.");
}

TEST(GateF, NeedsEveryConditionOnTime) {
  Project P = withSeam();
  EXPECT_EQ(gateF(P, table(Aim)), "fired");
  EXPECT_EQ(gateF(P, table("")), "open") << "not declared representative";
  EXPECT_EQ(gateF(P, table(""), true), "fired");
  EXPECT_EQ(gateF(P, table(Aim, "4.7")), "fired");
  EXPECT_EQ(gateF(P, table(Aim, "4.8")), "clear");
  EXPECT_EQ(gateF(P, table(R"("objective": {"target_ms": 99},)")), "clear");
  EXPECT_EQ(
      gateF(withSeam().states("- objective: {target: 99 ms}"), table(Aim)),
      "clear");
  EXPECT_EQ(gateF(withSeam().config("thresholds: {material-speedup: 1.01}"),
                  table(Aim)),
            "clear");
  EXPECT_EQ(gateF(withSeam().states("- objective: {target: 99 ms}\n"
                                    "- objective: {target: 50 ms}"),
                  table(Aim)),
            "open");
}

TEST(GateF, NeedsEveryConditionOnMemory) {
  for (Pattern Kind : {Pattern::BigIntermediate, Pattern::GridStencil}) {
    Project P = withSeam(Kind);
    std::string Peak = Aim + R"("cull": {"peak_memory_mib": 410},)";
    EXPECT_EQ(gateF(P, table(Aim)), "open") << "a latency share alone";
    EXPECT_EQ(gateF(P, table(Peak)), "open") << "no budget";
    EXPECT_EQ(
        gateF(P.states("- objective: {memory-budget: 9GiB}"), table(Peak)),
        "fired");
    EXPECT_EQ(
        gateF(P.states("- objective: {memory-budget: 8GiB}"), table(Peak)),
        "clear");
    EXPECT_EQ(
        gateF(P.states("- objective: {metric: memory}"), table(Aim + Memory)),
        "clear");
  }
}

TEST(GateF, NeverFiresOnAbsenceOrOnAnEstimate) {
  Project P = withSeam();
  P.function("sim/a.py", "draw");
  P.states("- contract: {size: tiny, frequency: 1% of the run}");
  EXPECT_EQ(P.status(Gate::F), "open");
  EXPECT_EQ(gateF(P, table(Aim, "100", "draw")), "open");
}

TEST(GateF, AddsUpSmallSeamsUnderOneLoop) {
  Project P = withSeam();
  P.seam("link");
  std::string Stacks = "run;cull 3\nrun;link 3\nrun 94\n";
  EXPECT_EQ(gateF(P, Stacks, true), "fired");
  P.Seams[0].Facts.Drivers = {{"sim/run.py", 7}};
  P.Seams[1].Facts.Drivers = {{"sim/a.py", 3}, {"sim/run.py", 7}};
  EXPECT_EQ(gateF(P, Stacks, true), "clear");
  EXPECT_EQ(gateF(P, "run;cull 2\nrun;link 2\nrun 96\n", true), "fired");

  // The answer is the same when the other seam is not among those reported.
  P.profile(Stacks, true);
  screen(P.Seams, P.Known, P.Functions, {},
         [](const Seam &S) { return S.Id == "cull"; });
  ASSERT_EQ(P.Seams.size(), 1U);
  EXPECT_EQ(P.Seams[0].gate(Gate::F).Status, GateStatus::Clear);
}

TEST(GateF, StaysOpenWhereAShareCouldMislead) {
  std::string Stacks = "run;cull 1\nrun 99\n";
  EXPECT_EQ(
      gateF(withSeam().states("- objective: {target: 5ms}"), Stacks, true),
      "open");
  EXPECT_EQ(
      gateF(withSeam().states("- objective: {metric: throughput, target: 9/s}"),
            table(Aim)),
      "open");

  Project OnDevice = withSeam();
  OnDevice.Seams[0].Facts.RunsOn = Processor::Cuda;
  EXPECT_EQ(gateF(OnDevice, Stacks, true), "open");
  EXPECT_EQ(gateF(OnDevice, table(Aim)), "fired");

  std::string Idle =
      R"(,{"unit": "seconds", "samples": [[1]], "weights": [10]})";
  EXPECT_EQ(gateF(withSeam(),
                  R"({"shared": {"frames": [{"name": "cull"}, {"name": "w"}]},
                      "profiles": [{"unit": "seconds", "samples": [[0], [1]],
                                    "weights": [1, 9]})" +
                      Idle + Idle + "]}",
                  true),
            "open");
}

TEST(GateF, OneWorkloadInWhichItMattersKeepsTheSeam) {
  EXPECT_EQ(gateF(withSeam().profile(table(Aim, "30")), table(Aim)), "clear");
  EXPECT_EQ(gateF(withSeam().profile(table("", "30")), table(Aim)), "fired");
}

TEST(Stages, NameAFunctionOrAModule) {
  Project P;
  P.seam("Scene.cull", Pattern::ElementLoop, "src/sim/view.py");
  for (const char *Name :
       {"cull", "cull()", "Scene.cull", "sim.view.Scene.cull", "view.py:cull",
        "view", "sim.view", "src/sim/view.py", "sim"})
    EXPECT_EQ(Project(P).profile(table(Aim, "1.2", Name)).status(Gate::F),
              "fired")
        << Name;
  for (const char *Name : {"cul", "Mesh.cull", "other.view", "im"})
    EXPECT_FALSE(Project(P).profile(table(Aim, "1.2", Name)).judged().Measured)
        << Name;

  P.function("src/sim/mesh.py", "Mesh.cull");
  EXPECT_EQ(P.profile(table(Aim)).status(Gate::F), "open");
  EXPECT_TRUE(P.Result.Warnings.at(0).Text.starts_with(
      "stage `cull` could name several"));
}

TEST(Frames, MatchOnlyTheProjectsOwnFiles) {
  auto Matches = [](const std::string &Path, const std::string &Name,
                    const std::string &Frame) {
    Project P;
    P.seam(Name, Pattern::ElementLoop, Path);
    return P.profile(Frame + " 1\n").judged().Measured.has_value();
  };
  for (const char *File :
       {"/src/app/src/sim/utils.py", "sim/utils.py", "utils.py",
        "/env/lib/python3.12/site-packages/sim/utils.py", "/srv/sim/utils.py",
        R"(C:\env\Lib\site-packages\sim\utils.py)"})
    EXPECT_TRUE(
        Matches("src/sim/utils.py", "f", std::string("f (") + File + ":99)"))
        << File;
  for (const char *File :
       {"numpy/utils.py", "/env/lib/python3.12/site-packages/numpy/utils.py",
        "/usr/lib/python3.12/utils.py"})
    for (const char *Path : {"sim/utils.py", "utils.py"})
      EXPECT_FALSE(Matches(Path, "f", std::string("f (") + File + ":11)"))
          << File;
  for (const char *Symbol :
       {"sim::Grid<float>::step(int) const", "void Grid::step<3>_[j]",
        "Grid::step(int) [clone ._omp_fn.0]", "app`Grid::step+0x1c",
        "(anonymous namespace)::Grid::step()::{lambda(int)#1}::operator()"})
    EXPECT_TRUE(Matches("grid.cpp", "Grid::step", Symbol)) << Symbol;
  EXPECT_FALSE(Matches("grid.cpp", "Grid::step", "Mesh::step(int)"));
  EXPECT_FALSE(Matches("grid.cpp", "sort", "std::sort<int*>"));
}

TEST(Frames, OfOneNameAreToldApartByLine) {
  Project P;
  P.seam("A.forward");
  P.seam("B.forward");
  P.profile("forward (sim/a.py:11);forward (sim/a.py:12) 1\n"
            "forward (sim/a.py:25) 3\n");
  EXPECT_EQ(P.judged("A.forward").Measured->Share, 0.25);
  EXPECT_EQ(P.judged("B.forward").Measured->Share, 0.75);
}

TEST(Profiles, RealRecordingsOfAnInstalledCopy) {
  for (const char *Name : {"cprofile.pstats", "py-spy.json", "py-spy.folded"}) {
    SCOPED_TRACE(Name);
    Project P;
    std::string Path = "src/tracker/stages.py";
    P.seam("cull", Pattern::SpatialNeighbors, Path);
    P.seam("link", Pattern::SpatialNeighbors, Path);
    P.function(Path, "decode");
    P.function(Path, "frame");
    P.profile(recorded(Name), true);
    EXPECT_EQ(P.status(Gate::F, "cull"), "fired");
    EXPECT_EQ(P.status(Gate::F, "link"), "clear");
    EXPECT_EQ(P.judged().Id, "link");

    std::map<std::string, CensusRow> Rows;
    for (const CensusRow &Row : P.Result.Census)
      Rows[Row.Stage] = Row;
    ASSERT_EQ(Rows.size(), 4U);
    EXPECT_EQ(Rows.at("frame").Seams, std::vector<std::string>{"link"});
    EXPECT_EQ(Rows.at("link").Seams, std::vector<std::string>{"link"});
    EXPECT_TRUE(Rows.at("decode").Seams.empty());
    EXPECT_NE(Rows.at("checksum").Command.find("digest"), std::string::npos);
  }
}

TEST(Profiles, SpeedscopeEventsBecomeStacks) {
  EXPECT_EQ(
      withSeam()
          .profile(R"({"shared": {"frames": [{"name": "m"}, {"name": "cull"}]},
  "profiles": [{"type": "evented", "unit": "microseconds", "events": [
    {"type": "O", "frame": 0, "at": 0}, {"type": "O", "frame": 1, "at": 1000},
    {"type": "C", "frame": 1, "at": 3000}, {"type": "C", "frame": 0, "at": 8000}
  ]}]})")
          .judged()
          .Measured->From.Text,
      "`cull` takes 2 ms of 8 ms (25%)");
}

TEST(Profiles, ReadFilesAsPeopleSaveThem) {
  for (
      const std::string &Text : std::vector<std::string>{
          "\xEF\xBB\xBF" + table(""), table("", "\"1.2 ms\""),
          table("", "\"1200us\""),
          R"({"Total_MS": 100, "Stages": [{"Name": "cull", "Latency_ms": 1.2}]})",
          "\xEF\xBB\xBFm;cull 12\r\n\r\nm 988\r\n", "m;cull\t12\n 988"})
    EXPECT_DOUBLE_EQ(withSeam().profile(Text).judged().Measured->Share, 0.012)
        << Text;
}

TEST(Profiles, EveryTruncationIsNamed) {
  for (const char *Name : {"cprofile.pstats", "py-spy.json"}) {
    std::string Whole = recorded(Name);
    for (size_t Size = 2; Size + 1 < Whole.size(); Size += 37)
      ASSERT_TRUE(fault(Whole.substr(0, Size)).starts_with("it is truncated"))
          << Name << " cut at " << Size;
  }
  EXPECT_EQ(fault("m;a 3\nm;b (a.p"),
            "line 2 has no count of samples; the file is truncated");
}

TEST(Profiles, OtherFaultsAreNamed) {
  const std::pair<std::string, const char *> Cases[] = {
      {"", "it is empty"},
      {"Some notes.\n", "its format is unknown"},
      {std::string("\x7f"
                   "ELF\0\0",
                   6),
       "its format is unknown"},
      {R"({"traceEvents": []})", "its format is unknown"},
      {"PERFILE2", "it is perf's raw data"},
      {"<svg>", "it is a picture"},
      {"  12 function calls in 0.1 seconds", "it is cProfile's printed table"},
      {"{0", "it records no time"},
      {"{\n\"stages\": [,]}", "its JSON is invalid on line 2"},
      {R"({"stages": []})", "a stage table needs a `total_ms`"},
      {table("", "120"), "`latency_ms` of stage `cull` is more than"},
      {table("", "-1"), "`latency_ms` of stage `cull` is not a number"},
      {table("", "null"), "`latency_ms` of stage `cull` is missing"},
      {R"({"shared": {"frames": []},
           "profiles": [{"samples": [[0]], "weights": [1]}]})",
       "a sample refers to a frame"},
  };
  for (const auto &[Bytes, Start] : Cases)
    EXPECT_TRUE(fault(Bytes).starts_with(Start)) << fault(Bytes);
}

} // namespace
} // namespace seamscan::gates
