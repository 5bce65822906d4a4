// Ranges of the regular patterns, and of those that are bounded only as a whole.
#include "scene/compile/volumes/range_svm.h"

namespace tandem::scene {

using namespace kernel;

void bound(RangeSvm &svm, const SvmChecker &node) {
  bool is_known = true;
  bool odd = false;
  for (const Range axis : (svm[node.vector] * svm[node.scale]).axes) {
    is_known = is_known && floored((axis + 0.000001f) * 0.999999f).is_single();
    odd = odd != in_odd_cell(axis.low);
  }
  svm.work += 2;
  svm.set(node.color, is_known ? svm[odd ? node.odd_color : node.even_color]
                               : hull(svm[node.odd_color], svm[node.even_color]));
  svm.set(node.factor, is_known ? Range(odd ? 1.0f : 0.0f) : Range(0, 1));
}

void bound(RangeSvm &svm, const SvmWave &node) {
  const Range3 p = (svm[node.vector] * svm[node.scale] + Range(0.000001f)) * Range(0.999999f);
  const Range3 angles = p * svm[node.rates];
  const Range angle =
      node.has_rings != 0 ? root(angles.length_squared()) : angles[0] + angles[1] + angles[2];
  const Range bend = svm[node.distortion] * (2.0f * svm[node.noise] - 1.0f);
  const Range turns = (angle + svm[node.phase] + bend) * (0.5f * INVERSE_PI);
  Range result = fraction(turns);
  if (node.profile == WAVE_SINE) {
    result = 0.5f - 0.5f * cosine_of_turns(turns);
  } else if (node.profile == WAVE_TRIANGLE) {
    // Each form is continuous where the other has its seam.
    const Range from_peak = 2.0f * lesser(result, 1.0f - result);
    const Range from_trough = 2.0f * absolute(fraction(turns + 0.5f) - 0.5f);
    result = result.width() < 1 ? from_peak
                                : from_trough.widened(8 * ROUNDING_ERROR * (1 + turns.magnitude()));
  }
  svm.work += 6;
  svm.set(node.result, saturated(result));
}

void bound(RangeSvm &svm, const SvmMagic &node) {
  const Range distortion = svm[node.distortion];
  // With any steps, the waves are multiplied by the distortion before they are divided by it.
  const Range gain = node.depth > 0 ? 0.5f
                     : distortion.is(0)
                         ? 1.0f
                         : hull(0.5f / distortion, distortion.contains(0) ? 1.0f : 0.0f);
  const Range channel = 0.5f + Range(-1, 1).widened(1e-5f) * gain;
  svm.set_finite(node.color, channel);
  svm.set_finite(node.mean, channel);
}

void bound(RangeSvm &svm, const SvmBrick &node) {
  svm.set(node.tint, saturated(Range(0, 1) + svm[node.bias]));
  svm.set(node.mortar, {0, 1});
}

void bound(RangeSvm &svm, const SvmWhiteNoise &node) {
  svm.set(node.result, {0, 1});
}

// The count of packets bounds the sum, but so far above its real peaks that it is of no use.
void bound(RangeSvm &svm, const SvmGabor &node) {
  svm.set_finite(node.real, Range::unbounded());
  svm.set_finite(node.imaginary, Range::unbounded());
}

} // namespace tandem::scene
