#include "render/output/view_encoding.h"

#include "kernel/math/color.h"
#include "util/text.h"

#include <cmath>

namespace tandem::render {

using util::ColorEncoding;
using util::Primaries;
using util::Transfer;

std::optional<ColorEncoding> measured_encoding(const util::ColorTransform &transform) {
  constexpr std::array<float, 16> light = {0.18f, 0.18f, 0.18f, 1, 0.9f, 0.1f,  0.02f, 1,
                                           0.05f, 0.7f,  0.3f,  1, 0.4f, 0.01f, 1,     1};
  std::array<float, 16> shown = light;
  transform(shown);
  const auto follows = [&](const auto &curve) {
    return std::ranges::equal(
        light, shown, [&](float in, float out) { return std::abs(curve(in) - out) < 0.5 / 255; });
  };
  if (follows([](float value) { return kernel::linear_to_srgb(value); })) {
    return ColorEncoding{};
  }
  const double gamma = std::round(100.0 * std::log(light[0]) / std::log(shown[0])) / 100;
  if (gamma > 0.1 && gamma < 10 &&
      follows([&](float value) { return std::pow(value, 1 / gamma); })) {
    return ColorEncoding{Primaries::Rec709, Transfer::Power, gamma};
  }
  return std::nullopt;
}

std::optional<ColorEncoding> named_encoding(const std::string &name) {
  const std::string plain = util::join(util::split(util::lower_case(name), " ._-"), "");
  const auto has = [&](auto... words) { return (... || (plain.find(words) != std::string::npos)); };
  // These have another white than D65, or no RGB at all.
  if (has("dci", "d60", "xyz", "dcdm")) {
    return std::nullopt;
  }
  const bool is_pq = has("pq", "2084");
  const bool is_2020 = has("2020", "2100") && !has("2020limited");
  // "Rec.2020 (P3D65 Limited)" is still Rec. 2020.
  const Primaries primaries = is_2020        ? Primaries::Rec2020
                              : has("p3")    ? Primaries::P3
                              : has("adobe") ? Primaries::AdobeRgb
                                             : Primaries::Rec709;
  if (is_pq || has("hlg")) {
    return ColorEncoding{primaries == Primaries::P3 ? Primaries::P3 : Primaries::Rec2020,
                         is_pq ? Transfer::Pq : Transfer::Hlg};
  }
  if (primaries == Primaries::Rec709 && !has("srgb", "709", "1886")) {
    return std::nullopt;
  }
  if (has("linear")) {
    return ColorEncoding{primaries, Transfer::Power, 1};
  }
  if (has("gamma22", "g22", "adobe")) {
    return ColorEncoding{primaries, Transfer::Power, 2.2};
  }
  if (has("srgb", "displayp3")) {
    return ColorEncoding{primaries, Transfer::Srgb};
  }
  // SMPTE RP 431-2 for cinemas, and ITU-R BT.1886 for television.
  return ColorEncoding{primaries, Transfer::Power, primaries == Primaries::P3 ? 2.6 : 2.4};
}

} // namespace tandem::render
