#include "measure/stages/Outputs.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace seamscan::measure {
namespace {

constexpr size_t MostExamples = 3;
constexpr std::string_view Separators = " \t\r\n,;:=()[]{}";

std::string outputFor(const Comparison &Rule, const Outputs &From) {
  if (Rule.Source == OutputSource::File) {
    auto Found = From.Files.find(Rule.Name);
    return Found == From.Files.end() ? "" : Found->second;
  }
  std::string Text;
  for (const std::string &Line : split(From.Printed, "\n"))
    if (Rule.Name == "*" || Line.starts_with(Rule.Name))
      Text += Line + "\n";
  return Text;
}

template <typename T> Strings rawNumbers(const std::string &Bytes) {
  Strings Numbers;
  for (size_t At = 0; At + sizeof(T) <= Bytes.size(); At += sizeof(T)) {
    T Value{};
    std::memcpy(&Value, Bytes.data() + At, sizeof(T));
    Numbers.push_back(exactNumber(Value));
  }
  if (Bytes.size() % sizeof(T))
    Numbers.emplace_back("part of a number");
  return Numbers;
}

/// The units that the rule compares: numbers, lines or words.
Strings elementsOf(const Comparison &Rule, const std::string &Bytes) {
  if (!Rule.Dtype.empty())
    return Rule.Dtype == "float32" ? rawNumbers<float>(Bytes)
                                   : rawNumbers<double>(Bytes);
  return split(Bytes, Rule.By == CompareBy::Set ? "\r\n" : Separators);
}

struct Difference {
  uint64_t Values = 0, Mismatches = 0;
  double Largest = 0;
  /// The worst first.
  std::multimap<double, std::string, std::greater<>> Examples;

  void add(double Gap, const std::string &Text) {
    ++Mismatches;
    Examples.emplace(Gap, printable(Text.substr(0, 200)));
    if (Examples.size() > MostExamples)
      Examples.erase(std::prev(Examples.end()));
  }
};

void compareSets(const Strings &Want, const Strings &Got, Difference &Into) {
  std::map<std::string_view, int64_t> Surplus;
  for (const std::string &Row : Want)
    --Surplus[Row];
  for (const std::string &Row : Got)
    ++Surplus[Row];
  for (const auto &[Row, Count] : Surplus)
    for (int64_t I = 0; I < std::abs(Count); ++I)
      Into.add(INFINITY, concat(Count < 0 ? "missing " : "unexpected ", Row));
}

void compareInOrder(const Comparison &Rule, const Strings &Want,
                    const Strings &Got, Difference &Into) {
  if (Want.size() != Got.size())
    return Into.add(INFINITY, concat("expected ", counted(Want.size(), "value"),
                                     ", got ", Got.size()));
  std::map<std::string_view, std::string_view> Forward, Backward;
  for (size_t I = 0; I < Want.size(); ++I) {
    double Gap = INFINITY;
    if (Rule.By == CompareBy::Partition) {
      if (Forward.emplace(Want[I], Got[I]).first->second == Got[I] &&
          Backward.emplace(Got[I], Want[I]).first->second == Want[I])
        continue;
    } else if (Want[I] == Got[I]) {
      continue;
    } else if (auto A = parseNumber(Want[I]), B = parseNumber(Got[I]);
               A && B && std::isfinite(*A - *B)) {
      Gap = std::abs(*A - *B);
      Into.Largest = std::max(Into.Largest, Gap);
      if (Rule.By == CompareBy::Tolerance &&
          Gap <= Rule.Absolute + Rule.Relative * std::abs(*A))
        continue;
    }
    Into.add(Gap,
             concat("value ", I, ": expected ", Want[I], ", got ", Got[I]));
  }
}

class OutputJudge {
public:
  OutputJudge(const Comparison &Rule, const Scratch &Space,
              const std::string &ReportFolder)
      : Rule(Rule), Space(Space),
        Predicate(ReportFolder + "/" + Rule.PredicateFile) {}

