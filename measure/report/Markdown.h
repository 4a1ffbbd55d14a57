// The pieces of the report's text. Whatever came from the user or from their
// program goes through `text` or `code`, and so stays text.

#pragma once

#include "measure/records/Figures.h"

namespace seamscan::measure::markdown {

// What a cell reads when no record gives its figure.
constexpr const char *NotMeasured = "not measured";
constexpr const char *NotAvailable = "not available";
constexpr const char *NotApplicable = "n/a";

/// Two figures closer than this ratio read `same`.
constexpr double LeastRatio = 1.5;

std::string text(std::string_view Raw);
std::string code(std::string_view Raw);
/// A sentence of this program's, in which backquotes mark code.
std::string message(std::string_view Raw);
/// One of the report's own files.
std::string fileLink(const std::string &Path);
/// With a blank line after it. The first row is the header.
std::string table(const std::vector<Strings> &Rows);
/// `**Title:** Body` as a paragraph, and as an item of a list.
std::string paragraph(std::string_view Title, const std::string &Body);
std::string item(std::string_view Title, const std::string &Body);
/// Parts joined by semicolons, or Otherwise if there is none.
std::string listed(const Strings &Parts, const std::string &Otherwise = "none");

std::string median(const Samples &Times, const char *Otherwise = NotMeasured);
/// `1.1 ms to 1.3 ms over 5 runs`.
std::string spread(const Samples &Times);
/// `3.2× faster`, `3.2× slower` or `same`.
std::string timeRatio(const Samples &Base, const Samples &Other);
std::string bytes(uint64_t Count);
/// The device's peak without the bare context.
uint64_t beyondContext(const Figures &F, const Evaluation &Whole);
/// The device's part leaves out the bare context.
std::string memory(const Figures &F, const Evaluation &Whole);
/// Of host and device together.
std::string memoryRatio(const Figures &Base, const Figures &Other,
                        const Evaluation &Whole);

} // namespace seamscan::measure::markdown
