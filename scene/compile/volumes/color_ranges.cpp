// Ranges of the instructions that work on colours, and make a medium's coefficients of them.
#include "scene/compile/volumes/range_svm.h"

namespace tandem::scene {
namespace {

using namespace kernel;

// At a factor of one.
Range full_blend_range(uint mode, Range base, Range layer) {
  const auto bilinear = [&](uint kind) {
    const Range corners =
        over_corners(base, layer, [&](float x, float y) { return full_blend(kind, x, y); });
    const bool is_exact = kind == BLEND_MULTIPLY || (base.is_single() && layer.is_single());
    const float terms = base.magnitude() + layer.magnitude() + (base * layer).magnitude();
    return is_exact ? corners : corners.widened(8 * ROUNDING_ERROR * terms);
  };
  switch (mode) {
  case BLEND_MIX:
    return layer;
  case BLEND_ADD:
    return base + layer;
  case BLEND_SUBTRACT:
    return base - layer;
  case BLEND_MULTIPLY:
    return base * layer;
  case BLEND_SCREEN:
  case BLEND_EXCLUSION:
    return bilinear(mode);
  case BLEND_DIVIDE:
    return layer.contains(0) ? hull(base / layer, base) : base / layer;
  case BLEND_OVERLAY: {
    const Range dark = 2.0f * (base * layer);
    const Range light = 2.0f * bilinear(BLEND_SCREEN) - 1.0f;
    return base.high < 0.5f ? dark : base.low >= 0.5f ? light : hull(dark, light);
  }
  case BLEND_DIFFERENCE:
    return absolute(base - layer);
  case BLEND_DARKEN:
    return lesser(base, layer);
  case BLEND_LIGHTEN:
    return greater(base, layer);
  case BLEND_SOFT_LIGHT:
    return faded(base * layer, bilinear(BLEND_SCREEN), base);
  case BLEND_LINEAR_LIGHT:
    return base + 2.0f * layer - 1.0f;
  default:
    return Range::unbounded();
  }
}

Range blend_range(uint mode, Range base, Range layer, Range factor) {
  if (mode == BLEND_DODGE) {
    const Range divisor = 1.0f - factor * layer;
    const Range dodged = lesser(base / greater(divisor, 0.0f), 1.0f);
    return divisor.low > 0 ? dodged : hull(dodged, 1.0f);
  }
  if (mode == BLEND_BURN) {
    const Range divisor = faded(1.0f, layer, factor);
    return divisor.low > 0 ? saturated(1.0f - (1.0f - base) / divisor) : Range(0, 1);
  }
  const Range result = faded(base, full_blend_range(mode, base, layer), factor);
  return mode == BLEND_EXCLUSION ? greater(result, 0.0f) : result;
}

Range3 cylinder_range(const Range3 &rgb, bool by_lightness) {
  const Range top = rgb.max_component();
  const Range sum = top + rgb.min_component();
  const Range chroma = greater(top - rgb.min_component(), 0.0f);
  Range saturation = chroma / (by_lightness ? lesser(sum, 2.0f - sum) : top);
  if (rgb.min_component().low >= 0 && !by_lightness) {
    saturation = saturated(saturation);
  }
  return {Range(0, 1).rounded_outwards(), saturation,
          by_lightness ? lesser(0.5f * sum, 1.0f) : top};
}

Range3 rgb_range(const Range3 &color, bool by_lightness) {
  Range3 pure = Range(0, 1);
  if (color[0].low >= 0 && color[0].high <= 1) {
    const auto apart = [&](float sextant) { return absolute(6.0f * color[0] - sextant); };
    pure = {saturated(apart(3) - 1.0f), saturated(2.0f - apart(2)), saturated(2.0f - apart(4))};
  }
  const Range chroma =
      color[1] * (by_lightness ? 1.0f - absolute(2.0f * color[2] - 1.0f) : color[2]);
  return (pure - Range(by_lightness ? 0.5f : 1.0f)) * chroma + color[2];
}

} // namespace

void bound(RangeSvm &svm, const SvmBlend &node) {
  const Range factor = node.clamps_factor != 0 ? saturated(svm[node.factor]) : svm[node.factor];
  Range3 result;
  for (uint i = 0; i < 3; i++) {
    result[i] = blend_range(node.mode, svm[node.base][i], svm[node.layer][i], factor);
  }
  svm.work += 4;
  svm.set_finite(node.result, result);
}

void bound(RangeSvm &svm, const SvmColorModel &node) {
  const bool by_lightness = node.conversion == RGB_TO_HSL || node.conversion == HSL_TO_RGB;
  svm.set_finite(node.result, node.conversion < HSV_TO_RGB
                                  ? cylinder_range(svm[node.color], by_lightness)
                                  : rgb_range(svm[node.color], by_lightness));
}

// At a luminance of one, no channel exceeds the red of the coolest body.
void bound(RangeSvm &svm, const SvmBlackbody &node) {
  svm.set(node.color, Range(node.min_channel, 5.5f));
}

void bound(RangeSvm &svm, const SvmDensity &node) {
  const Range density = greater(svm[node.density], 0.0f);
  const Range3 color = svm[node.color];
  Range3 absorption = node.meaning == COLOR_SCATTERS ? Range(0) : Range3(Range(1)) - color;
  if (node.meaning == COLOR_PRINCIPLED) {
    absorption = absorption.non_negative() * svm[node.absorption_color].each([](Range x) {
      return greater(1.0f - root(x), 0.0f);
    });
  }
  svm.work += 2;
  svm.set(node.scattering, color * (node.meaning == COLOR_ABSORBS ? 0.0f : density));
  svm.set(node.absorption, absorption * density);
}

void bound(RangeSvm &svm, const SvmGlow &node) {
  const Range heat = greater(svm[node.heat], 0.0f);
  const Range fourth_power = squared(squared(clamped(svm[node.temperature], 0.0f, 1e9f)));
  const float stefan_boltzmann = 5.670373e-14f;
  const Range radiance = stefan_boltzmann * INVERSE_PI * (1.0f + (fourth_power - 1.0f) * heat);
  const Range hot = heat.low > 0 ? radiance : heat.high > 0 ? hull(radiance, 0.0f) : 0.0f;
  svm.work += 2;
  svm.set(node.emission, svm[node.color] * greater(svm[node.strength], 0.0f) +
                             svm[node.hot_color] * svm[node.hot_tint] * greater(hot, 0.0f));
}

} // namespace tandem::scene
