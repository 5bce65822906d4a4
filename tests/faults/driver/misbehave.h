// The ways in which a driver's call goes wrong.
#pragma once

#include "rules.h"

namespace faults {

// Carries out the rules, and ignores actions that are not about the call itself.
// If it returns at all, it returns the OpenCL error that the call should give, or zero.
int misbehave(const std::vector<Rule> &rules, std::size_t source_bytes = 0);

} // namespace faults
