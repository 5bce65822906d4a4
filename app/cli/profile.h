// The tables that --profile prints.
#pragma once

#include <tandem/report.h>

namespace tandem::cli {

std::string describe_profile(const Report &report);

} // namespace tandem::cli
