#include "patterns/rules/Rule.h"

#include "lib/analysis/Summaries.h"
#include "lib/config/Quantity.h"
#include "lib/seam/Hazard.h"
#include "patterns/Knowledge.h"

#include "llvm/ADT/StringExtras.h"

namespace seamscan::rules {
namespace {

using yaml::Checker;
using yaml::Value;

/// The spellings of an enumeration that runs from 0 to Last.
template <typename Enum> std::vector<std::string_view> wordsUpTo(Enum Last) {
  std::vector<std::string_view> Words(static_cast<size_t>(Last) + 1);
  for (size_t I = 0; I < Words.size(); ++I)
    Words[I] = spelling(static_cast<Enum>(I));
  return Words;
}

Choices readChoices(const Value *V, yaml::Names Words, Checker &Check) {
  if (!V)
    return {};
  Choices Chosen(Words.size());
  if (Check.items(*V).empty())
    Check.choice(*V, Words);
  for (const Value &Item : Check.items(*V))
    Chosen[Check.choice(Item, Words)] = true;
  return Chosen;
}

/// `2`, `2+`, `">= 2"`, or `{min: 1, max: 2}`.
void readDepth(const Value &V, Conditions &Into, Checker &Check) {
  auto Count = [&](const Value &Of, llvm::StringRef Digits) {
    unsigned Number = 0;
    if (Digits.trim().getAsInteger(10, Number))
      Check.reject(Of, "a count such as `2`, `2+` or `{min: 1, max: 2}`");
    return Number;
  };
  llvm::StringRef Text = llvm::StringRef(V.Text).trim();
  if (V.Is == Value::Map) {
    Check.keys(V, {"min", "max"});
    if (const Value *Least = V.find("min"))
      Into.LeastDepth = Count(*Least, Least->Text);
    if (const Value *Most = V.find("max"))
      Into.MostDepth = Count(*Most, Most->Text);
  } else if (Text.consume_back("+") || Text.consume_front(">=")) {
    Into.LeastDepth = Count(V, Text);
  } else if (Text.consume_front("<=")) {
    Into.MostDepth = Count(V, Text);
  } else {
    Into.LeastDepth = Into.MostDepth = Count(V, Text);
  }
  if (Into.LeastDepth > Into.MostDepth)
    Check.fail(V.Where, "`min` is above `max`, so nothing can match");
}

Conditions readConditions(const Value &V, Checker &Check) {
  using namespace analysis;
  Check.keys(V, {"loop-depth", "dependence", "device", "role", "effect",
                 "language", "paths", "not"});
  if (V.Items.empty())
    Check.reject(V, "one or more conditions");
  auto Read = [&](std::string_view Key, yaml::Names Words) {
    return readChoices(V.find(Key), Words, Check);
  };
  Conditions Made{.Language = Read("language", wordsUpTo(ir::Language::Cuda)),
                  .Dependence =
                      Read("dependence", wordsUpTo(Dependence::Carried)),
                  .Device = Read("device", wordsUpTo(Residency::Either)),
                  .Role = Read("role", roleNames()),
                  .Effect = Read("effect", wordsUpTo(Effect(EffectCount - 1)))};
  if (const Value *Depth = V.find("loop-depth"))
    readDepth(*Depth, Made, Check);
  if (const Value *Paths = V.find("paths"))
    for (const Value &Glob : Check.items(*Paths))
      Made.Paths.push_back(Check.text(Glob));
  if (const Value *Not = V.find("not"))
    for (const Value &Each : Check.items(*Not))
      Made.Not.push_back(readConditions(Each, Check));
  return Made;
}

std::string readId(const Value &V, const std::vector<Rule> &Earlier,
                   Checker &Check) {
  std::string Id = Check.text(V);
  if (std::string Fault = whyNotAnId(Id); !Fault.empty())
    Check.fail(V.Where, Fault);
  for (const Rule &Other : Earlier)
    if (Other.Id == Id)
      Check.fail(V.Where, "the rule `" + Id + "` is already defined at " +
                              citation(Other.Defined));
  return Id;
}

Query readQuery(const Value *V, Checker &Check) {
  if (!V)
    return {};
  Check.text(*V);
  return {V->Text, V->Where};
}

void readRule(const Value &V, std::vector<Rule> &Into, Checker &Check) {
  Check.keys(V, {"id", "pattern", "message", "python", "cxx", "where", "at",
                 "confidence", "help", "library", "version"});
  for (std::string_view Key : {"id", "pattern", "message"})
    if (!V.find(Key))
      return Check.fail(V.Where, "the rule has no `" + std::string(Key) + "`");
  Rule R{.Id = readId(*V.find("id"), Into, Check),
         .Defined = V.find("id")->KeyPlace,
         .Is = static_cast<Pattern>(Check.choice(
             *V.find("pattern"), wordsUpTo(Pattern(PatternCount - 1)))),
         .Message = Check.text(*V.find("message")),
         .Python = readQuery(V.find("python"), Check),
         .Cxx = readQuery(V.find("cxx"), Check)};
  llvm::replace(R.Message, '\n', ' ');
  if (const Value *Sure = V.find("confidence"))
    R.Sure = static_cast<Confidence>(
        Check.choice(*Sure, wordsUpTo(Confidence::High)));
  if (const Value *Help = V.find("help"))
    R.Help = Check.text(*Help);
  if (const Value *At = V.find("at"))
    R.AtLoop = Check.choice(*At, {"match", "loop"}) == 1;
  if (const Value *Where = V.find("where"))
    R.Where = readConditions(*Where, Check);
  else if (!R.hasQuery())
    Check.fail(R.Defined, "the rule `" + R.Id +
                              "` needs `python`, `cxx` or `where` to match by");
  Into.push_back(std::move(R));
}

} // namespace

std::string whyNotAnId(const std::string &Id) {
  if (Id.empty() || !llvm::isAlpha(Id.front()) || llvm::any_of(Id, [](char C) {
        return !llvm::isAlnum(C) && C != '-' && C != '_' && C != '.';
      }))
    return "`" + Id +
           "` is no id: use a letter, then letters, digits, `-`, `_` or `.`";
  if (Id.starts_with("seamscan-"))
    return "leave `seamscan-` out of the id; reports add it";
  if (patternNamed(Id) || llvm::any_of(AllHazardChecks, [&](HazardCheck C) {
        return spelling(C) == Id;
      }))
    return "`" + Id + "` is the id of a built-in check";
  return {};
}

const Rule *RuleSet::find(std::string_view Id) const {
  auto At = llvm::find_if(Rules, [&](const Rule &R) { return R.Id == Id; });
  return At == Rules.end() ? nullptr : &*At;
}

void readRuleFile(const Value &File, std::vector<Rule> &Rules,
                  analysis::Library &Known, Checker &Check) {
  if (File.Is == Value::Null)
    Check.fail(File.Where, "the file holds no rule and no `library`");
  for (const Value &Entry : Check.items(File)) {
    const Value *Version = Entry.find("version");
    if (Version && parseNumber(Version->Text) != 1)
      Check.reject(*Version, "1, the only version that this seamscan reads");
    const Value *Groups = Entry.find("library");
    if (Groups)
      patterns::readKnowledge(*Groups, /*IsUsers=*/true, Known, Check);
    if (!Groups || Entry.Items.size() > (Version ? 2 : 1))
      readRule(Entry, Rules, Check);
  }
}

} // namespace seamscan::rules
