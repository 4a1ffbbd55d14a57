// Records as JSON, and the messages that pass to and from the Python runtime.

#pragma once

#include "measure/records/Records.h"

namespace seamscan::measure {

std::string evaluationJson(const Evaluation &Whole);
std::string caseJson(const Evaluation &Whole, const Case &Part);
/// The baseline's profile as the stage table that `scan --profile` reads.
std::string stagesJson(const Evaluation &Whole);
std::string probeJson(const Host &Env, const Probe &Costs);

/// Leaves the cases empty.
Result<Evaluation> parseEvaluation(const std::string &Text);
Result<Case> parseCase(const std::string &Text);
/// Whether Text is a JSON object that has an `env` key.
bool hasEnv(const std::string &Text);

/// `Request` in python/seamscan_runtime/session.py.
struct Request {
  Mode Kind = Mode::Time;
  std::vector<const PlannedSeam *> Seams;
  /// The folder of the recording that the run writes or reads.
  std::string Recording;
  /// Whether the recording holds arguments, and checks are made on those.
  bool CaptureArguments = false;
  // The runner fills in the rest.
  std::string Root, PredicateBase;
  uint64_t CaptureBudget = 0;
  /// The seams whose hook goes beneath their decorators.
  Strings InsideDecorators;
};
std::string requestJson(const Request &Asked);
Result<ProcessRun> parseFacts(const std::string &Text);

} // namespace seamscan::measure
