// From linear light to what a display shows.
#pragma once

#include "util/color_config.h"
#include "util/image/color_encoding.h"

#include <tandem/image.h>

namespace tandem::render {

// Without the exposure. Throws UsageError for an unknown display, view or look.
util::ColorTransform view_transform(const OutputOptions &options);

// What its numbers mean; nothing if that cannot be told.
std::optional<util::ColorEncoding> view_encoding(const OutputOptions &options);

} // namespace tandem::render
