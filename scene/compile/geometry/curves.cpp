#include "scene/compile/geometry/curves.h"

#include "kernel/svm/pattern/lattice.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::scene {
namespace {

template <class Visit> void for_each_curve(const Mesh &mesh, const Visit &visit) {
  std::size_t first = 0;
  for (const Index size : mesh.curve_sizes) {
    visit(first, first + size);
    first += size;
  }
}

Attribute random_numbers(Domain domain, std::size_t count) {
  Attribute numbers = {"", domain, 1, std::vector<float>(count)};
  for (kernel::uint i = 0; i < count; i++) {
    numbers.values[i] = static_cast<float>(kernel::jenkins_hash(2, {i, 0, 0, 0})) * 0x1p-32f;
  }
  return numbers;
}

// Along the straight lines between vertices.
Attribute measure_curves(const Mesh &mesh, Domain domain) {
  Attribute lengths = {"", Domain::Curve, 1};
  Attribute shares = {"", Domain::Vertex, 1, std::vector<float>(mesh.positions.size())};
  for_each_curve(mesh, [&](std::size_t first, std::size_t end) {
    float &sum = lengths.values.emplace_back();
    for (std::size_t i = first + 1; i < end; i++) {
      const float step = length(mesh.positions[i] - mesh.positions[i - 1]);
      shares.values[i] = sum += kernel::is_finite(step) ? step : 0;
    }
    for (std::size_t i = first + 1; i < end; i++) {
      shares.values[i] = kernel::safe_divide(shares.values[i], sum);
    }
  });
  return domain == Domain::Curve ? std::move(lengths) : std::move(shares);
}

} // namespace

void write_segments(const Mesh &mesh, kernel::uint first_vertex,
                    std::span<kernel::KernelSegment> segments) {
  auto next = segments.begin();
  for (kernel::uint curve = 0; curve < mesh.curve_sizes.size(); curve++) {
    for (kernel::uint i = 0; i + 1 < mesh.curve_sizes[curve]; i++) {
      *next++ = {first_vertex + i, curve};
    }
    first_vertex += mesh.curve_sizes[curve] + 2;
  }
}

// Cones stand for a round spline. Few curves are seen from near, and can have many of them. Even a
// straight segment is cut, for the sake of tight boxes.
kernel::uint piece_bits_for(const Mesh &mesh) {
  constexpr kernel::uint fewest = 2;
  constexpr kernel::uint most = 5;
  constexpr std::size_t few_pieces = 1 << 20;
  if (mesh.kind == MeshKind::Ribbons) {
    return static_cast<kernel::uint>(mesh.ribbon_subdivisions);
  }
  kernel::uint bits = mesh.has_curves() ? fewest : 0;
  while (mesh.kind == MeshKind::RoundCurves && bits < most &&
         mesh.primitive_count() << (bits + 1) <= few_pieces) {
    bits++;
  }
  return bits;
}

std::optional<Attribute> attribute_of_curves_or_points(const Mesh &mesh, std::string_view name) {
  if (!mesh.has_curves()) {
    return name == point_random_attribute
               ? std::optional(random_numbers(Domain::Vertex, mesh.positions.size()))
               : std::nullopt;
  }
  if (name == curve_random_attribute) {
    return random_numbers(Domain::Curve, mesh.curve_sizes.size());
  }
  if (name == intercept_attribute || name == length_attribute) {
    return measure_curves(mesh, name == length_attribute ? Domain::Curve : Domain::Vertex);
  }
  return std::nullopt;
}

std::string describe_unseen(const Mesh &mesh) {
  if (mesh.kind == MeshKind::Points) {
    const auto count = std::ranges::count(mesh.radii, 0.0f);
    // A scan always has splats that are too faint to count.
    return count == 0 || mesh.splats
               ? ""
               : fmt::format("{} of {} points have a radius of zero", count, mesh.radii.size());
  }
  std::size_t count = 0;
  for_each_curve(mesh, [&](std::size_t first, std::size_t end) {
    const std::span radii = std::span(mesh.radii).subspan(first, end - first);
    count += radii.size() == 1 || std::ranges::max(radii) == 0 ? 1 : 0;
  });
  return count == 0 ? ""
                    : fmt::format("{} of {} curves have just one point, or a radius of zero", count,
                                  mesh.curve_sizes.size());
}

} // namespace tandem::scene
