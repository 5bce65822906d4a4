// Turning the bytes of a text file into UTF-8.
#pragma once

#include "util/error.h"

namespace tandem::util {

// A text file's bytes as UTF-8 with no byte order mark. UTF-16 and UTF-32 are told by their mark;
// anything else is passed on as it is. Throws an InputError if the text goes against its mark.
std::string to_utf8(std::string bytes, const Place &place);

// For names in no declared encoding, which older Windows programs write as Latin-1.
std::string utf8_or_latin_1(std::string bytes);

} // namespace tandem::util
