// Which fields each request has.
#pragma once

#include <tandem/value.h>

namespace tandem::cli {

// Throws UsageError unless the request is known, and has the fields that it needs and no others.
void check_fields(const Value &request);

} // namespace tandem::cli
