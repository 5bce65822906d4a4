// Shortens the identifiers of an OpenCL program, which halves the text that a driver has to take.
#pragma once

#include <string>
#include <string_view>

namespace tandem::kernel {

// `source` is as specialise() leaves it. Its functions, types, macros, constants, variables and
// members get names of two or three letters, the same for the same text. Kernels, built-ins, and
// what the build's options define keep theirs.
std::string with_short_names(std::string_view source);

} // namespace tandem::kernel