  Difference compare(const std::string &Want, const std::string &Got) const {
    Strings Wanted = elementsOf(Rule, Want);
    Difference Found{Wanted.size()};
    if (Rule.By == CompareBy::Predicate)
      askPredicate(Want, Got, Found);
    else if (Rule.By == CompareBy::Set)
      compareSets(Wanted, elementsOf(Rule, Got), Found);
    else
      compareInOrder(Rule, Wanted, elementsOf(Rule, Got), Found);
    // In a binary file, the bytes that separate words are data too.
    if (Rule.By == CompareBy::Exact && Want != Got && !Found.Mismatches)
      Found.add(INFINITY, "the bytes differ");
    return Found;
  }

  /// Moves the last number by the largest magnitude in the output, so that a
  /// rule which lets it pass would let anything pass.
  std::string corrupted(std::string Bytes) const {
    Strings Elements = elementsOf(Rule, Bytes);
    double Step = 0;
    const std::string *Last = nullptr;
    for (const std::string &Each : Elements)
      if (auto Value = parseNumber(Each); Value && std::isfinite(*Value)) {
        Step = std::max(Step, std::abs(*Value));
        Last = &Each;
      }
    if (!Last || Rule.By == CompareBy::Partition)
      return Bytes.substr(0, Bytes.size() / 2) + "\n?\n?\n";
    double Wrong = *parseNumber(*Last) + (Step > 0 ? Step : 1);
    if (Rule.Dtype.empty()) {
      size_t At = Bytes.rfind(*Last);
      return Bytes.replace(At, Last->size(), exactNumber(Wrong));
    }
    auto Narrow = static_cast<float>(Wrong);
    size_t Size = Rule.Dtype == "float32" ? sizeof Narrow : sizeof Wrong;
    std::memcpy(Bytes.data() + (Last - Elements.data()) * Size,
                Size == sizeof Narrow ? static_cast<void *>(&Narrow) : &Wrong,
                Size);
    return Bytes;
  }

private:
  void askPredicate(const std::string &Want, const std::string &Got,
                    Difference &Into) const {
    std::string Expected = Space.path("expected"),
                Actual = Space.path("actual");
    Failure Failed = writeFile(Expected, Want);
    Failed = Failed ? Failed : writeFile(Actual, Got);
    Failed =
        Failed ? Failed
               : Space.runTool("the predicate rejects it",
                               {{Predicate, Expected, Actual}, Space.path("")});
    if (Failed)
      Into.add(INFINITY, Failed->Message);
  }

  const Comparison &Rule;
  const Scratch &Space;
  std::string Predicate;
};

} // namespace

Failure scoreOutputs(const PlannedSeam &Seam, const Outputs &Oracle,
                     const Outputs &Actual, const Scratch &Space,
                     const std::string &ReportFolder, Score &Into) {
  for (const Comparison &Rule : Seam.Comparisons) {
    if (Rule.Source == OutputSource::Value || Rule.By == CompareBy::Ignore)
      continue;
    std::string Name = Rule.subject(), Want = outputFor(Rule, Oracle);
    if (elementsOf(Rule, Want).empty())
      return Error{"the oracle has no results in " + Name};
    OutputJudge Judge(Rule, Space, ReportFolder);
    Difference Found = Judge.compare(Want, outputFor(Rule, Actual));
    Into.Outputs.push_back(Name);
    Into.Values += Found.Values;
    Into.Mismatches += Found.Mismatches;
    Into.LargestDifference = std::max(Into.LargestDifference, Found.Largest);
    for (const auto &[Gap, Text] : Found.Examples)
      Into.Examples.push_back(Name + ": " + Text);
    bool Caught = Judge.compare(Want, Judge.corrupted(Want)).Mismatches > 0;
    (Caught ? Into.Caught : Into.Uncaught).push_back(Name);
  }
  return std::nullopt;
}

} // namespace seamscan::measure
