// Cuts an OpenCL program down to what a scene needs, since some drivers crash on long sources and
// all are slow on them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tandem::kernel {

// `source` has no comments or indentation, and may be squeezed. For each feature that `features`
// lacks, this removes
//   - blocks `if (HAS_FEATURE(scene, NAME)) { ... }`, also with `&& ...` after the test, and
//   - list entries `X(..., FEATURE_NAME)`;
// and then the functions, structs, plain enums and macros that nothing refers to.
std::string specialise(std::string_view source, std::uint32_t features);

// Without most spaces around commas, operators and braces, except in lines that have a string.
std::string squeeze(std::string_view source);

} // namespace tandem::kernel
