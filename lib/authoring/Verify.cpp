// As Clang's -verify:
//   expected-warning {{text}}        on this line
//   expected-warning@+1 2 {{text}}   twice on the next line
//   expected-no-diagnostics

#include "lib/authoring/Authoring.h"

#include "lib/files/Paths.h"
#include "lib/output/Text.h"
#include "lib/source/Source.h"
#include "matchers/comments/Comments.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace seamscan::authoring {
namespace {

constexpr StringRef ExpectedPrefix = "expected-";

/// One that the scan gave, or that a comment expects.
struct Diagnostic {
  Place Where;
  std::string Severity;
  std::string Text;
  bool Met = false;
};

std::vector<Diagnostic> diagnosticsOf(const Report &Found) {
  std::vector<Diagnostic> All;
  auto AddNotes = [&](std::span<const Evidence> Notes) {
    for (const Evidence &Note : Notes)
      All.push_back({Note.Where, "note", Note.Text});
  };
  for (const Seam &S : Found.Seams) {
    All.push_back({S.Where, survives(S) ? "warning" : "remark",
                   S.Message + " [" + output::checkName(S) + "]"});
    AddNotes({{{S.Where, output::contractNote(S)}, {S.Where, S.Abort}}});
    AddNotes(S.Notes);
    AddNotes(S.CallPath);
  }
  for (const Hazard &H : Found.Hazards) {
    All.push_back(
        {H.Where, "warning",
         fmt::format("{} [seamscan-{}]", H.Message, spelling(H.Check))});
    AddNotes(H.Notes);
  }
  for (const Evidence &Warning : Found.Outcome.Warnings)
    if (!Warning.Where.Path.empty())
      All.push_back({Warning.Where, "warning", Warning.Text});
  return All;
}

/// Reads what follows the severity. Returns what is wrong with it, if anything.
std::string readExpectation(StringRef &Rest, Diagnostic Wanted,
                            std::vector<Diagnostic> &Into) {
  if (Rest.consume_front("@")) {
    int Sign = Rest.consume_front("+") ? 1 : Rest.consume_front("-") ? -1 : 0;
    uint32_t Number = 0;
    if (Rest.consumeInteger(10, Number))
      return "`@` takes a line, such as `@+1`, `@-2` or `@14`";
    Wanted.Where.Line = Sign == 0 ? Number : Wanted.Where.Line + Sign * Number;
  }
  uint8_t Count = 1;
  Rest = Rest.ltrim();
  if (!Rest.consumeInteger(10, Count))
    Rest = Rest.ltrim();
  if (!Rest.consume_front("{{") || !Rest.contains("}}"))
    return "the expected text must follow, as in `{{text}}`";
  auto [Text, After] = Rest.split("}}");
  Wanted.Text = Text.trim();
  Rest = After;
  Into.insert(Into.end(), Count, Wanted);
  return {};
}

void readExpectations(const ir::Module &M, StringRef Text,
                      std::vector<Diagnostic> &Into,
                      std::vector<Evidence> &Faults) {
  size_t Before = Into.size(), FaultsBefore = Faults.size();
  bool ExpectsNone = false;
  for (ir::Range Comment : matchers::findComments(Text, M.Lang))
    for (StringRef Rest = Text.slice(Comment.Begin, Comment.End);
         Rest.contains(ExpectedPrefix);) {
      Rest = Rest.substr(Rest.find(ExpectedPrefix) + ExpectedPrefix.size());
      Place Where{M.Path, M.position(Rest.data() - Text.data()).Line};
      StringRef Word =
          Rest.take_while([](char C) { return llvm::isAlpha(C) || C == '-'; });
      Rest = Rest.drop_front(Word.size());
      std::string Fault;
      if (Word == "no-diagnostics")
        ExpectsNone = true;
      else if (Word == "warning" || Word == "remark" || Word == "note")
        Fault = readExpectation(Rest, {Where, Word.str()}, Into);
      else if (Rest.starts_with('@') || Rest.ltrim().starts_with("{{"))
        Fault = "`expected-" + Word.str() +
                "` is none of `expected-warning`, `-remark` and `-note`";
      if (!Fault.empty())
        Faults.push_back({Where, Fault});
    }
  if (ExpectsNone && Into.size() > Before)
    Faults.push_back({{M.Path}, "it expects diagnostics, and also none"});
  if (!ExpectsNone && Into.size() == Before && Faults.size() == FaultsBefore)
    Faults.push_back({{M.Path},
                      "it expects nothing; if that is meant, add the comment "
                      "`expected-no-diagnostics`"});
}

} // namespace

std::vector<Evidence> verify(const Scan &Done) {
  const Coverage &Covered = Done.Found.Covered;
  std::vector<Evidence> Faults;
  Faults.reserve(Covered.Failed.size() + Covered.Partial.size());
  for (const files::Trouble &File : Covered.Failed)
    Faults.push_back({{File.Path}, "not analysed: " + File.Reason});
  for (const PartialFile &File : Covered.Partial)
    Faults.push_back({File.Where, "not analysed in full: " + File.Reason});
  if (Covered.files() == 0)
    Faults.push_back({{}, "no source file was analysed"});

  std::vector<Diagnostic> Expected, Seen = diagnosticsOf(Done.Found);
  for (const ir::Module &M : Done.Code.Modules)
    if (Done.Space.Tree.Where.selects(M.Path))
      readExpectations(M,
                       llvm::expectedToOptional(
                           source::read(files::join(Done.Found.Root, M.Path)))
                           .value_or(source::Source())
                           .Text,
                       Expected, Faults);

  for (const Diagnostic &Wanted : Expected) {
    auto Match = llvm::find_if(Seen, [&](const Diagnostic &D) {
      return !D.Met && D.Severity == Wanted.Severity &&
             D.Where.Path == Wanted.Where.Path &&
             D.Where.Line == Wanted.Where.Line &&
             StringRef(D.Text).contains(Wanted.Text);
    });
    if (Match != Seen.end())
      Match->Met = true;
    else
      Faults.push_back(
          {Wanted.Where,
           Wanted.Severity + " expected but not seen: " + Wanted.Text});
  }
  // Notes are many, and change as the analyses learn more.
  for (const Diagnostic &D : Seen)
    if (!D.Met && D.Severity != "note")
      Faults.push_back(
          {D.Where, D.Severity + " seen but not expected: " + D.Text});
  return Faults;
}

} // namespace seamscan::authoring
