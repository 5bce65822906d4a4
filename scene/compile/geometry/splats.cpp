#include "scene/compile/geometry/splats.h"

#include "scene/model/rig.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

using kernel::uint;

static_assert(max_splat_harmonics == MAX_SPLAT_HARMONICS);

// Beyond these, the products that a ray's test forms leave the range of floats.
constexpr float least_deviation = 1e-12f;
constexpr float most_deviation = 1e12f;

void write_splat(Vector3 scale, Quaternion rotation, float opacity,
                 std::span<kernel::KernelVertex> rows) {
  const float size =
      std::hypot(std::hypot(rotation[0], rotation[1]), std::hypot(rotation[2], rotation[3]));
  for (float &part : rotation) {
    part = size > 0 ? part / size : 0.5f;
  }
  const Matrix axes = from_parts({}, rotation, {1, 1, 1});
  const std::array deviations = {scale.x, scale.y, scale.z};
  for (int i = 0; i < SPLAT_ROWS; i++) {
    rows[i] = {
        pack3(axes.column(i) / std::clamp(deviations.at(i), least_deviation, most_deviation)), 0};
  }
  const auto *const thinnest = std::ranges::min_element(deviations);
  // As in Cycles, one without a thickness or a rotation is not seen.
  rows[0].normal = kernel::as_uint(size > 0 && *thinnest > 0 ? opacity : 0.0f);
  rows[1].normal = static_cast<uint>(thinnest - deviations.begin());
}

// See unpack_coefficient().
float pack_coefficient(Vector3 color) {
  const auto byte = [](float value) {
    return std::round(kernel::saturate(value / 2 + 0.5f) * 255);
  };
  return byte(color.x) + 256 * (byte(color.y) + 256 * byte(color.z));
}

} // namespace

void write_splats(const Splats &splats, std::span<kernel::KernelVertex> rows) {
  tbb::parallel_for(std::size_t{0}, splats.scales.size(), [&](std::size_t i) {
    write_splat(splats.scales[i], splats.rotations[i], splats.opacities[i],
                rows.subspan(i * SPLAT_ROWS, SPLAT_ROWS));
  });
}

kernel::KernelAttributeBinding store_harmonics(const Splats &splats, uint first_vertex,
                                               bool as_factor, std::vector<float> &values) {
  const std::size_t count = splats.scales.size();
  const std::size_t terms = splats.harmonics.size() / count;
  const auto width = static_cast<uint>(terms + 2);
  const std::size_t start = values.size();
  values.resize(start + count * width);
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
    const std::span own = std::span(splats.harmonics).subspan(i * terms, terms);
    float *next =
        std::ranges::copy(std::array{own[0].x, own[0].y, own[0].z}, &values[start + i * width]).out;
    std::ranges::transform(own.subspan(1), next, pack_coefficient);
  });
  return {kernel::ATTRIBUTE_HARMONICS, width, static_cast<uint>(start) - first_vertex * width,
          as_factor ? 1U : 0U};
}

} // namespace tandem::scene
