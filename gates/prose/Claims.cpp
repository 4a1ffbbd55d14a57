#include "gates/prose/Claims.h"

#include <algorithm>

namespace seamscan::gates::prose {
namespace {

using namespace tag;

/// "No compiler, no JIT and no cache" is one negation.
unsigned negations(const Clause &C) {
  unsigned Listed = 0;
  for (size_t I = 0; I < C.Words.size(); ++I)
    Listed += (C.at(I) & Not) && !(C.at(I) & Verb) &&
              ((C.at(I) | C.at(I + 1)) & Topics);
  return C.count(Not) - (Listed > 1 ? Listed - 1 : 0);
}

/// Whether "may" gives leave. "We may add" only says what might happen, and
/// "you may use the CUDA backend" how to work what is there.
bool grants(const Clause &C) {
  size_t Modal = C.find(May);
  Tags Subject = C.between(0, Modal);
  if (!C.has(May) || (Subject & We))
    return false;
  if (C.Proviso & (Optional | Base))
    return C.has(Adopt | Use | Need);
  if (C.has(Adopt))
    return (Subject & Actor) || C.Proviso ||
           (C.between(Modal, C.Words.size()) & Optional);
  return C.has(Use) && !(C.at(C.find(Optional | Gpu) - 1) & The) &&
         C.has(Optional) && (!C.Proviso || (C.Proviso & Gpu));
}

/// The last word of the subject, if that stands before the topic.
Tags actorOf(const Clause &C) {
  size_t Predicate = C.find(Verb);
  return Predicate < C.find(Topics) ? C.at(Predicate - 1) : 0;
}

/// An unknown word may narrow a ban to one use, unless it only says who lays
/// the ban down, or describes production.
unsigned narrowing(const Clause &C) {
  size_t Rules = C.find(Ban | Allow | Enable), Topic = C.find(Topics);
  bool Active = (C.at(Rules) & Verb) && Rules < Topic &&
                (C.between(0, Rules) & (Our | We | Rule | Production)) &&
                !(C.between(1, Rules) & This);
  unsigned Count = 0;
  for (size_t I = Active ? Rules : 0; I < C.Words.size(); ++I) {
    if ((C.at(I) & By) && I > Rules && I > Topic)
      break;
    Count += (C.at(I) & Unknown) && !(C.at(I + 1) & Production);
  }
  // "must not be built on a GPU", "must not load CUDA at start-up".
  return Count + (C.has(Gpu) && !C.has(Jit) &&
                  (C.find(Build) < Topic || C.has(RunTime)));
}

class Finder {
public:
  Finder(const Parsed &Own, Setting Around)
      : Own(Own), Near(Around.Near), Accepts(Around.Accepts) {}

  std::vector<Claim> run(const Parsed &Asked) && {
    for (const Clause &C : Own.Clauses) {
      Stance S = stanceOf(C);
      if (S == Stance::Allows || (S == Stance::None && undertakes(C)))
        permission(C);
      else if (S != Stance::None && !topicActs(C))
        prohibition(C, S == Stance::Lacks);
      if (!C.has(Not | Ban))
        demand(C);
    }
    // "The appliance (no GPU) is frozen."
    if (Own.has(NoGpu) && (Near & Production) && !Own.has(Need))
      Found.push_back({Says::NoNvidia, !(Near & Optional) || isTotal(), true});
    if (!Asked.Clauses.empty() && !Own.Clauses.empty())
      answer(Asked.Clauses[0], Own.Clauses[0]);
    return std::move(Found);
  }

private:
  /// An author who adds "not even as an option" is not speaking of one use.
  bool isTotal() const { return (Near & Even) != 0; }

  bool isKnown(const Clause &C) const {
    size_t Topic = C.find(Topics);
    // "The tokenizer must not", "never write secrets to disk".
    if (((actorOf(C) & Unknown) && !C.has(Ban | Enable)) ||
        ((C.at(Topic) & Use) && (C.at(Topic + 1) & Unknown)))
      return false;
    unsigned Allowed = C.at(Topic + 1) & Unknown ? 1 : 3;
    return narrowing(C) <= (isTotal() ? Allowed : 0);
  }

  void prohibition(const Clause &C, bool Describes) {
    // "Must not require CUDA" leaves room for an option; "must not need a JIT"
    // may, too. "Packages that require a JIT are banned" does not.
    bool Needs =
        C.has(Need) && !isTotal() && !(C.has(Cache) && (Near & Production)) &&
        (C.has(Gpu | Compiler) ||
         (C.find(Not) < C.find(Need) && !(C.at(C.find(Not) + 1) & Dependency)));
    bool Clean = isKnown(C) && !C.Proviso && !Needs && !C.has(CpuOnly | Pure) &&
                 (!C.has(OtherVendor) || C.has(Nvidia)) &&
                 (!C.has(Only) || C.has(Gpu));
    if (Describes && C.has(Can) && C.has(Use | Adopt) && (Near & Production))
      Describes = false;
    if (Describes && C.has(Need))
      return;
    if (C.has(Gpu) && !C.has(Jit | Cache))
      return Found.push_back({Says::NoNvidia, Clean, Describes});
    // To have no compiled code is not yet to refuse an optional package.
    if (Describes && !C.has(Cache))
      Clean &=
          isTotal() || (C.has(Jit) && ((Near & Rule) || C.has(Production)));
    if (C.has(Jit) || (C.has(Compiler) && !Describes))
      Found.push_back({Says::NoRuntimeCompilation, Clean, Describes});
    else if (C.has(Cache))
      Found.push_back(
          {Says::NoWritableCache,
           Clean && (!Describes || (Near & (Production | Even | Rule))),
           Describes});
    else if (C.has(Native) || (C.has(ThirdParty) && isTotal()))
      Found.push_back({Says::NoCompiledDependencies, Clean, Describes});
  }

