#pragma once

#include "arguments.h"

namespace tandem::cli {

// Failures are thrown.
void run_command(const Arguments &arguments);

} // namespace tandem::cli
