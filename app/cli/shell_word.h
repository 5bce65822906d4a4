// Quoting for shells.
#pragma once

#include <string>

namespace tandem::cli {

// One word for bash, always on one line, so that it can end neither its quotes nor a here-document.
std::string shell_word(std::string_view text);

// One word of a command that the user will paste into this system's terminal.
std::string terminal_word(std::string_view text);

} // namespace tandem::cli
