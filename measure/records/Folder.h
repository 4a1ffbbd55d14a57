// The report's folder: writing an evaluation into it, and reading one back.

#pragma once

#include "measure/records/Records.h"

namespace seamscan::measure {

/// The stamps of the evaluations in Folder, oldest first.
Strings stampsIn(const std::string &Folder);
/// A stamp that sorts after every one in Folder.
std::string newStamp(const std::string &Folder);

/// Writes the file at Path in Folder and enters its digest in Whole.
Failure keepFile(const std::string &Folder, Evaluation &Whole,
                 const std::string &Path, std::string_view Content);
Failure saveEvaluation(const std::string &Folder, const Evaluation &Whole);

/// With its cases. It is an error if one of its files is not as it was written.
Result<Evaluation> loadEvaluation(const std::string &Folder,
                                  const std::string &Stamp);
/// Without its cases, and without looking at its other files.
Result<Evaluation> loadTerms(const std::string &Folder,
                             const std::string &Stamp);

/// This machine, without its device.
Host describeHost();

} // namespace seamscan::measure
