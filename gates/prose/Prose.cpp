#include "gates/prose/Prose.h"

#include "gates/prose/Document.h"
#include "gates/prose/Words.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace seamscan::gates::prose {
namespace {

using namespace tag;

constexpr Tags Obligations = Jit | Compiler | Native | Cache | ThirdParty;
constexpr Tags Topics = Gpu | CpuOnly | Obligations | Pure | Prebuilt;
constexpr Tags Action = Adopt | Use | Have;

enum class Stance : uint8_t {
  None,
  /// "has no", "does not use", "out of scope": a policy only if called final.
  Lacks,
  Forbids,
  Allows,
};

Stance stanceOf(const Clause &C) {
  size_t Negation = C.find(Not), Modal = C.find(May);
  unsigned Negations = C.count(Not);
  if (C.has(Ban))
    return Negations == 0 ? Stance::Forbids : Stance::None;
  if (Negations == 0) {
    if (C.has(SoftBan))
      return Stance::Lacks;
    // "We may add" and "may be added" only say what might happen.
    Tags Subject = C.between(0, Modal);
    bool Grants =
        C.has(May) && C.has(Adopt | Use) && !(Subject & We) &&
        ((Subject & Actor) || C.Proviso || (C.has(Optional) && !C.has(Adopt)));
    return C.has(Allow) || (C.has(Enable) && C.has(Rule)) || Grants
               ? Stance::Allows
               : Stance::None;
  }
  // "There is no rule on CUDA" denies the rule.
  if (Negations > 1 || C.has(SoftBan) ||
      (C.between(Negation + 1, Negation + 3) & Rule))
    return Stance::None;
  // "May not be installed" could be a warning; "no X may" cannot.
  bool Modally =
      C.has(Must) || (C.has(May) && (Negation < Modal || C.has(Adopt | Use)));
  bool Commands = C.has(Adopt | Use) && Negation <= 1 && !C.has(Will | Can) &&
                  !(C.between(0, Negation) & ~Verb) &&
                  (C.between(Negation + 1, Negation + 2) & (Adopt | Use));
  bool Refuses = (C.has(Will | We) && C.has(Adopt)) ||
                 (C.has(Can) && C.has(Adopt | Use) && C.has(Production));
  return C.has(Allow | Enable) || Modally || Commands || Refuses
             ? Stance::Forbids
             : Stance::Lacks;
}

/// A sentence with all that bears on it.
struct Passage {
  const Sentence *Source;
  /// With its lead-in, if it completes one.
  Parsed Own;
  /// The headings and the lead-in above it.
  Tags Above = 0;
  /// The question that it answers.
  Parsed Asked;
  std::string Quote;
};

/// What a passage would say, were nothing in doubt.
struct Claim {
  Says What;
  /// Whether the clause's own words leave no doubt.
  bool Clean;
  /// Whether it only describes, and needs a word such as "by design".
  bool Describes = false;
};

class Reader {
public:
  explicit Reader(std::string_view Text) : Doc(splitDocument(Text)) {
    std::vector<Tags> Trails;
    Trails.reserve(Doc.Sections.size());
    for (const Section &S : Doc.Sections)
      Trails.push_back(parseSentence(S.Trail).All);
    for (const Sentence &S : Doc.Sentences)
      Passages.push_back(passage(S, Trails[S.Section]));
    survey();
  }

  std::vector<Reading> readings(const std::string &Path) const {
    std::vector<Reading> Found;
    for (const Passage &P : Passages) {
      if (!P.Own.has(Topics) && !P.Asked.has(Topics))
        continue;
      std::optional<Reading> Best;
      for (const Claim &C : claims(P))
        if (bool Sure = isPlain(P, C); Sure || (!Best && isLead(P)))
          Best = Reading{C.What, Sure, {Path, P.Source->Line}, P.Quote};
      if (Best)
        Found.push_back(std::move(*Best));
    }
    // Two plain statements that disagree are the gate's to show. A doubtful one
    // cannot be shown as a statement, but still unsettles its opposite.
    auto Stated = [&](bool Permits) {
      return llvm::any_of(Found, [&](const Reading &R) {
        return R.Plain && (R.What == Says::Permitted) == Permits;
      });
    };
    if (!Stated(true) || !Stated(false))
      for (Reading &R : Found)
        R.Plain &= !(Against & opposite(R.What));
    return Found;
  }

private:
  Passage passage(const Sentence &S, Tags Trail) const {
    const std::string &Heading = Doc.Sections[S.Section].Heading;
    Passage P{&S, parseSentence(S.Text), Trail, {}, S.Text};
    Parsed Lead = parseSentence(S.LeadIn);
    P.Above |= Lead.All;

    // "must not:" + "compile at run time", and "Non-goals" + "GPU support".
    Parsed Title = S.OpensItem ? parseSentence(Heading) : Parsed();
    constexpr Tags Predicate = Ban | SoftBan | Allow | Not | Must | May;
    if (S.OpensItem && !P.Own.has(Verb | Predicate) &&
        (Lead.has(Predicate) || Title.has(Predicate))) {
      P.Quote = (Lead.has(Predicate) ? S.LeadIn : Heading + ":") + " " + S.Text;
      P.Own = parseSentence(P.Quote);
    }

    const Sentence *Prior = &S == Doc.Sentences.data() ? nullptr : &S - 1;
    bool Opens = !Prior || Prior->Section != S.Section;
    if (const std::string &Before = Opens ? Heading : Prior->Text;
        Before.ends_with('?')) {
      llvm::StringRef Question = llvm::StringRef(Before).drop_back();
      Question.consume_front_insensitive("Q:");
      P.Asked = parseSentence(Question);
      llvm::StringRef Answer = S.Text;
      Answer.consume_front_insensitive("A:");
      P.Own = parseSentence(Answer);
      if (!P.Own.has(Topics))
        P.Quote = Before + " " + P.Quote;
    }
    // A question as a heading casts no doubt on its answer.
    if (Heading.ends_with('?'))
      P.Above = (P.Above & ~Doubt) | (Lead.All & Doubt);
    return P;
  }

