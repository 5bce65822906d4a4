#include "scene/compile/geometry/splats.h"

#include "kernel/geometry/splat.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

using kernel::uint;

static_assert(max_splat_harmonics == MAX_SPLAT_HARMONICS);

// Zero stays zero.
kernel::float4 unit_quaternion(const std::array<float, 4> &q) {
  const float size = std::hypot(std::hypot(q[0], q[1]), std::hypot(q[2], q[3]));
  return size > 0 ? kernel::float4{q[0], q[1], q[2], q[3]} / size : kernel::float4{};
}

kernel::KernelVertex row_of(Vector3 vector, float number) {
  return {pack3(vector), kernel::as_uint(number)};
}

// The mesh's steps may have been taken off, for the passes of motion.
std::size_t count_steps(const Mesh &mesh) {
  return mesh.splats && mesh.splats->motion.size() == mesh.motion.size() ? mesh.motion.size() : 0;
}

// See splat_row().
void write_step(const Splats &splats, const SplatStep &step, std::size_t i,
                std::span<kernel::KernelVertex> rows) {
  const auto own_or = [&](const auto &own, const auto &usual) {
    return own.empty() ? usual : own[i];
  };
  const Vector3 base = splats.harmonics[i * (splats.harmonics.size() / splats.scales.size())];
  const kernel::float4 rotation = unit_quaternion(own_or(step.rotations, splats.rotations[i]));
  rows[0] =
      row_of(own_or(step.scales, splats.scales[i]), own_or(step.opacities, splats.opacities[i]));
  rows[1] = row_of(xyz(rotation), rotation.w);
  rows[2] = row_of(own_or(step.bases, base) - base, 0);
}

// See unpack_coefficient().
float pack_coefficient(Vector3 color) {
  const auto byte = [](float value) {
    return std::round(kernel::saturate(value / 2 + 0.5f) * 255);
  };
  return byte(color.x) + 256 * (byte(color.y) + 256 * byte(color.z));
}

} // namespace

std::size_t count_splat_rows(const Mesh &mesh) {
  return mesh.splats ? SPLAT_ROWS * mesh.positions.size() * (1 + count_steps(mesh)) : 0;
}

void write_splats(const Mesh &mesh, std::span<kernel::KernelVertex> rows) {
  if (!mesh.splats) {
    return;
  }
  const Splats &splats = *mesh.splats;
  const std::size_t count = mesh.positions.size();
  const std::size_t steps = count_steps(mesh);
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
    const kernel::Splat splat = kernel::splat_from(
        splats.scales[i], unit_quaternion(splats.rotations[i]), splats.opacities[i]);
    rows[i * SPLAT_ROWS] = row_of(splat.x, splat.opacity);
    rows[i * SPLAT_ROWS + 1] = {pack3(splat.y), splat.thinnest};
    rows[i * SPLAT_ROWS + 2] = {pack3(splat.z), steps > 0 ? 1U : 0U};
    for (std::size_t step = 0; step < steps; step++) {
      write_step(splats, splats.motion[step], i,
                 rows.subspan(((step + 1) * count + i) * SPLAT_ROWS));
    }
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
