// Names are any bytes. These make them fit for a line of a log, or for a format that wants UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace tandem::util {

bool is_utf8(std::string_view bytes);

// A byte that is no part of a UTF-8 character is spelled out, as \xfc.
std::string escape_invalid_utf8(std::string_view bytes);

// So is all that could end a line, command a terminal or reorder text: \n, \x1b, \u009b, \u202e.
// Backslashes stay, so escaping twice changes nothing.
std::string escape_controls(std::string_view bytes);

} // namespace tandem::util
