// MTL does not say what kind of image a bump or opacity map is, so the pixels have to.
#pragma once

#include "util/image/image.h"

namespace tandem::scene {

struct ImageSurvey {
  bool has_transparency = false;
  bool is_normal_map = false;
};

ImageSurvey survey_image(const util::Raster &image);

} // namespace tandem::scene
