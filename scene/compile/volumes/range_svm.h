// The SVM's instructions over ranges. Each bound() gives its outputs ranges that hold whatever the
// kernel's function can give for operands within theirs. An instruction needs none to be rendered
// rightly; without one its outputs are unbounded.
#pragma once

#include "kernel/svm/values.h"
#include "scene/compile/volumes/range.h"

namespace tandem::scene {

class TextureRanges;

class RangeSvm {
public:
  RangeSvm(const kernel::SceneView &view, const TextureRanges &texture_ranges, Certainty wanted)
      : scene(view), textures(texture_ranges), certainty(wanted) {}

  Range operator[](kernel::SvmFloat operand) const {
    return operand.word >= SVM_SLOT_TAG ? stack_[operand.word - SVM_SLOT_TAG]
                                        : Range(kernel::as_float(operand.word));
  }

  Range3 operator[](kernel::SvmVector operand) const {
    return {(*this)[operand.x], (*this)[operand.y], (*this)[operand.z]};
  }

  // This knows that a number times itself is not negative.
  [[nodiscard]] Range product(kernel::SvmFloat a, kernel::SvmFloat b) const {
    return a.word == b.word ? squared((*this)[a]) : (*this)[a] * (*this)[b];
  }

  void set(kernel::SvmFloat output, Range value) { stack_[output.word - SVM_SLOT_TAG] = value; }

  void set(kernel::SvmVector output, const Range3 &value) {
    set(output.x, value[0]);
    set(output.y, value[1]);
    set(output.z, value[2]);
  }

  // For results that go through kernel::nearest_finite().
  void set_finite(kernel::SvmFloat output, Range value) { set(output, finite(value)); }
  void set_finite(kernel::SvmVector output, const Range3 &value) {
    set(output, value.each(finite));
  }

  const kernel::SceneView &scene;
  const TextureRanges &textures;
  const Certainty certainty;
  // The time spent, in units of one simple instruction. It is counted, so that results repeat.
  std::size_t work = 0;

private:
  static Range finite(Range value) {
    // What overflowed may have become NaN, and so zero.
    return clamped(value.magnitude() < endless ? value : hull(value, 0.0f), -FAR_AWAY, FAR_AWAY);
  }

  std::array<Range, SVM_STACK_SIZE> stack_;
};

// In math_ranges.cpp.
void bound(RangeSvm &svm, const kernel::SvmMath &node);
void bound(RangeSvm &svm, const kernel::SvmMapRange &node);
void bound(RangeSvm &svm, const kernel::SvmCurve &node);
void bound(RangeSvm &svm, const kernel::SvmSplitWeight &node);

// In vector_ranges.cpp.
void bound(RangeSvm &svm, const kernel::SvmDot &node);
void bound(RangeSvm &svm, const kernel::SvmVectorMath &node);
void bound(RangeSvm &svm, const kernel::SvmOrthonormal &node);
void bound(RangeSvm &svm, const kernel::SvmEulerRotation &node);
void bound(RangeSvm &svm, const kernel::SvmMapping &node);
void bound(RangeSvm &svm, const kernel::SvmLimitCoordinates &node);

// In color_ranges.cpp.
void bound(RangeSvm &svm, const kernel::SvmBlend &node);
void bound(RangeSvm &svm, const kernel::SvmColorModel &node);
void bound(RangeSvm &svm, const kernel::SvmBlackbody &node);
void bound(RangeSvm &svm, const kernel::SvmDensity &node);
void bound(RangeSvm &svm, const kernel::SvmGlow &node);

// In pattern_ranges.cpp.
void bound(RangeSvm &svm, const kernel::SvmChecker &node);
void bound(RangeSvm &svm, const kernel::SvmWave &node);
void bound(RangeSvm &svm, const kernel::SvmMagic &node);
void bound(RangeSvm &svm, const kernel::SvmBrick &node);
void bound(RangeSvm &svm, const kernel::SvmWhiteNoise &node);
void bound(RangeSvm &svm, const kernel::SvmGabor &node);

// In noise_ranges.cpp.
void bound(RangeSvm &svm, const kernel::SvmNoise &node);
void bound(RangeSvm &svm, const kernel::SvmFractal &node);
void bound(RangeSvm &svm, const kernel::SvmNearestSite &node);
void bound(RangeSvm &svm, const kernel::SvmVoronoi &node);

// In texture_ranges.cpp.
void bound(RangeSvm &svm, const kernel::SvmImage &node);
void bound(RangeSvm &svm, const kernel::SvmImageSample &node);
void bound(RangeSvm &svm, const kernel::SvmRoundProjection &node);
void bound(RangeSvm &svm, const kernel::SvmBoxProjection &node);
void bound(RangeSvm &svm, const kernel::SvmDirectionProjection &node);

} // namespace tandem::scene
