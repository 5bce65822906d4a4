#include "scene/shader/nodes/image/color_space.h"

#include "util/text.h"

#include <map>

namespace tandem::scene {

std::optional<ColorSpace> built_in_color_space(const std::string &name) {
  static const std::map<std::string, ColorSpace> names = {
      {"", ColorSpace::Automatic},
      {"auto", ColorSpace::Automatic},
      {"srgb", ColorSpace::Srgb},
      {"__builtin_srgb", ColorSpace::Srgb},
      {"scene_linear_srgb", ColorSpace::Srgb},
      {"srgb_blended_as_light", ColorSpace::SrgbBlendedAsLight},
      {"linear", ColorSpace::Linear},
      {"linear rec.709", ColorSpace::Linear},
      {"scene_linear", ColorSpace::Linear},
      {"__builtin_raw", ColorSpace::Linear},
      {"data", ColorSpace::Data},
      {"non-color", ColorSpace::Data},
      {"raw", ColorSpace::Data},
  };
  const auto found = names.find(util::lower_case(name));
  return found != names.end() ? std::optional(found->second) : std::nullopt;
}

bool has_working_primaries(const std::string &name) {
  const std::string lower = util::lower_case(name);
  return lower.starts_with("scene_linear") || lower == "__builtin_raw";
}

} // namespace tandem::scene
