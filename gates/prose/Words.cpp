#include "gates/prose/Words.h"

#include "lib/config/Yaml.h"
#include "lib/ir/Embedded.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using llvm::StringRef;

namespace seamscan::gates::prose {

std::span<const EmbeddedFile> vocabularyFiles();

namespace {

using namespace tag;

/// Phrase to tags. The start of a longer phrase is there too, perhaps untagged.
const llvm::StringMap<Tags> &vocabulary() {
  static const llvm::StringMap<Tags> Table = [] {
#define SEAMSCAN_ENTRY(Name) {#Name, tag::Name},
    const llvm::StringMap<Tags> Named{SEAMSCAN_PROSE_TAGS(SEAMSCAN_ENTRY)};
#undef SEAMSCAN_ENTRY
    llvm::StringMap<Tags> Read;
    const EmbeddedFile &File = vocabularyFiles()[0];
    yaml::Value Root =
        llvm::cantFail(yaml::parse(File.Text, std::string(File.Name)));
    for (const yaml::Value &Entry : Root.find("tags")->Items) {
      Tags These = 0;
      for (StringRef Name : llvm::split(Entry.Key, ' '))
        These |= Named.at(Name);
      for (StringRef Phrase : llvm::split(Entry.Text, ',')) {
        Phrase = Phrase.trim();
        Read[Phrase] |= These;
        for (size_t End = 0; (End = Phrase.find(' ', End + 1)) != Phrase.npos;)
          Read.try_emplace(Phrase.take_front(End));
      }
    }
    return Read;
  }();
  return Table;
}

/// Adds a word, with its contraction spelled out.
void addWord(std::vector<Token> &Tokens, StringRef Word, StringRef Suffix) {
  std::string Text = Word.lower(), End = Suffix.lower();
  if (End == "t" && Text.ends_with('n') && Text != "can")
    Text = Text == "won" ? "will" : Text.substr(0, Text.size() - 1);
  if (Text == "cannot") {
    Text = "can";
    End = "t";
  }
  if (Text == "please")
    return;
  bool Pronoun = llvm::is_contained({"it", "that", "there", "this"}, Text);
  // A word in capitals throughout is only emphatic.
  bool Capital = llvm::isUpper(Word.front()) && Word != Word.upper();
  Tokens.push_back({Text, 0, Capital});
  for (auto [Short, Long] : {std::pair{"t", "not"},
                             {"re", "are"},
                             {"m", "am"},
                             {"ll", "will"},
                             {"ve", "have"},
                             {"d", "would"}})
    if (End == Short)
      Tokens.push_back({Long});
  if (End == "s" && Pronoun)
    Tokens.push_back({"is"});
}

/// The length of the letter or digit that Text starts with, else 0. Letters of
/// other scripts make unknown words; dashes, quotes and emoji make none.
size_t letterBytes(StringRef Text) {
  if (Text.empty())
    return 0;
  auto Lead = static_cast<unsigned char>(Text.front());
  if (Lead < 0x80)
    return llvm::isAlnum(Text.front()) || Lead == '_' || Lead == '+';
  return Lead >= 0xC3 && Lead <= 0xED && Lead != 0xE2 ? (Lead < 0xE0 ? 2 : 3)
                                                      : 0;
}

std::vector<Token> tokenize(StringRef Text) {
  std::vector<Token> Tokens;
  auto TakeWord = [&] {
    size_t Length = 0;
    while (size_t Bytes = letterBytes(Text.substr(Length)))
      Length += Bytes;
    StringRef Word = Text.take_front(Length);
    Text = Text.substr(Word.size());
    return Word;
  };
  while (!Text.empty()) {
    if (StringRef Word = TakeWord();
        !Word.empty() && Text.starts_with('-') && llvm::isAlpha(Word.back()) &&
        Text.size() > 1 && llvm::isDigit(Text[1])) {
      // A model number, whatever word it starts with.
      Text = Text.drop_front();
      TakeWord();
      Tokens.push_back({"", Unknown});
    } else if (!Word.empty()) {
      bool Joined = Text.consume_front("'") || Text.consume_front("’");
      addWord(Tokens, Word, Joined ? TakeWord() : "");
    } else if (Text.consume_front("`")) {
      // Code names a thing: a folder or a file narrows the scope.
      auto [Code, Rest] = Text.split('`');
      Tokens.push_back(
          {"", Code.contains('/') && !Code.starts_with('/') ? Part : Unknown});
      if (Tags Known = vocabulary().lookup(Code.lower()); Known & Gpu)
        Tokens.back().Is = Known;
      else if (Code.starts_with("warp"))
        Tokens.back().Is = vocabulary().lookup("warp");
      Text = Rest;
    } else if (Text.consume_front("\"") || Text.consume_front("“") ||
               Text.consume_front("‘")) {
      Tokens.push_back({"", Unknown});
      size_t End = std::min({Text.find('"'), Text.find("”"), Text.find("’ ")});
      Text = Text.substr(End).substr(1);
    } else if (Text.starts_with(" '")) {
      Tokens.push_back({"", Unknown});
      Text = Text.substr(2).split('\'').second;
    } else if (Text.consume_front("—") || Text.consume_front(" – ") ||
               Text.consume_front(" - ") || Text.consume_front(" -- ")) {
      Tokens.push_back({"", Colon});
    } else {
      constexpr Tags Marks[] = {Comma, Colon, Stop, Open, Close, Doubt};
      if (size_t At = StringRef(",:;()?").find(Text.front()); At != Text.npos)
        Tokens.push_back({"", Marks[At]});
      Text = Text.drop_front();
    }
  }
  return Tokens;
}

/// The tags that Phrase has as a plural, past tense or participle.
Tags inflected(StringRef Phrase) {
  // "Allowing" and "banning" lay nothing down.
  constexpr Tags Lasting =
      Doubt | Retract | Part | Adopt | Use | Have | Build | Plain;
  struct Ending {
    StringRef Given, Base;
    Tags Kept;
  };
  for (const Ending &E :
       {Ending{"ies", "y", ~Tags{0}}, Ending{"s", "", ~Tags{0}},
        Ending{"es", "", ~Verb}, Ending{"ed", "", Lasting},
        Ending{"ed", "e", Lasting}, Ending{"ing", "", Lasting & ~Plain},
        Ending{"ing", "e", Lasting & ~Plain}})
    if (StringRef Stem = Phrase; Stem.consume_back(E.Given))
      if (Tags Found = vocabulary().lookup((Stem + E.Base).str()) & E.Kept)
        return Found;
  return 0;
}

/// Joins words into the longest known phrases.
std::vector<Token> tagged(const std::vector<Token> &Tokens) {
  std::vector<Token> Out;
  for (size_t I = 0; I < Tokens.size();) {
    Token Best = Tokens[I];
    size_t Next = I + 1;
    std::string Phrase;
    for (size_t J = I; J < Tokens.size() && !Tokens[J].Text.empty(); ++J) {
      Phrase += (J > I ? " " : "") + Tokens[J].Text;
      auto At = vocabulary().find(Phrase);
      Tags Found = At == vocabulary().end() ? 0 : At->second;
      Found = Found ? Found : inflected(Phrase);
      if (Found) {
        Best.Is = Found;
        Next = J + 1;
      }
      if (At == vocabulary().end())
        break;
    }
    Best.Is = Best.Is ? Best.Is : Unknown;
    Out.push_back(std::move(Best));
    I = Next;
  }
  return Out;
}

/// Gives the words whose sense depends on their neighbours their tags.
void resolve(std::vector<Token> &Tokens) {
  for (size_t I = 0; I < Tokens.size(); ++I) {
    Token &T = Tokens[I];
    Tags Prior = I > 0 ? Tokens[I - 1].Is : Stop;
    Tags After = I + 1 < Tokens.size() ? Tokens[I + 1].Is : Stop;
    // The name of the project: "Quill must", "in Quill", "the Quill service".
    // "Profiling is", "Interns must" and "CUDA Graphs" name something else.
    StringRef Text = T.Text;
    bool Opens = Prior & (Stop | Colon | Comma | And);
    bool Subject = Opens && (After & (Verb | Not | Final | And)) &&
                   !Text.ends_with("ing") &&
                   (!Text.ends_with('s') || Text.ends_with("ss"));
    bool Proper = T.Capital && !Opens && !(Prior & (Gpu | Jit | Unknown)) &&
                  !(After & (Gpu | Jit | Native | Unknown));
    if (T.Is == Unknown && !Text.empty() && !llvm::isDigit(Text.front()) &&
        (Subject || Proper))
      T.Is = Plain;
    // "the `gpu` extra" is a name too, and "for legal reasons" says why.
    if (T.Is == Unknown && Text.empty() && (After & Optional))
      T.Is = Plain;
    if (T.Is == Unknown && Text.ends_with("ility") && I > 0 &&
        Tokens[I - 1].Text == "for")
      T.Is = Plain;
    if (Text == "core" && I > 0 && !Tokens[I - 1].Text.empty() &&
        llvm::isDigit(Tokens[I - 1].Text.front()))
      T.Is = Plain;
    if (Text == "provided" && T.Is == Have && (Prior & (Comma | Allow)))
      T.Is = Condition;
    // "is therefore not" goes on with its clause.
    if ((T.Is & And) && (Prior & Verb) && Text != "and")
      T.Is = Plain;
    // "PyTorch accepts" opens a sentence about another project.
    if (T.Is == (Elsewhere | Plain))
      T.Is = Opens && (After & Verb) ? Elsewhere : Plain;
    // "is against our security policy", but not "the rule against it".
    if (Text == "against" && (Prior & Be) &&
        llvm::any_of(llvm::ArrayRef(Tokens).drop_front(I).take_front(5),
                     [](const Token &Next) { return Next.Is & Rule; }))
      T.Is = Ban;
    // "Check whether" asks, and ", whether optional or not" insists.
    if (Text == "whether" && !(T.Is & Even) &&
        !(Prior & (Comma | Open | Colon)))
      T.Is = Doubt;
    if (Text == "which" && (After & Ban))
      T.Is = Stop;
    if (T.Text == "reasons" || T.Text == "grounds")
      for (size_t Back = 1; Back <= std::min<size_t>(I, 4); ++Back)
        if (Tokens[I - Back].Text == "for" || Tokens[I - Back].Text == "on") {
          for (size_t J = I - Back; J <= I; ++J)
            Tokens[J].Is = Plain;
          break;
        }
  }
}

/// Makes one thing, Both, of two words near each other: "compiles kernels or
/// other code at run time", "write anything to the disk".
void join(std::vector<Token> &Tokens, Tags One, Tags Other, Tags Both) {
  for (size_t I = 0; I < Tokens.size(); ++I) {
    if (!(Tokens[I].Is & (One | Other)))
      continue;
    Tags Wanted = (Tokens[I].Is & One) ? Other : One;
    for (size_t J = I + 1; J < std::min(Tokens.size(), I + 12); ++J)
      if (Tokens[J].Is & (Stop | Colon | Ban | Allow | Part))
        break;
      else if (Tokens[J].Is & Wanted)
        Tokens[I].Is |= Both;
  }
}

} // namespace

std::vector<Token> readWords(std::string_view Sentence) {
  std::vector<Token> Tokens = tagged(tokenize(Sentence));
  resolve(Tokens);
  join(Tokens, Build, RunTime, Jit | Use);
  join(Tokens, Write, Store, Cache | Use);
  return Tokens;
}

} // namespace seamscan::gates::prose