  /// The tag in Against that unsettles What.
  static Tags opposite(Says What) {
    switch (What) {
    case Says::NoNvidia:
      return Gpu;
    case Says::Permitted:
      return Ban;
    case Says::NoRuntimeCompilation:
      return Jit | Nvidia;
    case Says::NoCompiledDependencies:
      return Native | Nvidia;
    case Says::NoWritableCache:
      return Cache | Nvidia;
    }
    return 0;
  }

  /// Gathers what each section takes back, and what leans the other way.
  void survey() {
    Retracted.resize(Doc.Sections.size());
    for (const Passage &P : Passages) {
      llvm::StringRef Text = P.Source->Text;
      const std::string &Heading = Doc.Sections[P.Source->Section].Heading;
      if ((Text.contains_insensitive("status:") ||
           llvm::StringRef(Heading).equals_insensitive("status")) &&
          Text.size() < 100 && P.Own.has(Doubt | Retract | Ban))
        Withdrawn = true;
      if (P.Own.has(Retract))
        Retracted[P.Source->Section] = true;
      for (const Clause &C : P.Own.Clauses) {
        // "This is not a requirement."
        size_t Negation = C.find(Not);
        if (C.between(Negation + 1, Negation + 4) & (Rule | Final) &&
            !C.has(Action | Allow | Will | Must))
          Retracted[P.Source->Section] = true;
        if (!((P.Own.All | P.Above) & Elsewhere) && !Text.ends_with('?'))
          weigh(C, ((P.Own.All | P.Above) & Part) != 0);
      }
    }
  }

  void weigh(const Clause &C, bool Scoped) {
    Stance S = stanceOf(C);
    bool Affirms = !C.has(Not | Ban | SoftBan | OtherVendor);
    if (S == Stance::Allows || (C.has(Ban) && C.has(Not)))
      Against |= Scoped ? 0 : C.Core & (Gpu | Nvidia | Obligations);
    else if (Affirms && C.has(Gpu) && C.has(Use | Have | Can) && !Scoped &&
             !C.has(Need))
      Against |= Gpu;

    constexpr Tags Needed = Obligations | Dependency;
    bool Restricts =
        !C.has(Base | Need) && !Scoped &&
        ((S == Stance::Forbids && C.has(Gpu | Needed) && !C.has(Unknown)) ||
         (S == Stance::Forbids && C.has(Obligations)) ||
         (S == Stance::Lacks && C.has(Obligations)) ||
         (C.has(Must | Production) &&
          C.has(CpuOnly | Pure | Prebuilt | OtherVendor)));
    bool Stipulates = !(C.Proviso & (Base | Need)) &&
                      ((C.Proviso & (OtherVendor | Prebuilt | Pure)) ||
                       ((C.Proviso & Not) && (C.Proviso & Needed)));
    if (Restricts || Stipulates)
      Against |= Ban;
  }

  /// The passages of P's paragraph, P among them.
  llvm::ArrayRef<Passage> paragraph(const Passage &P) const {
    const Passage *Begin = &P, *End = &P + 1;
    while (Begin != Passages.data() &&
           Begin[-1].Source->Paragraph == P.Source->Paragraph && &P - Begin < 8)
      --Begin;
    while (End != Passages.data() + Passages.size() &&
           End->Source->Paragraph == P.Source->Paragraph && End - &P < 8)
      ++End;
    return {Begin, End};
  }