  /// Whether "CPU-only" is said of the whole. "A CPU-only build must exist" and
  /// "must work on CPU-only machines" keep no other build or machine out.
  static bool isWhollyCpu(const Clause &C) {
    size_t Topic = C.find(CpuOnly), Predicate = C.find(Verb);
    bool OfProduction = C.between(0, std::min(Predicate, Topic)) & Production;
    if (Topic + 1 == C.Words.size() ||
        (C.at(Topic + 1) & (Predicate < Topic ? Verb | By | Final : Verb)))
      return OfProduction || !(actorOf(C) & Unknown);
    if (Predicate > Topic)
      return !C.has(Path | Build | Dependency) &&
             (!C.has(Verb) || (C.has(Need) && C.has(Production)));
    bool Supports = C.between(Predicate + 1, Topic) & Have;
    return OfProduction ||
           (!(actorOf(C) & Unknown) && (!Supports || C.has(Only)));
  }

  /// What must be so: "CPU-only", "pure Python", "built ahead of time".
  void demand(const Clause &C) {
    bool Mandatory =
        (C.at(C.find(Be) + 1) & Need) && C.find(Topics) < C.find(Be);
    bool Binds =
        C.has(Must) || Mandatory || (C.has(Only) && C.has(May | Allow));
    bool Clean = !C.Proviso && !C.has(Can | Optional | Jit) &&
                 (Mandatory ? C.has(Production) : !C.has(Need)) &&
                 (Binds || !C.has(May | Allow));
    if (C.has(CpuOnly))
      Found.push_back({Says::NoNvidia,
                       Clean && isWhollyCpu(C) && !C.has(Gpu) &&
                           C.count(Unknown) <= 2 &&
                           (C.has(Verb) || (Near & Production)),
                       !Binds && !(C.has(Production) && !C.has(Unknown))});
    else if (C.has(OtherVendor) && C.has(Only) && (Binds || C.has(Production)))
      Found.push_back(
          {Says::NoNvidia,
           Clean && !C.has(Nvidia) &&
               !(C.between(0, C.find(Verb)) & (Unknown | OtherVendor)),
           !Binds});
    else if (C.has(Pure) && (Binds || isTotal()))
      Found.push_back({Says::NoCompiledDependencies,
                       !C.Proviso && !C.has(Need) && isKnown(C) &&
                           (isTotal() || C.find(Dependency) < C.find(Must) ||
                            (C.has(Only) && C.has(Dependency))),
                       !Binds});
    else if (C.has(Prebuilt) && Binds)
      Found.push_back({Says::NoRuntimeCompilation,
                       Clean && isKnown(C) && !C.has(Dependency) &&
                           (C.has(Only) || C.has(Build | Native))});
    else if (Binds && isTotal() && C.has(Native | Jit) &&
             (C.at(C.find(Native | Jit) - 1) & Without))
      Found.push_back({C.has(Jit) ? Says::NoRuntimeCompilation
                                  : Says::NoCompiledDependencies,
                       !C.Proviso && isKnown(C) && C.has(Dependency)});
  }

  /// "We will add an optional CUDA backend" is a plan, until its terms are set
  /// or its cost is accepted.
  bool undertakes(const Clause &C) const {
    if (C.has(Not | Ban) || !((C.Core | C.Proviso) & Optional))
      return false;
    bool Promises = C.has(We | Actor) && C.has(Will);
    return (C.has(Adopt) || (Promises && C.has(Have))) &&
           (Accepts || (Promises && (C.Proviso & (Optional | Base))));
  }

