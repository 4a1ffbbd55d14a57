#include "gates/prose/Prose.h"

#include "gates/prose/Claims.h"
#include "gates/prose/Document.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace seamscan::gates::prose {
namespace {

using namespace tag;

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
      if (!P.Own.has(Topics | OtherVendor) && !P.Asked.has(Topics))
        continue;
      std::optional<Reading> Best;
      for (const Claim &C : claimsOf(P.Own, P.Asked, setting(P)))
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
    if (llvm::StringRef(S.LeadIn).starts_with_insensitive("From "))
      P.Above |= Elsewhere;

    // "must not:" + "compile at run time", and "Non-goals" + "GPU support".
    Parsed Title = S.OpensItem ? parseSentence(Heading) : Parsed();
    constexpr Tags Predicate = Ban | SoftBan | Allow | Not | Must | May;
    // The verb of "code that uses CUDA" is not the item's own.
    Clause First = P.Own.Clauses.empty() ? Clause() : P.Own.Clauses[0];
    bool IsPhrase =
        !(First.between(0, First.find(This, 1)) & (Verb | Predicate));
    if (S.OpensItem && IsPhrase &&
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
      Answer.consume_front_insensitive("Because ");
      P.Own = parseSentence(Answer);
      if (!P.Own.has(Topics))
        P.Quote = Before + " " + P.Quote;
    }
    // A question as a heading casts no doubt on its answer.
    if (Heading.ends_with('?'))
      P.Above = (P.Above & ~(Doubt | Would)) | (Lead.All & Doubt);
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
        if ((C.between(Negation + 1, Negation + 4) & (Rule | Final)) &&
            !(C.between(Negation, Negation + 2) & Topics) &&
            !C.has(Adopt | Use | Have | Allow | Will | Must))
          Retracted[P.Source->Section] = true;
        // "X forbids it. Y does not."
        if (C.Words.size() >= 3 && Negation + 1 == C.Words.size() &&
            (C.at(Negation - 1) & Verb) &&
            !C.has(Topics | Base | Will | Must | May) && !Text.ends_with(':'))
          Retracted[P.Source->Section] = true;
        if (!Text.ends_with('?'))
          weigh(C, ((P.Own.All | P.Above) & Part) != 0);
      }
    }
  }

  void weigh(const Clause &C, bool Scoped) {
    if (Scoped)
      return;
    Stance S = stanceOf(C);
    bool Affirms = !C.has(Not | Ban | SoftBan | OtherVendor | Without | Would);
    if (S == Stance::Allows || (C.has(Ban) && C.has(Not)))
      Against |= C.Core & (Gpu | Nvidia | Obligations);
    else if (Affirms && C.has(Gpu) && C.has(Verb) &&
             (C.has(Use | Have | Can | Need | Will) ||
              C.find(Verb) < C.find(Gpu)))
      Against |= Gpu;
    else if (Affirms && C.has(We | Must | May) && !C.has(Prebuilt))
      Against |= C.Core & Obligations;

    constexpr Tags Needed = Obligations | Dependency;
    bool Restricts =
        !C.has(Base | Need) &&
        ((S == Stance::Forbids && C.has(Gpu | Needed) && !C.has(Unknown)) ||
         (S == Stance::Forbids && C.has(Obligations)) ||
         (S == Stance::Forbids && C.has(Gpu) && !topicActs(C) && !C.Proviso &&
          C.has(Ban | Allow | Adopt)) ||
         (S == Stance::Lacks && C.has(Obligations)) ||
         (S == Stance::Lacks && C.has(Gpu) &&
          C.has(Final | Production | Adopt)) ||
         (C.has(Must | Production | Final) &&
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

  /// Whether a clause of P's paragraph takes the stance Wanted towards a thing
  /// that it does not name again: "we accept it", "may not add any".
  bool refersBack(const Passage &P, Stance Wanted) const {
    for (const Passage &Other : paragraph(P))
      for (const Clause &C : Other.Own.Clauses)
        if (&Other >= &P && stanceOf(C) == Wanted &&
            (Wanted == Stance::Allows ? C.has(This | Dependency) && !C.Proviso
                                      : !C.has(Topics)) &&
            !(C.between(0, C.find(Allow | Adopt | Use) + 2) & Unknown))
          return true;
    return false;
  }

  Setting setting(const Passage &P) const {
    return {around(P), refersBack(P, Stance::Allows)};
  }

  /// Whether P is called final: by itself, from above, or by a neighbour that
  /// speaks of the same thing.
  bool isFinal(const Passage &P) const {
    auto Lasts = [](const Clause &C) { return C.has(Will) && C.has(Not); };
    return (P.Above & Final) || refersBack(P, Stance::Forbids) ||
           llvm::any_of(paragraph(P), [&](const Passage &O) {
             // "has no GPU, and will not get one".
             bool Firm =
                 O.Own.has(Final | Ban) ||
                 (O.Own.has(Even) && P.Own.has(Production | Can | Will)) ||
                 (P.Own.has(Production) &&
                  llvm::any_of(llvm::drop_begin(O.Own.Clauses, &O == &P),
                               Lasts));
             return Firm &&
                    (&O == &P || O.Own.has(This | Topics | Production) ||
                     !O.Own.has(Unknown));
           });
  }

  bool isPlain(const Passage &P, const Claim &C) const {
    Tags Near = around(P);
    if (!C.Clean || Withdrawn || Retracted[P.Source->Section] ||
        P.Own.has(Doubt | Would) || (P.Above & (Doubt | Would | Retract)) ||
        (Near & Elsewhere))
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
    return !C.Describes ||
           (isFinal(P) && !(Near & Doubt) && !P.Own.has(Condition));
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
