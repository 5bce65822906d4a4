// Ranges of the instructions that work on vectors.
#include "scene/compile/volumes/range_svm.h"

namespace tandem::scene {
namespace {

using namespace kernel;

Range3 vector_math_range(uint operation, const Range3 &a, const Range3 &b, const Range3 &c,
                         Range scalar) {
  const Range3 direction = (operation == VECTOR_NORMALIZE ? a : b).normalize();
  const Range height = dot(a, direction);
  const Range3 along = direction * height;
  switch (operation) {
  case VECTOR_NORMALIZE:
    return direction;
  case VECTOR_CROSS:
    return cross(a, b);
  case VECTOR_PROJECT:
    return along;
  case VECTOR_REFLECT:
    return a - along * Range(2);
  case VECTOR_REFRACT: {
    const Range cosine_squared = 1.0f - squared(scalar) * (1.0f - squared(height));
    const Range3 refracted = (a - along) * scalar - direction * root(cosine_squared);
    return cosine_squared.low < 0 ? hull(refracted, Range(0)) : refracted;
  }
  case VECTOR_FACE_FORWARD: {
    const Range facing = dot(b, c);
    return facing.high < 0 ? a : facing.low >= 0 ? -a : hull(a, -a);
  }
  case VECTOR_ROTATE: {
    const bool has_axis = direction.length_squared().low > 0;
    const Range turns = (has_axis ? scalar : hull(scalar, 0.0f)) * (0.5f * INVERSE_PI);
    // With `a` in fewer places than in the kernel's form, the range is tighter.
    const Range cosine = cosine_of_turns(turns);
    const Range3 turned =
        a * cosine + along * (1.0f - cosine) + cross(direction, a) * sine_of_turns(turns);
    return turned + Range(0).widened(8 * ROUNDING_ERROR * root(a.length_squared()).high);
  }
  default:
    return Range::unbounded();
  }
}

} // namespace

void bound(RangeSvm &svm, const SvmDot &node) {
  svm.set(node.result, svm.product(node.a.x, node.b.x) + svm.product(node.a.y, node.b.y) +
                           svm.product(node.a.z, node.b.z));
}

void bound(RangeSvm &svm, const SvmVectorMath &node) {
  svm.work += 8;
  svm.set_finite(node.result, vector_math_range(node.operation, svm[node.a], svm[node.b],
                                                svm[node.c], svm[node.scalar]));
}

void bound(RangeSvm &svm, const SvmOrthonormal &node) {
  const Range3 vector = svm[node.vector];
  const Range3 normal = svm[node.normal];
  svm.set(node.result, (vector - normal * dot(vector, normal)).normalize());
}

void bound(RangeSvm &svm, const SvmEulerRotation &node) {
  const Range3 turns = svm[node.angles] * Range(0.5f * INVERSE_PI);
  const Range3 cosine = turns.each([](Range x) { return cosine_of_turns(x); });
  const Range3 sine = turns.each([](Range x) { return sine_of_turns(x); });
  const Range3 turned_y = {-sine[2], cosine[2], 0.0f};
  const Range3 turned_z = {sine[1] * cosine[2], sine[1] * sine[2], cosine[1]};
  svm.work += 16;
  svm.set(node.x, {cosine[1] * cosine[2], cosine[1] * sine[2], -sine[1]});
  svm.set(node.y, turned_y * cosine[0] + turned_z * sine[0]);
  svm.set(node.z, turned_z * cosine[0] - turned_y * sine[0]);
}

void bound(RangeSvm &svm, const SvmMapping &node) {
  const Range3 vector = svm[node.vector];
  const Range3 scale = svm[node.scale];
  const Range3 x = svm[node.x];
  const Range3 y = svm[node.y];
  const Range3 z = svm[node.z];
  const auto turned = [&](const Range3 &v) { return x * v[0] + y * v[1] + z * v[2]; };
  svm.work += 4;
  if (node.kind == MAPPING_TEXTURE) {
    const Range3 moved = vector - svm[node.location];
    svm.set(node.result, Range3(dot(x, moved), dot(y, moved), dot(z, moved)) / scale);
  } else if (node.kind == MAPPING_NORMAL) {
    svm.set(node.result, turned(vector / scale).normalize());
  } else {
    svm.set(node.result,
            turned(vector * scale) + (node.kind == MAPPING_POINT ? svm[node.location] : Range(0)));
  }
}

void bound(RangeSvm &svm, const SvmLimitCoordinates &node) {
  Range3 result = svm[node.vector];
  for (uint axis = 0; axis < 3; axis++) {
    result[axis] = clamped(result[axis], svm[node.least][axis], svm[node.most][axis]);
  }
  svm.set(node.result, result);
}

} // namespace tandem::scene