  void permission(const Clause &C) {
    if (!C.has(Gpu))
      return;
    // Past the topic and the verb, words only say where or how.
    size_t Topic = C.find(Gpu), Grant = C.find(Allow | Enable | May | Will);
    while (C.find(Allow, Grant + 1) < Topic)
      Grant = C.find(Allow, Grant + 1);
    bool Offered = (Own.All | C.Proviso) & (Optional | Base);
    bool Leads = (C.at(Grant) & Allow) && Grant < Topic;
    size_t Begin = Leads ? Grant : 0;
    size_t End = Leads && Offered ? Topic : std::max(Topic + 1, Grant) + 1;
    bool Known = !(C.between(Begin, End) & Unknown) &&
                 (Offered ? C.count(Unknown) <= 4
                          : C.count(Unknown) <= ((Near & Optional) ? 2U : 0U));
    // "If the council approves" is not yet leave, and "accepted by the flag"
    // is none at all.
    bool Awaits =
        (C.Proviso & Allow) || ((C.at(Grant + 1) & By) &&
                                (C.between(Grant, C.Words.size()) & Unknown));
    // "The optional CUDA backend is fine" speaks of one that is there.
    bool Exists = (C.at(C.find(Optional | Gpu) - 1) & The) &&
                  !Own.has(Dependency | Adopt);
    Found.push_back(
        {Says::Permitted, Known && !Awaits && !Exists && (Near & Nvidia) &&
                              !C.has(Part | CpuOnly) &&
                              (!C.has(Only) || C.has(Optional) || C.Proviso) &&
                              (Offered || Own.has(Dependency | Path))});
  }

  /// "Will it ever use a GPU? No." and "May I add a CUDA backend? Yes."
  void answer(const Clause &Q, const Clause &A) {
    if (Q.has(Need | Not | Ban | Part | Unknown | OtherVendor) || A.has(Doubt))
      return;
    bool Requests = Q.has(Allow | Adopt) || (Q.has(Use) && Q.has(May | Can));
    if ((Own.First & Not) && Q.has(Gpu))
      Found.push_back({Says::NoNvidia, true, !Q.has(Allow)});
    else if ((Own.First & Not) && Requests && Q.has(Jit | Native))
      Found.push_back({Q.has(Jit) ? Says::NoRuntimeCompilation
                                  : Says::NoCompiledDependencies,
                       true, !Q.has(Allow)});
    else if ((Own.First & Yes) && Q.has(Nvidia) &&
             (Q.has(Allow) ||
              (Q.has(Adopt) && Q.has(Actor) && !Q.has(Will) &&
               (Near & Optional)) ||
              (Q.has(Can | May) &&
               (Q.has(Adopt) ||
                (Q.has(Use) && !Q.has(Have) && Q.has(We) && Own.has(Optional) &&
                 !Own.has(Unknown | Have))))))
      Found.push_back({Says::Permitted, Q.has(Optional | Dependency | Path) ||
                                            Own.has(Optional)});
  }

  const Parsed &Own;
  Tags Near;
  bool Accepts;
  std::vector<Claim> Found;
};

} // namespace

Stance stanceOf(const Clause &C) {
  size_t Negation = C.find(Not), Modal = C.find(May);
  unsigned Negations = negations(C);
  // "may forbid" is a guess.
  if (C.has(Ban))
    return Negations == 0 && !(C.between(0, C.find(Ban)) & (May | Can))
               ? Stance::Forbids
               : Stance::None;
  if (Negations == 0) {
    if (C.has(SoftBan))
      return Stance::Lacks;
    bool Rules =
        C.has(Enable) && (C.has(Rule | We) || (C.Proviso & (Optional | Base)));
    return C.has(Allow) || Rules || grants(C) ? Stance::Allows : Stance::None;
  }
  // "There is no rule on CUDA" denies the rule, and "a no-CUDA rule" is one.
  if (Negations > 1 || C.has(SoftBan) ||
      ((C.between(Negation + 1, Negation + 3) & Rule) &&
       !(C.between(Negation, Negation + 2) & Topics)))
    return Stance::None;
  // "Nobody has approved it" is not a refusal.
  if (size_t Perfect = C.find(Have);
      (C.at(Perfect) & Verb) && (C.between(Perfect, Perfect + 4) & Allow))
    return Stance::None;
  // "May not be installed" could be a warning; "no X may" cannot.
  bool Modally = C.has(Must) ||
                 (C.has(May) && (Negation < Modal || C.has(Adopt | Use | We)));
  bool Commands = Negation <= 1 && !C.has(Will | Can) &&
                  !(C.between(0, Negation) & ~Verb) &&
                  (C.at(Negation + 1) & (Adopt | Use));
  bool Refuses = (C.has(Will | We) && C.has(Adopt)) ||
                 (C.has(Can) && C.has(Adopt | Use) && C.has(Production | We));
  return C.has(Allow | Enable) || Modally || Commands || Refuses
             ? Stance::Forbids
             : Stance::Lacks;
}

bool topicActs(const Clause &C) {
  size_t Modal = C.find(Must | May | Can), Ruling = C.find(Ban | Allow);
  if (C.find(Topics) >= std::min(Modal, Ruling))
    return false;
  // "not allowed to print", but "not allowed to be used".
  if (Ruling < C.Words.size())
    return (C.at(Ruling + 1) & To) &&
           !(C.at(Ruling + 2) & (Be | Occur | We | Plain));
  if (Modal == C.Words.size())
    return false;
  size_t Passive = C.find(Be, Modal);
  return !(C.between(Modal, Modal + 4) & Occur) &&
         !(C.between(Passive + 1, Passive + 3) & (Adopt | Use | Have));
}

std::vector<Claim> claimsOf(const Parsed &Own, const Parsed &Asked,
                            Setting Around) {
  return Finder(Own, Around).run(Asked);
}

} // namespace seamscan::gates::prose
