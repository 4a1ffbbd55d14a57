#include "measure/records/Folder.h"

#include "measure/base/Files.h"
#include "measure/records/Json.h"

#include <ctime>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace seamscan::measure {
namespace {

/// The text after Key on the first line of File that starts with it.
std::string entryOf(const std::string &File, std::string_view Key) {
  Result<std::string> Text = readFile(File);
  for (const std::string &Line : split(Text ? *Text : "", "\n"))
    if (Line.starts_with(Key))
      return join(split(Line.substr(Key.size()), " \t:\""), " ");
  return "unknown";
}

} // namespace

Strings stampsIn(const std::string &Folder) {
  constexpr std::string_view Ending = "-evaluation.json";
  Strings Stamps;
  // The name of every case has a full stop before its extension, or `baseline`.
  for (const std::string &Name : listFolder(Folder + "/results"))
    if (Name.ends_with(Ending) && Name.find('.') == Name.rfind('.'))
      Stamps.push_back(Name.substr(0, Name.size() - Ending.size()));
  return Stamps;
}

std::string newStamp(const std::string &Folder) {
  std::array<char, 32> Text{};
  std::time_t Now = std::time(nullptr);
  std::tm Parts{};
  std::strftime(Text.data(), Text.size(), "%Y%m%dT%H%M%SZ",
                gmtime_r(&Now, &Parts));
  Strings Earlier = stampsIn(Folder);
  // Two in one second, or a host whose clock is behind the last one's.
  if (!Earlier.empty() && Earlier.back() >= Text.data())
    return Earlier.back() + "a";
  return Text.data();
}

Failure keepFile(const std::string &Folder, Evaluation &Whole,
                 const std::string &Path, std::string_view Content) {
  Whole.Files[Path] = digestOf(Content);
  return writeFile(Folder + "/" + Path, Content);
}

Failure saveEvaluation(const std::string &Folder, const Evaluation &Whole) {
  return writeFile(Folder + "/" + Whole.file(), evaluationJson(Whole));
}

Result<Evaluation> loadTerms(const std::string &Folder,
                             const std::string &Stamp) {
  std::string Path = concat(Folder, "/results/", Stamp, "-evaluation.json");
  Result<std::string> Text = readFile(Path);
  if (!Text)
    return Text.error();
  Result<Evaluation> Whole = parseEvaluation(*Text);
  if (!Whole)
    return Error{"cannot read " + Path + ": " + Whole.error().Message};
  return Whole;
}

Result<Evaluation> loadEvaluation(const std::string &Folder,
                                  const std::string &Stamp) {
  Result<Evaluation> Whole = loadTerms(Folder, Stamp);
  if (!Whole)
    return Whole;
  for (const auto &[Path, Digest] : Whole->Files) {
    if (!staysInside(Path))
      return Error{Whole->file() + " names a file outside the report: " + Path};
    Result<std::string> Text = readFile(Folder + "/" + Path);
    if (!Text)
      return Text.error();
    if (digestOf(*Text) != Digest)
      return Error{Path + " has changed since it was written"};
    if (!Path.starts_with("results/") || Path == Whole->stagesFile())
      continue;
    Result<Case> Part = parseCase(*Text);
    if (!Part)
      return Error{"cannot read " + Path + ": " + Part.error().Message};
    Whole->Cases.push_back(std::move(*Part));
  }
  return Whole;
}

Host describeHost() {
  utsname Kernel{};
  uname(&Kernel);
  cpu_set_t Cores{};
  sched_getaffinity(0, sizeof Cores, &Cores);
  return {SEAMSCAN_VERSION,
          concat(entryOf("/etc/os-release", "PRETTY_NAME="), ", ",
                 Kernel.sysname, " ", Kernel.release, " ", Kernel.machine),
          entryOf("/proc/cpuinfo", "model name"),
          static_cast<uint64_t>(CPU_COUNT(&Cores)),
          static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) *
              sysconf(_SC_PAGESIZE)};
}

} // namespace seamscan::measure
