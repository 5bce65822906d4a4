// Names from files may hold any bytes, and messages quote them. These make such text fit to show.
#pragma once

#include <tandem/export.h>

#include <string>
#include <string_view>

namespace tandem {

// For formats that want UTF-8. A byte that is no part of a character is spelled out, as \xfc.
TANDEM_API std::string escape_invalid_utf8(std::string_view bytes);

// For logs and terminals: also line breaks and other controls, as \n, \x1b or \u009b.
TANDEM_API std::string escape_controls(std::string_view bytes);

} // namespace tandem
