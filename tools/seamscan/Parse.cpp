// The one file that includes CLI11.

#include "tools/seamscan/CommandLine.h"

#include "llvm/ADT/STLExtras.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace seamscan::cli {
namespace {

class HelpFormatter : public CLI::Formatter {
public:
  explicit HelpFormatter(std::string Usage) : Usage(std::move(Usage)) {}

  std::string make_usage(const CLI::App *, std::string) const override {
    return "\nUsage: " + Usage + "\n";
  }
  std::string make_option_opts(const CLI::Option *O) const override {
    return O->get_expected_min() == 0 ? "" : " " + O->get_type_name();
  }

private:
  std::string Usage;
};

} // namespace

llvm::Error CommandLine::parse() {
  CLI::App App(Summary);
  App.formatter(
      std::make_shared<HelpFormatter>("seamscan " + Name + " " + Usage));
  App.get_formatter()->column_width(28);
  App.allow_extras();
  App.set_help_flag("-h,--help", "Show this help")->group("");
  std::vector<CLI::Option *> Declared;
  for (const Option &O : Options) {
    CLI::Option *Added =
        O.Meta.empty() ? App.add_flag(O.Names)->disable_flag_override()
                       : App.add_option(O.Names)->type_name(O.Meta)->take_all();
    Declared.push_back(Added->description(O.Help)->group(O.Group));
  }

  auto Dashes = llvm::find(Words, "--");
  try {
    // CLI11 takes its words from the back.
    App.parse(std::vector(std::make_reverse_iterator(Dashes), Words.rend()));
  } catch (const CLI::CallForHelp &) {
    llvm::outs() << App.help();
    return llvm::make_error<HelpShown>();
  } catch (const CLI::ParseError &E) {
    // CLI11's words for the two common slips are hard to follow.
    for (const Option &O : Options) {
      std::string Long(O.longName());
      auto HasValue = [&](const std::string &Word) {
        return Word.starts_with(Long + "=");
      };
      if (O.Meta.empty() && std::any_of(Words.begin(), Dashes, HasValue))
        return llvm::createStringError(Long + " takes no value");
      if (!O.Meta.empty() && llvm::StringRef(E.what()).starts_with(Long + ":"))
        return llvm::createStringError(Long + " needs a value: " + O.Meta);
    }
    return llvm::createStringError(llvm::Twine(E.what()));
  }

  if (llvm::Error E = takeOperands(
          App.remaining(),
          {Dashes == Words.end() ? Dashes : Dashes + 1, Words.end()}))
    return E;
  for (auto [O, Parsed] : llvm::zip(Options, Declared))
    O.IsGiven = !Parsed->results().empty();
  for (auto [O, Parsed] : llvm::zip(Options, Declared))
    for (const std::string &Value : Parsed->results())
      if (llvm::Error E = O.Take(Value))
        return E;
  return llvm::Error::success();
}

} // namespace seamscan::cli
