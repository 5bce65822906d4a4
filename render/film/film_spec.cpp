#include "render/film/film_spec.h"

#include "util/text.h"

#include <fmt/format.h>

namespace tandem::render {
namespace {

// For each trait, its name and its value.
std::vector<std::pair<const char *, std::string>> traits_of(const FilmSpec &spec) {
  const Region &region = spec.region;
  const std::vector<std::string> layers(spec.layers.begin(), spec.layers.end());
  return {
      {"size is", fmt::format("{}x{}", spec.width, spec.height)},
      {"region is",
       fmt::format("{},{},{},{}", region.left, region.top, region.width, region.height)},
      {"frame is", spec.frame ? fmt::format("{}", *spec.frame) : "none"},
      {"seed is", std::to_string(spec.seed)},
      {"passes are", layers.empty() ? "the picture alone" : "(" + util::join(layers, ", ") + ")"},
      {"guides for --denoise are",
       spec.passes.kinds.contains(kernel::PASS_GUIDE_ALBEDO) ? "on" : "off"},
      {"mist is", fmt::format("{},{}", spec.passes.mist_start, spec.passes.mist_depth)},
      {"Cryptomatte levels are", std::to_string(spec.passes.matte_levels)}};
}

} // namespace

std::string first_difference(const FilmSpec &expected, const FilmSpec &other) {
  constexpr const char *another_scene = "it is of another scene, or one with other settings";
  const SceneDigest &ours = expected.scene;
  const SceneDigest &theirs = other.scene;
  if (ours.contents != theirs.contents ||
      (!ours.arrangement.empty() && !theirs.arrangement.empty() &&
       ours.arrangement != theirs.arrangement)) {
    return another_scene;
  }
  const auto wanted = traits_of(expected);
  const auto found = traits_of(other);
  for (std::size_t i = 0; i < wanted.size(); i++) {
    if (wanted[i].second != found[i].second) {
      return fmt::format("its {} {}, not {}", found[i].first, found[i].second, wanted[i].second);
    }
  }
  return expected.passes == other.passes && *expected.names == *other.names ? "" : another_scene;
}

} // namespace tandem::render
