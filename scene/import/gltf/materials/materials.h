// Turns glTF materials into shaders.
#pragma once

#include "scene/import/gltf/materials/images.h"

#include <compare>
#include <set>

namespace tandem::scene::gltf {

// What a material's shader depends on in the primitive that wears it.
struct PrimitiveFacts {
  bool has_vertex_colors = false;
  int uv_sets = 0;
  bool has_instance_colors = false;

  auto operator<=>(const PrimitiveFacts &) const = default;
};

// The attribute that holds COLOR_0: four wide, and linear.
inline constexpr const char *vertex_color_name = "Color";
// That for TEXCOORD_n: "UVMap", "UVMap.001" and so on. It holds u and 1 - v.
std::string uv_set_name(int set);

// Whether this extension of materials or textures is supported.
bool is_material_extension(std::string_view name);

class Materials {
public:
  Materials(Document &document, Scene &scene, util::Log &log);

  // Adds the shader to the scene when first asked for. No material gives a plain light grey, or the
  // vertex colours; any other is in range.
  Index shader(std::optional<std::size_t> material, PrimitiveFacts facts);

  // The UV set that the primitive's TANGENT goes with, or nothing if the shader uses no tangents.
  std::optional<int> normal_map_uv_set(std::optional<std::size_t> material);

  // To be called once the scene has all its meshes. See outlines.h.
  void find_outlines();

private:
  Shader make_shader(std::optional<std::size_t> index, PrimitiveFacts facts);

  Document &document_;
  Scene &scene_;
  util::Log &log_;
  Images images_;
  std::map<std::pair<std::optional<std::size_t>, PrimitiveFacts>, Index> shaders_;
  std::set<Index> possible_outlines_;
};

} // namespace tandem::scene::gltf
