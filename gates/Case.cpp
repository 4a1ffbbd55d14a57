#include "gates/Case.h"

#include "lib/config/Yaml.h"

#include "llvm/ADT/StringExtras.h"

namespace seamscan::gates {

Case::Case(const Seam &Subject, const Grounds &Known)
    : Subject(Subject), Known(Known) {
  for (const Statement &S : Known.Settings.Statements)
    if (covers(S, Subject.Function))
      Statements.push_back(&S);
}

Evidence Case::cite(const Statement &S, const Place &Where,
                    const std::string &Text) {
  return {Where,
          "`" + Text + "`" + (S.Source.empty() ? "" : ", citing " + S.Source)};
}

Condition Case::flag(Said<bool> Statement::*Member, std::string_view Key,
                     bool Wanted, std::string_view IfTrue,
                     std::string_view IfFalse) const {
  auto Entry = [&](bool Value) {
    return std::string(Key) + (Value ? ": true" : ": false");
  };
  Fact<bool> F = stated(Member, Entry);
  Condition C{.Text = "whether " + std::string(IfTrue),
              .From = F.From,
              .Entry = Entry(Wanted)};
  if (F.Value) {
    C.Holds = *F.Value == Wanted;
    C.Text = *F.Value ? IfTrue : IfFalse;
  }
  return C;
}

Verdict Case::allOf(std::span<const Condition> Conditions,
                    std::string_view Group) const {
  for (const Condition &C : Conditions)
    if (C.Holds == false)
      return {GateStatus::Clear, C.Text + " (" + citations(C.From) + ")",
              C.From};
  for (const Condition &C : Conditions)
    if (!C.Holds && !C.From.empty())
      return contradiction(C.Text, C.From);

  std::vector<std::string> Held, Missing, Entries;
  std::vector<Evidence> From;
  for (const Condition &C : Conditions) {
    (C.Holds ? Held : Missing).push_back(C.Text);
    if (!C.Holds)
      Entries.push_back(C.Entry);
    llvm::append_range(From, C.From);
  }
  if (Missing.empty())
    return {GateStatus::Fired, joinWithAnd(Held) + " (" + citations(From) + ")",
            From};
  return {GateStatus::Open, "nothing states " + joinWithAnd(Missing), From,
          statementOf(std::string(Group) + ": {" + llvm::join(Entries, ", ") +
                      "}")};
}

std::string Case::statementOf(std::string_view Facts) const {
  const FunctionPlace &F = Subject.Function;
  return "statements: [{functions: [" +
         yaml::quote(F.Where.Path + ":" + F.Name) + "], " + std::string(Facts) +
         "}]";
}

std::vector<Evidence> Case::documented(prose::Says What) const {
  std::vector<Evidence> Found;
  for (const prose::Reading &R : Known.Binding)
    if (R.What == What)
      Found.push_back(R.quoted());
  return Found;
}

std::string citations(std::span<const Evidence> From) {
  std::vector<std::string> Places;
  for (const Evidence &E : From)
    if (std::string Text = citation(E.Where); !llvm::is_contained(Places, Text))
      Places.push_back(Text);
  return llvm::join(Places, ", ");
}

std::string joinWithAnd(std::span<const std::string> Items) {
  std::string Text;
  for (size_t I = 0; I < Items.size(); ++I)
    Text += (I == 0 ? "" : I + 1 == Items.size() ? " and " : ", ") + Items[I];
  return Text;
}

Verdict contradiction(std::string_view Topic, std::vector<Evidence> From) {
  std::string Places = citations(From);
  return {GateStatus::Open,
          "statements contradict each other on " + std::string(Topic) + " (" +
              Places + ")",
          std::move(From),
          "remove one of them, or narrow its scope: " + Places};
}

} // namespace seamscan::gates
