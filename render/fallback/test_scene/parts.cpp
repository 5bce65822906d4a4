#include "render/fallback/test_scene/parts.h"

namespace tandem::render::test_scene {

void add_quad(Scene &scene, Vector3 corner, Vector3 u, Vector3 v, const ShaderMaker &shader) {
  scene.objects.push_back({static_cast<Index>(scene.meshes.size())});
  Mesh &mesh = scene.meshes.emplace_back();
  mesh.positions = {corner, corner + u, corner + u + v, corner + v};
  mesh.triangles = {{0, 1, 2}, {0, 2, 3}};
  mesh.slots = {{shader.add_to(scene)}};
  mesh.attributes = {{uv_attribute, Domain::Vertex, 2, {0, 0, 1, 0, 1, 1, 0, 1}}};
}

void add_octahedron(Scene &scene, Vector3 center, const ShaderMaker &shader, float size) {
  Mesh mesh;
  mesh.positions = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  mesh.slots = {{shader.add_to(scene), true}};
  for (Index i = 0; i < 4; i++) {
    mesh.triangles.push_back({i, (i + 1) % 4, 4});
    mesh.triangles.push_back({(i + 1) % 4, i, 5});
  }
  scene.objects.push_back({static_cast<Index>(scene.meshes.size()),
                           Matrix::translation(center) * Matrix::rotation(0.4, {1, 2, 3}) *
                               Matrix::scale(kernel::splat3(size))});
  scene.meshes.push_back(std::move(mesh));
}

} // namespace tandem::render::test_scene
