// The gates' door. `readGrounds` reads, once, every file that gates rest on;
// `screen` then judges seams from memory, as often as they change.

#pragma once

#include "lib/config/Config.h"
#include "lib/seam/Hazard.h"

#include <functional>
#include <memory>
#include <span>

namespace seamscan::gates {

/// The command line's share. Paths are relative to the working folder.
struct Flags {
  std::optional<Intent> Answer;
  std::vector<std::string> Context;
  std::vector<std::string> Profiles;
  bool Representative = false;
};

/// Statements, documents, profiles and manifests, as read.
struct Grounds;

/// Files lists the project, relative to Root: documents and manifests as well
/// as source. Fails on a context document or profile that cannot be read.
llvm::Expected<std::shared_ptr<const Grounds>>
readGrounds(const std::string &Root, const Config &Settings, const Flags &Given,
            std::span<const std::string> Files);

/// A stage that takes a tenth or more of a profile.
struct CensusRow {
  std::string Stage;
  /// Its definition, if that is in the project.
  std::optional<Place> Where;
  Cost Measured;
  /// The ids of the seams in it. Empty when it matches no pattern.
  std::vector<std::string> Seams;
  /// For a stage in another package: the command that would scan it.
  std::string Command;
};

struct Answer {
  /// What to pass or write, to copy.
  std::string Flag;
  std::string Meaning;
};

/// How a scan ends: the one question, or the authorisation preview. Text is
/// plain, with no line breaks, and may quote the user's files.
struct Prompt {
  /// The question, or what authorisation is asked for.
  std::string Text;
  /// What was read; or the findings, unknowns, scope and cost. One line each.
  std::vector<std::string> Details;
  /// Likely statements in documents that the user has not declared binding.
  std::vector<Evidence> Leads;
  std::vector<Answer> Answers;
};

struct Screening {
  State Standing = State::NoPattern;
  /// Present for AwaitingIntent and AwaitingAuthorization.
  std::optional<Prompt> Next;
  /// Profile by profile, largest first.
  std::vector<CensusRow> Census;
  /// For standard error. A place with no path is the command line.
  std::vector<Evidence> Warnings;
};

/// Whether `screen` needs the whole project's seams, and not only those that
/// are reported: Gate F adds up small seams, and the census names them.
bool weighsEverySeam(const Grounds &Known);
/// Whether `screen` reads its Functions.
bool namesFunctions(const Grounds &Known);

/// Fills in each seam's gates, state, ABORT sentence, corrected contract,
/// baselines and measured cost, and sorts Seams into reading order. Seams come
/// fresh from the engine; Functions is `Engine::functions()`. Opens no file.
/// Seams that Reported refuses are weighed, then removed.
Screening screen(std::vector<Seam> &Seams, const Grounds &Known,
                 std::span<const FunctionPlace> Functions,
                 std::span<const Hazard> Hazards = {},
                 const std::function<bool(const Seam &)> &Reported = {});

} // namespace seamscan::gates
