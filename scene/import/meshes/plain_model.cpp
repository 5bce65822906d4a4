#include "scene/import/meshes/plain_model.h"

#include "kernel/math/color.h"
#include "scene/import/meshes/faces.h"

#include <algorithm>
#include <utility>

namespace tandem::scene {
namespace {

NodeId add_satin(ShaderGraph &graph) {
  const NodeId surface = graph.add("principled_bsdf");
  graph.set(surface, "base_color", kernel::splat3(kernel::srgb_to_linear(neutral_grey)));
  graph.connect(surface, "BSDF", ShaderGraph::output, "surface");
  return surface;
}

} // namespace

Paint paint_of(const Mesh &mesh) {
  const bool is_painted =
      std::ranges::count(mesh.attributes, std::string(painted_attribute), &Attribute::name) != 0;
  return is_painted ? Paint::MeshColors : Paint::Neutral;
}

Index add_plain_shader(Scene &scene, Paint paint) {
  scene.shaders.push_back({.name = paint == Paint::Neutral ? "neutral" : "mesh colours"});
  ShaderGraph &graph = scene.shaders.back().graph;
  const NodeId surface = add_satin(graph);
  if (paint == Paint::MeshColors) {
    const NodeId colors = graph.add("attribute");
    graph.set(colors, "attribute", std::string(painted_attribute));
    graph.connect(colors, "color", surface, "base_color");
  }
  return static_cast<Index>(scene.shaders.size() - 1);
}

Index add_textured_shader(Scene &scene, const std::filesystem::path &image) {
  scene.shaders.push_back({.name = image.filename().string()});
  ShaderGraph &graph = scene.shaders.back().graph;
  const NodeId texture = graph.add("image_texture");
  graph.set(texture, "filename", image.string());
  graph.set(texture, "alpha_type", std::string("ignore"));
  graph.connect(texture, "color", add_satin(graph), "base_color");
  return static_cast<Index>(scene.shaders.size() - 1);
}

void place_model(Scene &scene, Mesh mesh, const Matrix &to_file, util::Log &log) {
  if (!mesh.triangles.empty()) {
    scene.objects.push_back(
        {static_cast<Index>(scene.meshes.size()), scene.setup.from_file_axes * to_file});
    scene.meshes.push_back(std::move(mesh));
    come_to_rest(scene, scene.meshes.back().place, log);
  }
}

} // namespace tandem::scene
