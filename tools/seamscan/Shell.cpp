// `completions` and `manual`: what a shell and `man` need to know of seamscan.

#include "lib/ir/Embedded.h"
#include "tools/seamscan/Help.h"
#include "tools/seamscan/Reporting.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace seamscan::cli {

/// The completion scripts, and the manual page's frame.
std::span<const EmbeddedFile> shellFiles();

namespace {

std::string_view shellFile(const std::string &Name) {
  auto Found = std::ranges::find(shellFiles(), Name, &EmbeddedFile::Name);
  return Found == shellFiles().end() ? "" : Found->Text;
}

const HelpEntry *entryNamed(std::span<const HelpEntry> All,
                            const std::string &Name) {
  auto Found = llvm::find_if(
      All, [&](auto &Entry) { return llvm::is_contained(Entry.Names, Name); });
  return Found == All.end() ? nullptr : &*Found;
}

/// A line of a word, a tab and its meaning for each way to finish the last of
/// Words. With none, the shell offers files.
std::string candidates(llvm::ArrayRef<std::string> Words) {
  const std::string &Begun = Words.back();
  llvm::ArrayRef<std::string> Before = Words.drop_back();
  std::string Lines;
  auto Offer = [&](llvm::StringRef Word, llvm::StringRef Meaning) {
    if (Word.starts_with(Begun))
      Lines += (Word + "\t" + Meaning + "\n").str();
  };
  if (llvm::is_contained(Before, "--"))
    return Lines;

  std::vector<std::string> Verbs;
  HelpPage Page = helpFor(Verbs);
  while (!Before.empty() && entryNamed(Page.Commands, Before.front())) {
    Verbs.push_back(Before.consume_front());
    Page = helpFor(Verbs);
  }
  if (Before.empty())
    for (const HelpEntry &Verb : Page.Commands)
      Offer(Verb.Names.front(), Verb.Text);
  if (Verbs.empty())
    Page = helpFor({"scan"});
  if (Verbs.empty() && Before.empty() && Begun.starts_with('-'))
    Offer("--version", "Show the version");

  const HelpEntry *Last =
      Before.empty() ? nullptr : entryNamed(Page.Flags, Before.back());
  if (Last && llvm::StringRef(Last->Value).contains('|')) {
    for (llvm::StringRef Choice : llvm::split(Last->Value, '|'))
      Offer(Choice, "");
  } else if (Begun.starts_with('-')) {
    for (const HelpEntry &Flag : Page.Flags)
      Offer(Flag.Names.back(), Flag.Text);
    Offer("--help", "Show the command's flags");
  }
  return Lines;
}

/// As one line of text, which roff cannot take for a request.
std::string roff(std::string_view Text) {
  std::string Line = "\\&";
  for (char C : Text)
    Line += C == '\\' ? "\\e" : C == '-' ? "\\-" : std::string(1, C);
  return Line + "\n";
}

/// Describes each flag where it first appears, and only names it after that.
std::string commandSections(const std::vector<std::string> &Verbs,
                            const HelpPage &Parent,
                            std::vector<std::string> &Described) {
  std::string Text;
  for (const HelpEntry &Verb : Parent.Commands) {
    std::vector<std::string> Words = Verbs, Repeated;
    Words.push_back(Verb.Names.front());
    HelpPage Page = helpFor(Words);
    Text += ".SS " + llvm::join(Words, " ") + "\n" + roff(Verb.Text + ".");
    if (!Page.Usage.empty())
      Text += ".PP\n.B " + roff(Page.Usage);
    for (const HelpEntry &Flag : Page.Flags) {
      std::string Form = llvm::join(Flag.Names, ", ") +
                         (Flag.Value.empty() ? "" : " " + Flag.Value);
      std::string Entry = ".TP\n.B " + roff(Form) + roff(Flag.Text + ".");
      if (llvm::is_contained(Described, Entry))
        Repeated.push_back(Flag.Names.back());
      else
        Text += Described.emplace_back(Entry);
    }
    if (!Repeated.empty())
      Text += ".PP\nAs above:\n" + roff(llvm::join(Repeated, ", ") + ".");
    Text += commandSections(Words, Page, Described);
  }
  return Text;
}

} // namespace

llvm::Expected<Exit> runCompletions(CommandLine &Line) {
  std::vector<std::string> Shells, Words;
  Line.operands(Shells, 0, 1);
  Line.trailing(Words);
  if (llvm::Error E = Line.parse())
    return E;
  if (!Words.empty())
    return finish("", candidates(Words));
  std::string_view Script =
      Shells.empty() ? "" : shellFile("seamscan." + Shells.front());
  if (Script.empty())
    return llvm::createStringError("completions takes bash, zsh or fish");
  return finish("", std::string(Script));
}

llvm::Expected<Exit> runManual(CommandLine &Line) {
  if (llvm::Error E = Line.parse())
    return E;
  std::vector<std::string> Described;
  std::string Commands = commandSections({}, helpFor({}), Described);
  if (Commands.empty())
    return llvm::createStringError("cannot read the commands' help; is the "
                                   "temporary folder writable?");
  Commands.pop_back();
  return finish("", fmt::format(fmt::runtime(shellFile("manual.1.in")),
                                fmt::arg("commands", Commands)));
}

} // namespace seamscan::cli
