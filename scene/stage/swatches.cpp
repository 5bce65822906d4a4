#include "scene/stage/swatches.h"

#include "scene/compile/compile.h"
#include "scene/compile/shaders/svm_runner.h"

#include <map>

namespace tandem::scene {
namespace {

constexpr const char *grey_image = "/\ngrey"; // No file has such a name.

void copy_shader(const Scene &scene, Index index, SwatchImages images, Scene &board) {
  Shader &shader = board.shaders.emplace_back(scene.shaders[index]);
  shader.emission_sampling = EmissionSampling::None;
  for (NodeId id = 0; id < shader.graph.nodes().size(); id++) {
    const Node &node = shader.graph.nodes()[id];
    if (node.type->name != "image_texture" && node.type->name != "environment_texture") {
      continue;
    }
    const auto &name =
        std::get<std::string>(node.values[find_socket(node.type->inputs, "filename").value()]);
    if (images == SwatchImages::Grey) {
      shader.graph.set(id, "filename", std::string(grey_image));
    } else if (const auto image = scene.images.find(name); image != scene.images.end()) {
      board.images.insert(*image);
    } else if (const auto file = scene.files.find(name); file != scene.files.end()) {
      board.files.insert(*file);
    }
  }
}

kernel::ShadingPoint point_on_swatch(const kernel::SceneView &view, Index swatch) {
  kernel::ShadingPoint point;
  point_on_triangle(&view, {swatch, NO_INDEX}, 0.25f, 0.25f, MID_SHUTTER, &point);
  point.incoming = point.normal;
  return point;
}

} // namespace

// Each is a mesh of one triangle.
Swatches::Swatches(const Scene &scene, const std::vector<ShaderSwatch> &swatches,
                   SwatchImages images) {
  Scene board;
  board.images[grey_image] = {1, 1, 1, util::ChannelType::Byte, false, {std::byte{128}}};
  std::map<Index, Index> copies;
  for (const ShaderSwatch &swatch : swatches) {
    const auto [copy, is_new] =
        copies.try_emplace(swatch.shader, static_cast<Index>(board.shaders.size()));
    if (is_new) {
      copy_shader(scene, swatch.shader, images, board);
    }
    board.objects.push_back({.mesh = static_cast<Index>(board.meshes.size())});
    Mesh &mesh = board.meshes.emplace_back();
    mesh.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    mesh.triangles = {{0, 1, 2}};
    mesh.slots = {{copy->second}};
    mesh.attributes = swatch.attributes;
  }
  // Compiling the scene itself gives the same warnings.
  util::Log silent;
  flat_ = compile(board, silent);
}

float Swatches::emission(Index swatch, float distance) const {
  const kernel::SceneView view = view_of(flat_);
  kernel::ShadingPoint point = point_on_swatch(view, swatch);
  point.ray_length = distance;
  const float mean = average(non_negative(emission_at(view, point)));
  return kernel::is_finite(mean) ? mean : 0.0f;
}

kernel::BsdfSample Swatches::scatter(Index swatch, Vector3 normal, Vector3 to_viewer,
                                     Vector3 random) const {
  const kernel::SceneView view = view_of(flat_);
  kernel::ShadingPoint point = point_on_swatch(view, swatch);
  point.normal = point.geometric_normal = normal;
  point.incoming = to_viewer;
  point.ray_kind = kernel::RAY_CAMERA;
  return scatter_at(view, point, random);
}

} // namespace tandem::scene
