#include "scene/import/gltf/materials/outlines.h"

#include "scene/import/gltf/materials/graph_writer.h"

#include <cmath>

namespace tandem::scene::gltf {
namespace {

// Sums over triangles, each up to a constant factor.
class Shell {
public:
  void add(Vector3 a, Vector3 b, Vector3 c) {
    origin_ = area_ == 0 ? a : origin_;
    const Vector3 normal = cross(b - a, c - a);
    const Vector3 middle = (a + b + c) / 3.0f - origin_;
    area_ += length(normal);
    opening_ += normal;
    moment_ += middle * length(normal);
    volume_ += dot(middle, normal);
  }

  [[nodiscard]] bool is_inside_out() const {
    // A box with no floor is open by a fifth, and a bowl or a backdrop by half or more.
    constexpr float max_opening = 0.3f;
    // Faces back to back hold nothing, but for rounding.
    constexpr float min_thickness = 1e-3f;
    if (!(length(opening_) < max_opening * area_)) {
      return false;
    }
    const float volume_about_middle = volume_ - dot(moment_ / area_, opening_);
    return volume_about_middle < -min_thickness * area_ * std::sqrt(area_);
  }

private:
  Vector3 origin_{};
  Vector3 opening_{};
  Vector3 moment_{};
  float area_ = 0;
  float volume_ = 0;
};

std::vector<Shell> shells_by_slot(const Mesh &mesh) {
  std::vector<Shell> shells(mesh.slots.size());
  for (std::size_t i = 0; i < mesh.triangles.size(); i++) {
    const auto [a, b, c] = mesh.triangles[i];
    shells[mesh.triangle_slots.empty() ? 0 : mesh.triangle_slots[i]].add(
        mesh.positions[a], mesh.positions[b], mesh.positions[c]);
  }
  return shells;
}

Shader seen_only_by_camera(Shader shader) {
  const Node &output = shader.graph.nodes()[ShaderGraph::output];
  const Link link = output.links[find_socket(output.type->inputs, "surface").value()].value();
  const Term surface(link.node, shader.graph.nodes()[link.node].type->outputs[link.output].name);
  GraphWriter writer(shader.graph);
  writer.set(ShaderGraph::output, "surface",
             writer.mix_closures(writer.add("transparent_bsdf"), surface,
                                 writer.add("light_path").other_output("is_camera_ray")));
  return shader;
}

} // namespace

bool hide_outlines_from_light(Scene &scene, const std::set<Index> &dark_shaders) {
  const auto is_dark = [&](const MaterialSlot &slot) { return dark_shaders.contains(slot.shader); };
  std::map<Index, Index> copies;
  for (Mesh &mesh : scene.meshes) {
    if (std::none_of(mesh.slots.begin(), mesh.slots.end(), is_dark)) {
      continue;
    }
    const std::vector<Shell> shells = shells_by_slot(mesh);
    for (std::size_t i = 0; i < shells.size(); i++) {
      MaterialSlot &slot = mesh.slots[i];
      if (!is_dark(slot) || !shells[i].is_inside_out()) {
        continue;
      }
      const auto [copy, is_new] =
          copies.try_emplace(slot.shader, static_cast<Index>(scene.shaders.size()));
      if (is_new) {
        scene.shaders.push_back(seen_only_by_camera(scene.shaders[slot.shader]));
      }
      slot.shader = copy->second;
    }
  }
  return !copies.empty();
}

} // namespace tandem::scene::gltf
