// Values as an archive holds them.
#pragma once

#include <tandem/value.h>

namespace tandem {

std::string store_value(const Value &value);
Value restore_value(std::string_view bytes);

} // namespace tandem
