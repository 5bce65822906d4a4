// Quoting for a POSIX shell.
#pragma once

#include <string>

namespace tandem::cli {

// One word for bash, always on one line, so that it can end neither its quotes nor a here-document.
std::string shell_word(std::string_view text);

} // namespace tandem::cli
