#pragma once

namespace tandem {

// Such as "0.1.0".
const char *version();

} // namespace tandem