  /// The tags of P, of what is above it and of its paragraph.
  Tags around(const Passage &P) const {
    Tags Seen = P.Above | (P.Asked.All & ~Doubt);
    for (const Passage &Other : paragraph(P))
      Seen |= Other.Own.All &
              (Other.Source->Text.ends_with('?') ? ~Doubt : ~Tags{0});
    return Seen;
  }

  /// Whether P is called final: by itself, from above, or by a neighbour that
  /// speaks of the same thing.
  bool isFinal(const Passage &P) const {
    return (P.Above & Final) ||
           llvm::any_of(paragraph(P), [&](const Passage &O) {
             return O.Own.has(Final | Even | Ban) &&
                    (&O == &P || O.Own.has(This | Topics | Production) ||
                     !O.Own.has(Unknown));
           });
  }

  std::vector<Claim> claims(const Passage &P) const {
    std::vector<Claim> Found;
    Tags Near = around(P);
    for (const Clause &C : P.Own.Clauses) {
      Stance S = stanceOf(C);
      if (S == Stance::Allows)
        permission(C, P, Found);
      else if (S != Stance::None)
        prohibition(C, S, Near, Found);
      if (!C.has(Not | Ban))
        demand(C, Near, Found);
    }
    // "The appliance (no GPU) is frozen."
    if (P.Own.has(NoGpu) && (Near & Production) && !P.Own.has(Need))
      Found.push_back(
          {Says::NoNvidia, !(Near & Optional) || (Near & Even), true});
    answer(P, Found);
    return Found;
  }

  /// An unknown word may narrow a ban to one use. An author who adds "not even
  /// as an option" is not speaking of one use.
  static bool isKnown(const Clause &C, Tags Near) {
    size_t Topic = C.find(Topics);
    if (C.between(Topic + 1, Topic + 2) & Unknown)
      return (Near & Even) && C.count(Unknown) <= 1;
    return C.count(Unknown) <= ((Near & Even) ? 3 : 0);
  }

  static void prohibition(const Clause &C, Stance S, Tags Near,
                          std::vector<Claim> &Found) {
    bool Describes = S == Stance::Lacks;
    // "Must not require CUDA" leaves room for an option; "must not need a JIT"
    // may, too. "Packages that require a JIT are banned" does not.
    bool Needs = C.has(Need) && !(Near & Even) &&
                 (C.has(Gpu | Compiler) || C.find(Not) < C.find(Need));
    bool Clean = isKnown(C, Near) && !C.Proviso && !Needs &&
                 !C.has(OtherVendor | CpuOnly | Pure) &&
                 !(C.has(Only) && !C.has(Gpu));
    if (Describes && C.has(Need))
      return;
    if (C.has(Gpu) && !C.has(Jit | Cache))
      return Found.push_back({Says::NoNvidia, Clean, Describes});
    // To have no compiled code is not yet to refuse an optional package.
    if (Describes && !C.has(Cache))
      Clean &= (Near & Even) != 0;
    if (C.has(Jit) || (C.has(Compiler) && !Describes))
      Found.push_back({Says::NoRuntimeCompilation, Clean, Describes});
    else if (C.has(Cache))
      Found.push_back({Says::NoWritableCache,
                       Clean && (!Describes || (Near & Production)),
                       Describes});
    else if (C.has(Native) || (C.has(ThirdParty) && (Near & Even)))
      Found.push_back({Says::NoCompiledDependencies, Clean, Describes});
  }

  /// What must be so: "CPU-only", "pure Python", "built ahead of time".
  static void demand(const Clause &C, Tags Near, std::vector<Claim> &Found) {
    bool Binds = C.has(Must) || (C.has(Only) && C.has(May | Allow));
    bool Clean = !C.Proviso && !C.has(Need | Can | Optional | Jit) &&
                 (Binds || !C.has(May | Allow));
    // "Must support CPU-only machines" does not keep others out.
    bool Whole = !(C.between(C.find(Verb) + 1, C.find(Topics)) & Have) ||
                 C.has(Only | Production);
    if (C.has(CpuOnly))
      Found.push_back({Says::NoNvidia,
                       Clean && Whole && !C.has(Gpu) && C.count(Unknown) <= 2 &&
                           (C.has(Verb) || (Near & Production)),
                       !Binds && !(C.has(Production) && !C.has(Unknown))});
    else if (C.has(OtherVendor) && C.has(Only) && (Binds || C.has(Production)))
      Found.push_back({Says::NoNvidia, Clean && !C.has(Nvidia), !Binds});
    else if (C.has(Pure) && Binds)
      Found.push_back(
          {Says::NoCompiledDependencies,
           !C.Proviso && !C.has(Need) && isKnown(C, Near) &&
               ((Near & Even) || C.find(Dependency) < C.find(Must) ||
                (C.has(Only) && C.has(Dependency)))});
    else if (C.has(Prebuilt) && Binds)
      Found.push_back({Says::NoRuntimeCompilation,
                       Clean && isKnown(C, Near) && !C.has(Dependency) &&
                           (C.has(Only) || C.has(Build | Native))});
  }

