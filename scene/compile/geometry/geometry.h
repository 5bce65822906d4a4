// Lays out meshes. Those that are used once and keep still are moved to world space and merged; the
// others are instanced.
#pragma once

#include "scene/compile/shaders/shaders.h"

namespace tandem::scene {

// One copy of a mesh in the flat arrays.
struct Piece {
  Index mesh;
  Matrix transform;
  Index object; // NO_INDEX for a mesh that is instanced.
  Index owner;  // Its only user, or NO_INDEX.
  // Where it starts in each array.
  kernel::uint first_vertex = 0;
  kernel::uint first_triangle = 0;
  kernel::uint first_part = 0;
  kernel::uint first_binding = 0;
  kernel::uint first_value = 0;
};

// Remembers what it wrote, and next time starts at the first piece that differs.
class GeometryCompiler {
public:
  // When a live edit would rebuild the merged tree, all objects become instances instead, so that
  // no later edit does.
  explicit GeometryCompiler(bool is_live = false) : is_live_(is_live) {}

  // Fills vertices, triangles, parts, trees and the attributes. Writes one of `objects` for each
  // object, and their motions.
  void compile(const Scene &scene, const std::vector<ShaderFacts> &shaders,
               std::span<const Index> changed_meshes, kernel::FlatScene &flat);

private:
  [[nodiscard]] std::size_t count_unchanged(const Scene &scene, const std::vector<Piece> &pieces,
                                            const std::vector<ShaderFacts> &shaders,
                                            std::vector<Index> changed_meshes) const;
  void list_trees(const Scene &scene, std::size_t unchanged, kernel::FlatScene &flat);

  bool is_live_;
  bool all_are_loose_ = false;
  std::set<Index> edited_meshes_;
  std::vector<float> reaches_; // Of each mesh from its origin; negative until it is needed.
  std::vector<Piece> pieces_;  // The merged ones come first. The last only marks the end.
  std::vector<ShaderFacts> shaders_;
  kernel::uint revision_ = 0;
};

// Appends to `motions`. What collapses or turns inside out on the way is taken to keep still.
kernel::KernelMotion append_motion(const std::vector<Matrix> &motion, kernel::FlatScene &flat);

// Whether rays can be taken into its space, and stay within the numbers that Embree takes.
bool may_be_entered(const Matrix &transform);

// Not an instance. A transform that cannot be inverted gets a zero inverse.
kernel::KernelObject make_object(const Matrix &transform);

// The same for an Object or a Light, with what the object_info node reads.
template <class Placed> kernel::KernelObject make_shaded_object(const Placed &placed) {
  kernel::KernelObject object = make_object(placed.transform);
  object.color = with_w(placed.color, placed.alpha);
  object.index = static_cast<float>(placed.pass_index);
  object.random = static_cast<float>(placed.random_id) * 0x1p-32f;
  return object;
}

} // namespace tandem::scene
