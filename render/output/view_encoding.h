// Which colour encoding a view's pictures are in. OpenColorIO does not say, so it is measured where
// the view only encodes, and otherwise read from the names that configurations give to displays.
#pragma once

#include "util/color_config.h"
#include "util/image/color_encoding.h"

namespace tandem::render {

// If the transform keeps Rec. 709's primaries, and applies only sRGB's curve or a power.
std::optional<util::ColorEncoding> measured_encoding(const util::ColorTransform &transform);

// Of a display or colour space such as "Rec.1886 Rec.709 - Display".
std::optional<util::ColorEncoding> named_encoding(const std::string &name);

} // namespace tandem::render
