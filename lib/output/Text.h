// A report as text in the style of a compiler, which editors and CI logs link.

#pragma once

#include "lib/output/Console.h"
#include "lib/pipeline/Report.h"

namespace seamscan::output {

/// The first line of every report.
constexpr std::string_view Disclaimer =
    "NVIDIA Warp is the option under evaluation; this report gives evidence "
    "and no adoption advice.";

/// A first look shows this many seams.
constexpr size_t FirstLookSeams = 20;

struct TextOptions {
  Screen Look;
  /// Above FirstLookSeams seams: a table by folder, and the first few in brief.
  bool FirstLook = false;
  /// Lists every file that was not analysed in full, however many there are.
  bool AllFiles = false;
  bool ShowScreened = false;
};

std::string writeText(const Report &Found, const TextOptions &Options);

/// What the gate is about, in a word or two.
std::string_view topicOf(Gate G);
/// `seamscan-` and the rule or first pattern, as `--checks` and NOLINT name it.
std::string checkName(const Seam &S);
/// The seam's own line: its place, message and check.
void writeHeadline(Console &Out, const Seam &S);
/// Its id and contract, as one line.
std::string contractNote(const Seam &S);
/// Points at the project's GPU version of a seam.
Evidence gpuVersionNote(const FunctionPlace &Version);
/// A share of a profile, with its time if that is known.
std::string describe(const Cost &Measured);
/// The question or the preview, with the answers to it.
void writePrompt(Console &Out, State Standing, const gates::Prompt &Next);

} // namespace seamscan::output
