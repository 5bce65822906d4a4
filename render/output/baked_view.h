// The view that a scene's file brings with it: a 3D lookup table behind a logarithmic shaper.
#pragma once

#include "render/output/image_file.h"
#include "render/output/view_encoding.h"

namespace tandem::render {

// Null if the picture has none, or the options name another.
const scene::BakedView *baked_view_for(const ImageContent &content, const OutputOptions &options);

util::ColorTransform baked_transform(const scene::BakedView &view);
// Nothing if that cannot be told.
std::optional<util::ColorEncoding> baked_encoding(const scene::BakedView &view);

} // namespace tandem::render
