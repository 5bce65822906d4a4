// Cuts an OpenCL program down to what a scene needs, since some drivers crash on long sources and
// all are slow on them.
#pragma once

#include "kernel/host/feature_table.h"

#include <string>
#include <string_view>

namespace tandem::kernel {

// `source` has no comments or indentation, and may be squeezed. For each feature that `features`
// lacks, this removes
//   - blocks `if (HAS_FEATURE(scene, NAME)) { ... }`, also with `&& ...` after the test, and
//   - list entries `X(..., FEATURE_NAME)`;
// and then the functions, structs, plain enums and macros that nothing refers to. Where a feature
// is still named, it puts a constant: true or false for HAS_FEATURE(), its bit for FEATURE_IN(),
// and 1 in a list entry. So the text changes only with the features that it asks for.
std::string specialise(std::string_view source, Features features);

// Only the last step of the above: without what nothing refers to.
std::string without_unused_pieces(std::string_view text);

// Without most spaces around commas, operators and braces, except in lines that have a string.
std::string squeeze(std::string_view source);

} // namespace tandem::kernel
