// The library's version.
#pragma once

#include <tandem/export.h>

namespace tandem {

// Such as "0.1.0".
TANDEM_API const char *version();

} // namespace tandem
