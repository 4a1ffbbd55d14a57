// The report, in the public schema `warp-evaluation/v1`. It gives evidence, and
// no sentence in it says what to adopt.

#pragma once

#include "measure/records/Records.h"

namespace seamscan::measure {

constexpr std::string_view SchemaLine =
    "**Report schema:** `warp-evaluation/v1`";
constexpr std::string_view StatePrefix = "**Evaluation state:** ";
/// Starts the line by which a report says that it has records of this program.
constexpr std::string_view WriterPrefix = "Written by seamscan ";

constexpr const char *PageFileName = "warp-evaluation-report.html";

std::string renderReport(const Evaluation &Whole);
/// The same report with plots, as one HTML page that has no script.
std::string renderPage(const Evaluation &Whole);
/// Writes the report of the newest evaluation in Folder, from its files alone.
Failure writeReport(const std::string &Folder);
/// Each way in which Folder breaks the schema or differs from its records.
Strings validateReport(const std::string &Folder);

/// What the plan asked for and did not get. Empty if it did all that it asked.
Strings whatIsLacking(const Evaluation &Whole);
/// `complete`, `aborted — …` or `incomplete — …`, as plain text.
std::string stateOf(const Evaluation &Whole);
/// The outcome in a few lines, for the terminal.
std::string summarize(const Evaluation &Whole, const std::string &Folder);

} // namespace seamscan::measure
