// Cuts a sentence's words into clauses, and sets its asides and provisos apart.

#include "gates/prose/Words.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::gates::prose {
namespace {

using namespace tag;

class ClauseSplitter {
public:
  explicit ClauseSplitter(std::vector<Token> Tokens)
      : Tokens(std::move(Tokens)) {}

  Parsed run() && {
    Out.First = Tokens.empty() ? 0 : Tokens[0].Is;
    Out.Clauses.emplace_back();
    while (At < Tokens.size()) {
      Tags Is = Tokens[At].Is;
      if (Is & (Open | Aside))
        skipAside();
      else if (Is & Condition)
        skipProviso();
      else if (Is & (Stop | Colon | Comma | And))
        boundary();
      else
        push(Tokens[At++].Is);
    }
    return std::move(Out);
  }

private:
  static constexpr Tags Predicate = Ban | SoftBan | Allow | Enable;

  Clause &current() { return Out.Clauses.back(); }

  void push(Tags Is) {
    current().Words.push_back(Is);
    current().Core |= Is;
    Out.All |= Is;
  }

  Tags next() const { return At + 1 < Tokens.size() ? Tokens[At + 1].Is : 0; }

  /// The tags from after the present word up to one of Until.
  Tags ahead(Tags Until) const {
    Tags Seen = 0;
    for (size_t I = At + 1; I < Tokens.size() && !(Tokens[I].Is & Until); ++I)
      Seen |= Tokens[I].Is;
    return Seen;
  }

  void skipAside() {
    Tags Opening = Tokens[At].Is, Seen = Opening;
    bool Emphatic = (Opening | next()) & Even;
    // "Compilers such as NVRTC are banned" goes on at its verb.
    bool Bare = At > 0 && !(Tokens[At - 1].Is & Comma) &&
                !current().has(Verb | Not | Predicate) && !(Opening & Verb);
    Tags Until = Opening & Open
                     ? Close
                     : Comma | Colon | Stop | Close | (Bare ? Verb : 0);
    bool Extends = Opening & Plain;
    for (++At; At < Tokens.size() && !(Tokens[At].Is & Until); ++At) {
      Tags Is = Tokens[At].Is;
      Extends |= (Is & Aside) && (Is & Plain);
      // "Because it would break" casts no doubt on what it explains.
      Seen |= (Opening & Verb) && (Is & Would) ? 0 : Is;
    }
    bool Widens = Extends && (Seen & Optional) && !(Seen & Not);
    Out.All |= Emphatic || Widens ? Even | (Seen & Nvidia) : Seen;
    // "Backends, including CUDA ones" is about CUDA.
    if (!(Opening & (Verb | Open | Even)) && !current().Words.empty() &&
        !current().has(Topics) && !(Seen & (Unknown | Not | Verb)))
      if (Tags Example = Seen & (Gpu | Nvidia | Obligations))
        push(Example);
    if (At < Tokens.size() &&
        (Tokens[At].Is & (Close | (current().has(Verb) ? 0 : Comma))))
      ++At;
  }

  void skipProviso() {
    // "Packages are rejected if they hold native code" has its topic there.
    if (current().has(Ban) && !current().has(Topics) && (next() & This) &&
        (ahead(Stop) & Topics)) {
      ++At;
      return;
    }
    // A leading condition ends at its comma, and a trailing one takes the rest.
    Tags Until = current().Words.empty() ? Comma : Stop;
    auto Concludes = [&] {
      return (Tokens[At].Is & Comma) && At + 1 < Tokens.size() &&
             Tokens[At + 1].Text == "so";
    };
    for (; At < Tokens.size() && !(Tokens[At].Is & Until) && !Concludes(); ++At)
      current().Proviso |= Tokens[At].Is;
    Out.All |= current().Proviso & (Condition | Doubt | Retract | Elsewhere);
  }

  void boundary() {
    Tags Is = Tokens[At].Is;
    const Clause &Left = current();
    bool Splits = (Is & Stop) != 0;
    if (Is & Colon) {
      // "CUDA: forbidden" and "must not: use CUDA" are each one clause.
      Tags Right = ahead(Stop | Colon);
      bool Answers = Left.has(Topics) && !Left.has(Verb | Predicate | Not) &&
                     !(Right & Topics);
      bool Completes = !Left.has(Topics) &&
                       Left.has(Predicate | Not | Must | May) &&
                       !(ahead(Stop | Colon | Aside | Condition | This) &
                         (Verb | Predicate | Not));
      Splits = !Answers && !Completes;
    } else if (!Splits) {
      bool Strong = (Is & And) && At > 0 && (Tokens[At - 1].Is & Comma);
      // "A backend, with its packages, is fine" has only reached its verb.
      bool Resumes = (Is & Comma) && (next() & Be) && !Left.has(Predicate);
      Splits = !Resumes &&
               Left.has(Verb | Predicate | (Strong ? Use | Have : 0)) &&
               (ahead(Stop | Colon | Aside | Open | Condition |
                      (Strong ? 0 : Comma | And)) &
                (Verb | Not));
    }
    Out.All |= Is;
    ++At;
    if (!Splits || Left.Words.empty())
      return;
    // "The parser is small and must not use CUDA" keeps its subject.
    std::vector<Tags> Subject;
    if (!(Is & (Stop | Colon)) && At < Tokens.size()) {
      size_t Next = At + ((Tokens[At].Is & And) && At + 1 < Tokens.size());
      if (Tokens[Next].Is & (Verb | Not) && !(Tokens[Next].Text == "no"))
        Subject.assign(Left.Words.begin(),
                       Left.Words.begin() +
                           static_cast<ptrdiff_t>(Left.find(Verb | Predicate)));
    }
    Out.Clauses.emplace_back();
    for (Tags Word : Subject)
      push(Word);
  }

  std::vector<Token> Tokens;
  size_t At = 0;
  Parsed Out;
};

} // namespace

unsigned Clause::count(Tags Any) const {
  return llvm::count_if(Words, [&](Tags Word) { return Word & Any; });
}

size_t Clause::find(Tags Any, size_t Begin) const {
  while (Begin < Words.size() && !(Words[Begin] & Any))
    ++Begin;
  return std::min(Begin, Words.size());
}

Tags Clause::between(size_t Begin, size_t End) const {
  Tags Seen = 0;
  for (size_t I = Begin; I < std::min(End, Words.size()); ++I)
    Seen |= Words[I];
  return Seen;
}

Parsed parseSentence(std::string_view Text) {
  // No policy is stated in a sentence this long, and the passes look ahead.
  constexpr size_t MaxBytes = 2000;
  if (Text.size() > MaxBytes)
    return {.All = Doubt};
  return ClauseSplitter(readWords(Text)).run();
}

} // namespace seamscan::gates::prose