  void permission(const Clause &C, const Passage &P,
                  std::vector<Claim> &Found) const {
    if (!C.has(Gpu))
      return;
    // Past the topic and the verb, words only say where or how.
    size_t End = std::max(C.find(Gpu) + 1, C.find(Allow | Enable | May)) + 1;
    bool Known = !(C.between(0, End) & Unknown) &&
                 C.count(Unknown) <= (P.Own.has(Optional) ? 4 : 0);
    Tags Near = around(P);
    Found.push_back(
        {Says::Permitted, Known && (Near & Nvidia) && !C.has(Part | CpuOnly) &&
                              (!C.has(Only) || C.has(Optional) || C.Proviso) &&
                              P.Own.has(Optional | Dependency | Path)});
  }

  /// "Will it ever use a GPU? No." and "May I add a CUDA backend? Yes."
  void answer(const Passage &P, std::vector<Claim> &Found) const {
    if (P.Asked.Clauses.empty() || P.Own.Clauses.empty())
      return;
    const Clause &Q = P.Asked.Clauses[0], &A = P.Own.Clauses[0];
    if (Q.has(Need | Not | Ban | Part | Unknown | OtherVendor) || A.has(Doubt))
      return;
    bool Requests = Q.has(Allow | Adopt);
    if ((P.Own.First & Not) && Q.has(Gpu))
      Found.push_back({Says::NoNvidia, true, !Q.has(Allow)});
    else if ((P.Own.First & Not) && Requests && Q.has(Jit | Native))
      Found.push_back({Q.has(Jit) ? Says::NoRuntimeCompilation
                                  : Says::NoCompiledDependencies,
                       true, !Q.has(Allow)});
    else if ((P.Own.First & Yes) && Q.has(Nvidia) &&
             (Q.has(Allow) || (Q.has(Adopt) && Q.has(Can | May))))
      Found.push_back({Says::Permitted, Q.has(Optional | Dependency | Path)});
  }

  bool isPlain(const Passage &P, const Claim &C) const {
    Tags Near = around(P);
    if (!C.Clean || Withdrawn || Retracted[P.Source->Section] ||
        P.Own.has(Doubt) || (P.Above & (Doubt | Retract)) || (Near & Elsewhere))
      return false;
    // "That may not last", "But ask first".
    for (const Passage &Other : paragraph(P))
      if (&Other > &P && Other.Own.has(Doubt) &&
          ((Other.Own.First & (This | And | Condition)) ||
           Other.Own.has(Topics | Rule)))
        return false;
    if (C.What == Says::Permitted)
      return !(P.Above & (Part | Ban | SoftBan));

    // A ban on a part, or on the default install, leaves the rest free.
    bool Total = (Near & Even) != 0;
    if (((P.Own.All | P.Above) & Part) ||
        ((Near & Part) && !P.Own.has(Production | Even)) ||
        ((Near & Base) && !Total))
      return false;
    for (const Passage &Other : paragraph(P))
      if (!Other.Source->Text.ends_with('?') && offersWayOut(Other.Own, Total))
        return false;
    return !C.Describes || (isFinal(P) && !(Near & (Doubt | Condition)));
  }

  /// "Put them in an extra", "`/tmp` is writable".
  static bool offersWayOut(const Parsed &Sentence, bool Total) {
    return llvm::any_of(Sentence.Clauses, [&](const Clause &C) {
      return !C.has(Not | Ban | SoftBan | Even) &&
             ((C.has(Optional) && !Total) || (C.has(Cache) && !C.has(Need)) ||
              (stanceOf(C) == Stance::Allows && C.has(This | Optional)));
    });
  }

  /// Whether a doubtful passage is still worth showing beside the question.
  static bool isLead(const Passage &P) {
    Tags Seen = P.Own.All | P.Above;
    return !(Seen & (Part | Elsewhere)) && !P.Source->Text.ends_with('?') &&
           llvm::any_of(P.Own.Clauses, [](const Clause &C) {
             return C.has(Topics) && C.count(Unknown) <= 1 &&
                    (C.has(Ban | SoftBan | Allow | Rule) ||
                     (C.has(Must | Production) && C.has(Not | CpuOnly | Pure)));
           });
  }

  Document Doc;
  std::vector<Passage> Passages;
  /// By section.
  std::vector<bool> Retracted;
  /// The document's status is not "accepted".
  bool Withdrawn = false;
  /// The topics that something in the document allows or uses, and Ban if
  /// something in it restricts what Warp needs.
  Tags Against = 0;
};

} // namespace

std::vector<Reading> read(std::string_view Text, const std::string &Path) {
  return Reader(Text).readings(Path);
}

} // namespace seamscan::gates::prose
