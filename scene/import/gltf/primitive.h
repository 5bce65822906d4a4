// One primitive of a glTF mesh: its triangles, and the attributes of its vertices.
#pragma once

#include "scene/import/gltf/draco.h"
#include "scene/import/gltf/reading.h"

namespace tandem::scene::gltf {

class Primitive {
public:
  // Whether it has a surface. Warns if not.
  static bool is_drawn(Reading &reading, const Json &description);

  Primitive(Reading &reading, Json description);

  // Null if there is none of that name. Each has `least` to `most` numbers for every vertex.
  [[nodiscard]] const Accessor *attribute(const std::string &name, std::size_t least,
                                          std::size_t most) const;
  [[nodiscard]] const Accessor *morph_offsets(std::size_t target, const std::string &name,
                                              std::size_t least, std::size_t most) const;

  [[nodiscard]] const Json &description() const { return description_; }
  [[nodiscard]] std::size_t vertex_count() const { return vertex_count_; }
  [[nodiscard]] std::size_t triangle_count() const;
  // Its corners are in range.
  [[nodiscard]] std::array<Index, 3> triangle(std::size_t index) const;

  // By the chosen variant.
  std::optional<std::size_t> material;
  PrimitiveFacts facts;
  bool has_normals = false;
  // The UV set for which its material needs tangents, and whether the file has them.
  std::optional<int> tangent_set;
  bool has_tangents = false;

  // Once it is part of a mesh: where its vertices start there, and which of its own each one is.
  std::size_t first_vertex = 0;
  std::vector<Index> vertices;

private:
  enum class Mode { Triangles = 4, Strip, Fan };

  [[nodiscard]] Index corner(std::size_t index) const;
  [[nodiscard]] const Accessor *checked(const Accessor &accessor, const Json &reference) const;

  Reading *reading_;
  Json description_;
  Mode mode_;
  std::unique_ptr<DracoPrimitive> draco_;
  const Accessor *indices_ = nullptr;
  std::size_t vertex_count_ = 0;
};

} // namespace tandem::scene::gltf
