#include "tools/seamscan/CommandLine.h"

#include "lib/config/Spelling.h"

#include "llvm/ADT/StringExtras.h"

namespace seamscan::cli {

std::string_view CommandLine::Option::longName() const {
  return std::string_view(Names).substr(Names.find(',') + 1);
}

void CommandLine::custom(std::string Names, std::string Meta,
                         std::function<llvm::Error(const std::string &)> Take,
                         std::string Help) {
  Options.push_back({std::move(Names), std::move(Meta), std::move(Help), Group,
                     std::move(Take)});
}

void CommandLine::flag(std::string Names, bool &Into, std::string Help) {
  auto Take = [&Into](const std::string &) {
    Into = true;
    return llvm::Error::success();
  };
  custom(std::move(Names), "", Take, std::move(Help));
}

void CommandLine::text(std::string Names, std::string Meta, std::string &Into,
                       std::string Help) {
  auto Take = [&Into](const std::string &Value) {
    Into = Value;
    return llvm::Error::success();
  };
  custom(std::move(Names), std::move(Meta), Take, std::move(Help));
}

void CommandLine::count(std::string Names, std::string Meta, unsigned &Into,
                        std::string Help) {
  auto Take = [this, &Into,
               At = Options.size()](const std::string &Value) -> llvm::Error {
    if (!llvm::StringRef(Value).getAsInteger(10, Into) && Into >= 1)
      return llvm::Error::success();
    return llvm::createStringError(llvm::Twine(Options[At].longName()) +
                                   " takes a whole number from 1 up, not '" +
                                   Value + "'");
  };
  custom(std::move(Names), std::move(Meta), Take, std::move(Help));
}

void CommandLine::list(std::string Names, std::string Meta,
                       std::vector<std::string> &Into, std::string Help) {
  auto Take = [&Into](const std::string &Value) {
    if (!llvm::is_contained(Into, Value))
      Into.push_back(Value);
    return llvm::Error::success();
  };
  custom(std::move(Names), std::move(Meta), Take, std::move(Help));
}

void CommandLine::choice(std::string Names,
                         std::vector<std::string_view> Choices,
                         std::function<void(size_t)> Take, std::string Help) {
  std::string Meta = llvm::join(Choices, "|");
  auto Pick = [this, At = Options.size(), Choices = std::move(Choices),
               Take =
                   std::move(Take)](const std::string &Value) -> llvm::Error {
    for (auto [Index, Choice] : llvm::enumerate(Choices))
      if (llvm::StringRef(Value).equals_insensitive(Choice)) {
        Take(Index);
        return llvm::Error::success();
      }
    return llvm::createStringError(llvm::Twine(Options[At].longName()) +
                                   " takes " + Options[At].Meta + ", not '" +
                                   Value + "'" + didYouMean(Value, Choices));
  };
  custom(std::move(Names), std::move(Meta), Pick, std::move(Help));
}

bool CommandLine::isGiven(std::string_view LongName) const {
  return llvm::any_of(Options, [&](const Option &O) {
    return O.IsGiven && O.longName() == LongName;
  });
}

void CommandLine::operands(std::vector<std::string> &Into, size_t Least,
                           size_t Most) {
  Operands = &Into;
  LeastOperands = Least;
  MostOperands = Most;
}

llvm::Error CommandLine::takeOperands(std::vector<std::string> Found,
                                      std::vector<std::string> AfterDashes) {
  for (llvm::StringRef Word : Found) {
    if (!Word.starts_with('-'))
      continue;
    std::vector<std::string_view> Known;
    Known.reserve(Options.size());
    for (const Option &O : Options)
      Known.push_back(O.longName());
    llvm::StringRef Flag = Word.split('=').first;
    std::string Hint = didYouMean(Flag, Known);
    return llvm::createStringError(
        "unknown flag '" + Flag + "'" +
        (Hint.empty() ? "; see `seamscan " + Name + " --help`" : Hint));
  }
  if (!Trailing)
    llvm::append_range(Found, AfterDashes);
  else if (!AfterDashes.empty())
    *Trailing = std::move(AfterDashes);

  std::string Form = "; usage: seamscan " + Name + " " + Usage;
  if (Found.size() < LeastOperands)
    return llvm::createStringError("an argument is missing" + Form);
  if (Found.size() > MostOperands)
    return llvm::createStringError("unexpected argument '" +
                                   Found[MostOperands] + "'" + Form);
  if (!Found.empty())
    *Operands = std::move(Found);
  return llvm::Error::success();
}

} // namespace seamscan::cli
