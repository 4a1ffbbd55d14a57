#include "measure/base/Files.h"
#include "measure/base/Process.h"
#include "measure/cli/Doctor.h"
#include "measure/device/DeviceLock.h"
#include "measure/planfile/Tree.h"
#include "measure/records/Folder.h"
#include "measure/records/Json.h"
#include "measure/report/Report.h"
#include "measure/stages/Measure.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace seamscan::measure {
namespace {

struct Arguments {
  Strings Operands;
  /// By name, with an empty value for a flag that takes none.
  std::map<std::string, std::string> Flags;

  std::string value(const std::string &Name, const std::string &Default) const {
    auto Found = Flags.find(Name);
    return Found == Flags.end() ? Default : Found->second;
  }
};

Result<unsigned> deviceOf(const Arguments &Given) {
  std::string Text = Given.value("--device", "0");
  double Ordinal = parseNumber(Text).value_or(-1);
  if (Ordinal >= 0 && Ordinal < 1024 && Ordinal == std::floor(Ordinal))
    return static_cast<unsigned>(Ordinal);
  return Error{"--device takes a device's number, not '" + Text + "'"};
}

Result<ExitStatus> runDoctor(const Arguments &Given) {
  Result<unsigned> Ordinal = deviceOf(Given);
  if (!Ordinal)
    return Ordinal.error();
  return doctor(*Ordinal, Given.value("--python", "python3"));
}

Result<ExitStatus> runProbe(const Arguments &Given) {
  Result<unsigned> Ordinal = deviceOf(Given);
  std::string Format = Given.value("--format", "text");
  if (!Ordinal)
    return Ordinal.error();
  if (Format != "text" && Format != "json")
    return Error{"--format takes text or json, not '" + Format + "'"};
  Supervisor Children;
  Host Env = describeHost();
  Result<Device> Gpu = findDevice(Children, *Ordinal);
  Result<DeviceLock> Lock =
      Gpu ? DeviceLock::acquire(Gpu->Uuid, Children) : Gpu.error();
  if (Lock) {
    Env.Gpu = *Gpu;
    Env.Before = Nvml(Gpu->Uuid).state();
  }
  Result<Probe> Costs = Lock ? probe(Children, *Gpu) : Lock.error();
  if (!Costs) {
    std::fprintf(Format == "json" ? stderr : stdout,
                 "INCOMPLETE — no CUDA device was probed: %s. `seamscan "
                 "doctor` says what to do.\n",
                 Costs.error().Message.c_str());
    return RefusedOrIncomplete;
  }
  if (Format == "json") {
    std::fputs(probeJson(Env, *Costs).c_str(), stdout);
    return Ran;
  }
  std::printf("%s, sm_%u, driver %s; medians of synchronised wall time\n",
              Gpu->Name.c_str(), Gpu->Architecture,
              Env.Before.Driver.empty() ? "unknown"
                                        : Env.Before.Driver.c_str());
  for (const auto &[Name, Figure] : describe(*Costs))
    std::printf("  %-34s %s\n", Name.c_str(), Figure.c_str());
  if (!Env.Before.Processes.empty())
    std::printf("Other processes were on the device: %s\n",
                join(Env.Before.Processes, ", ").c_str());
  return Ran;
}

Result<ExitStatus> runMeasure(const Arguments &Given) {
  MeasureOptions Options{Given.Operands[0], Given.value("--authorize", "")};
  Options.Folder = Given.value("--output", Options.Folder);
  if (isFolder(Options.PlanFile))
    Options.PlanFile += "/plan.yaml";
  if (Options.Folder.empty())
    return Error{"--output needs a folder"};
  return Given.Flags.contains("--check") ? checkPlan(Options)
                                         : measurePlan(Options);
}

Result<std::string> reportFolder(const Arguments &Given) {
  const std::string &Path = Given.Operands[0];
  if (nameOf(Path) == ReportFileName)
    return parentOf(Path);
  if (!isFolder(Path))
    return Error{Path + " is not a folder"};
  return Path;
}

Result<ExitStatus> runValidate(const Arguments &Given) {
  Result<std::string> Folder = reportFolder(Given);
  if (!Folder)
    return Folder.error();
  Strings Problems = validateReport(*Folder);
  for (const std::string &Problem : Problems)
    std::printf("%s: invalid: %s\n", Folder->c_str(),
                printable(Problem).c_str());
  if (!Problems.empty())
    return CheckFailed;
  std::printf("%s conforms to warp-evaluation/v1%s\n", Folder->c_str(),
              stampsIn(*Folder).empty() ? "; its figures were not checked, "
                                          "since its records are not seamscan's"
                                        : " and agrees with its records");
  return Ran;
}

Result<ExitStatus> runReport(const Arguments &Given) {
  Result<std::string> Folder = reportFolder(Given);
  if (Failure Failed = Folder ? writeReport(*Folder) : Folder.error())
    return *Failed;
  std::printf("Report: %s/%s\nWith plots: %s/%s\n", Folder->c_str(),
              ReportFileName, Folder->c_str(), PageFileName);
  return Ran;
}

struct Flag {
  /// Value is null for a flag that takes none.
  const char *Name, *Value, *Help;
};

struct Verb {
  std::string Name, Operand, Summary;
  std::vector<Flag> Flags;
  Result<ExitStatus> (*Run)(const Arguments &);
};

std::vector<Verb> verbs() {
  Flag Gpu{"--device", "N", "The CUDA device (default 0)"};
  return {
      {"doctor",
       "",
       "Check the driver, the device, Python and Warp",
       {Gpu,
        {"--python", "PROGRAM", "The project's interpreter (default python3)"}},
       runDoctor},
      {"probe",
       "",
       "Measure the device's fixed costs and ceilings",
       {Gpu, {"--format", "text|json", "The form of the output"}},
       runProbe},
      {"measure",
       "PLAN",
       "Run a plan, or a bundle's, and write its report",
       {{"--authorize", "TEXT",
         "Your own words, which are recorded with the scope"},
        {"--check", nullptr,
         "List the scope, the cost and what is missing; run nothing"},
        {"--output", "DIR",
         "The report's folder (default warp-evaluation-report)"}},
       runMeasure},
      {"validate",
       "DIR",
       "Check a report against its schema and its records",
       {},
       runValidate},
      {"report",
       "DIR",
       "Write a report again from its records",
       {},
       runReport}};
}

ExitStatus printOverview(std::FILE *To, ExitStatus Status) {
  std::fputs("Usage: seamscan-measure COMMAND ...\n\nCommands:\n", To);
  for (const Verb &Each : verbs())
    std::fprintf(To, "  %-14s %s\n", (Each.Name + " " + Each.Operand).c_str(),
                 Each.Summary.c_str());
  std::fputs("\n`seamscan-measure COMMAND --help` lists a command's flags.\n",
             To);
  return Status;
}

ExitStatus printHelp(const Verb &Chosen) {
  std::printf("%s\n\nUsage: seamscan-measure %s %s\n", Chosen.Summary.c_str(),
              Chosen.Name.c_str(), Chosen.Operand.c_str());
  for (const Flag &Each : Chosen.Flags)
    std::printf("  %-19s %s\n",
                concat(Each.Name, " ", Each.Value ? Each.Value : "").c_str(),
                Each.Help);
  return Ran;
}

Result<ExitStatus> runVerb(const Verb &Chosen, const Strings &Words) {
  Arguments Given;
  Strings Known{"--help"};
  for (const Flag &Each : Chosen.Flags)
    Known.emplace_back(Each.Name);
  for (size_t I = 1; I < Words.size(); ++I) {
    const std::string &Word = Words[I];
    std::string Name =
        Word == "-o" ? "--output" : Word.substr(0, Word.find('='));
    if (Word == "--help" || Word == "-h")
      return printHelp(Chosen);
    if (!Word.starts_with('-')) {
      Given.Operands.push_back(Word);
      continue;
    }
    auto Found =
        std::find_if(Chosen.Flags.begin(), Chosen.Flags.end(),
                     [&](const Flag &Each) { return Name == Each.Name; });
    if (Found == Chosen.Flags.end())
      return Error{concat(Chosen.Name, " has no flag ", Name,
                          "; the nearest is ", nearest(Name, Known))};
    bool Joined = contains(Word, "=");
    // A forgotten value must not turn the next flag into an authorisation.
    if (Found->Value && !Joined &&
        (I + 1 == Words.size() || Words[I + 1].starts_with("--")))
      return Error{concat(Name, " needs ", Found->Value)};
    if (!Found->Value && Joined)
      return Error{Name + " takes no value"};
    Given.Flags[Name] = Joined         ? Word.substr(Name.size() + 1)
                        : Found->Value ? Words[++I]
                                       : "";
  }
  if (Given.Operands.size() != (Chosen.Operand.empty() ? 0 : 1))
    return Error{concat(Chosen.Name, " takes ",
                        Chosen.Operand.empty() ? "no operand"
                                               : "one " + Chosen.Operand)};
  return Chosen.Run(Given);
}

Result<ExitStatus> runWords(const Strings &Words) {
  if (Words.empty())
    return printOverview(stderr, WrongCall);
  if (contains({"--help", "-h", "help"}, Words[0]))
    return printOverview(stdout, Ran);
  if (Words[0] == "--version") {
    std::puts("seamscan-measure " SEAMSCAN_VERSION);
    return Ran;
  }
  Strings Names;
  for (const Verb &Each : verbs()) {
    if (Each.Name == Words[0])
      return runVerb(Each, Words);
    Names.push_back(Each.Name);
  }
  return Error{concat("there is no command '", Words[0], "'; the nearest is ",
                      nearest(Words[0], Names))};
}

} // namespace
} // namespace seamscan::measure

int main(int Count, char **Words) {
  using namespace seamscan::measure;
  Result<ExitStatus> Status = runWords(Strings(Words + 1, Words + Count));
  if (Status)
    return *Status;
  std::fprintf(stderr, "seamscan-measure: error: %s\n",
               printable(Status.error().Message).c_str());
  return WrongCall;
}
