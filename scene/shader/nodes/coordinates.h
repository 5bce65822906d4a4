// The coordinates, normals and tangents that nodes fall back on. All follow the node's Viewpoint.
#pragma once

#include "scene/model/matrix.h"
#include "scene/shader/node_compiler.h"

namespace tandem::scene {

// From the shading point to the node's viewpoint: in world space, and within the triangle.
SvmVector emit_step(NodeCompiler &node);
kernel::SvmBarycentricStep emit_barycentric_step(NodeCompiler &node);

// One of kernel::COORDINATE_*.
SvmVector emit_coordinate(NodeCompiler &node, kernel::uint kind);
// Makes every mesh with this shader store the attribute.
kernel::SvmAttribute emit_attribute(NodeCompiler &node, const std::string &name,
                                    kernel::uint off_mesh = kernel::OFF_MESH_ZERO);

SvmVector emit_position(NodeCompiler &node);
SvmVector emit_undisplaced_position(NodeCompiler &node);
SvmVector emit_generated(NodeCompiler &node);
SvmVector emit_uv(NodeCompiler &node);
// Runs around an axis of the generated coordinates: 0, 1 or 2.
SvmVector emit_radial_tangent(NodeCompiler &node, kernel::uint axis);
// Along a curve; elsewhere, around Z.
SvmVector emit_geometry_tangent(NodeCompiler &node);
// `kind` is one of kernel::PRIMITIVE_*.
kernel::SvmCore emit_core(NodeCompiler &node, kernel::uint kind);
// From a direction in object space.
SvmVector emit_surface_tangent(NodeCompiler &node, SvmVector direction);

// Between two of kernel::SPACE_*; `kind` is one of kernel::TRANSFORM_*.
SvmVector emit_transform(NodeCompiler &node, SvmVector vector, kernel::uint kind, kernel::uint from,
                         kernel::uint to);
// `kind` is one of kernel::MAPPING_*.
SvmVector emit_matrix(NodeCompiler &node, const Matrix &matrix, SvmVector vector,
                      kernel::uint kind = kernel::MAPPING_POINT);
// vector * factor + offset
SvmVector emit_scaled(NodeCompiler &node, SvmVector vector, SvmFloat factor, SvmVector offset = {});
// Zero stays zero.
SvmVector emit_unit(NodeCompiler &node, SvmVector vector);

// The inputs of a texture node: its own, and those that map its coordinates.
std::vector<Socket> texture_inputs(std::vector<Socket> own);

// The input "vector", or `fallback` if that is not linked, mapped as texture_inputs() say.
SvmVector texture_vector(NodeCompiler &node, SvmVector (*fallback)(NodeCompiler &));

// The input "normal", or the shading normal if that is not linked.
SvmVector input_normal(NodeCompiler &node);
// The same, but it may be zero, which the kernel reads as the shading normal.
SvmVector closure_normal(NodeCompiler &node, std::string_view input = "normal");

// The input "tangent", or the surface's own if that is not linked.
SvmVector closure_tangent(NodeCompiler &node);

} // namespace tandem::scene
