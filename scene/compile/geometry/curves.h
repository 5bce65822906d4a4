// Curves in the flat arrays, and the attributes that shaders can ask of curves and points.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/model/mesh.h"

#include <optional>
#include <span>

namespace tandem::scene {

void write_segments(const Mesh &mesh, kernel::uint first_vertex,
                    std::span<kernel::KernelSegment> segments);

// See KernelGeometry::piece_bits.
kernel::uint piece_bits_for(const Mesh &mesh);

// One of the derived ones that scene/model/mesh.h names. The random numbers are Cycles'.
std::optional<Attribute> attribute_of_curves_or_points(const Mesh &mesh, std::string_view name);

// Names the curves and points that no ray can hit, or is empty.
std::string describe_unseen(const Mesh &mesh);

} // namespace tandem::scene
