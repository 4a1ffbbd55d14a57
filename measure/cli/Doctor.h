// `doctor`: whether this host can measure, and what to do where it cannot.

#pragma once

#include "measure/base/Result.h"

namespace seamscan::measure {

/// Prints each check in order. Python is the project's interpreter.
ExitStatus doctor(unsigned Ordinal, const std::string &Python);

} // namespace seamscan::measure
