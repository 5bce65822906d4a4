#include "render/fallback/test_scene/parts.h"

namespace tandem::render::test_scene {
namespace {

using namespace kernel;

// A thick arch, or its vertices as points.
void add_arch(Scene &scene, MeshKind kind, Vector3 place, const ShaderMaker &shader, bool deforms) {
  Mesh mesh;
  mesh.kind = kind;
  mesh.positions = {{-0.6f, 0, 0}, {-0.2f, 0.1f, 0.5f}, {0.3f, 0, 0.6f}, {0.7f, 0.2f, 0}};
  mesh.radii = {0.2f, 0.25f, 0.2f, 0.15f};
  mesh.slots[0].shader = shader.add_to(scene);
  if (mesh.has_curves()) {
    mesh.curve_sizes = {4};
  }
  if (deforms) {
    mesh.motion = {{}, {.radii = {0.3f, 0.15f, 0.25f, 0.2f}}};
  }
  scene.objects.push_back({static_cast<Index>(scene.meshes.size()), Matrix::translation(place)});
  scene.meshes.push_back(std::move(mesh));
}

// A puff that spans several bricks, and drifts if it may.
void add_voxels(Scene &scene, bool drifts) {
  constexpr int side = 12;
  VoxelGrid density = {.name = "density",
                       .transform = Matrix::scale(splat3(0.13f)),
                       .block_size = {side, side, side}};
  for (int i = 0; i < side * side * side; i++) {
    density.values.push_back(static_cast<float>(i % side * (i / side % 5)) * 0.2f);
  }
  const VoxelGrid wind = {.name = "wind", .width = 3, .background = {0.6f, 0, 0.3f}};
  Mesh mesh;
  mesh.volume.emplace().grids = {density, wind};
  mesh.volume->velocity.assign(drifts ? 1 : 0, "wind");
  mesh.slots[0].shader = ShaderMaker("scatter_volume", "volume", "volume")
                             .feed("density", "volume_info", "density")
                             .add_to(scene);
  scene.shaders.back().cubic_grids = true;
  scene.objects.push_back(
      {static_cast<Index>(scene.meshes.size()), Matrix::translation({-2.9f, -2.2f, 0.9f})});
  scene.meshes.push_back(std::move(mesh));
}

} // namespace

void add_rare_geometry(Scene &scene, Features features) {
  const bool deforms = (features & FEATURE_DEFORMATION) != 0;
  ShaderMaker shader("diffuse_bsdf", "BSDF");
  if ((features & FEATURE_POINTS) != 0) {
    add_arch(scene, MeshKind::Points, {-2.2f, -0.6f, 0.6f},
             ShaderMaker(shader).feed("color", "attribute", "color",
                                      {{"attribute", point_random_attribute}}),
             deforms);
  }
  if ((features & FEATURE_SPLATS) != 0) {
    add_arch(scene, MeshKind::Points, {1.2f, -2.6f, 0.4f},
             ShaderMaker(shader).feed("color", "attribute", "color", {{"attribute", "radiance"}}),
             deforms);
    // So dense that they stop every ray, since rounding decides a ray's luck.
    Splats &splats = scene.meshes.back().splats.emplace();
    splats.scales.assign(4, {0.3f, 0.2f, 0.1f});
    splats.rotations.assign(4, {0.4f, 0.1f, 0.2f, 1});
    splats.opacities.assign(4, 1000);
    splats.harmonics.assign(4 * max_splat_harmonics, {0.1f, -0.05f, 0.02f});
    splats.motion.resize(scene.meshes.back().motion.size());
    if (deforms) {
      splats.motion[0].rotations.assign(4, {0.1f, 0.4f, 0, 1});
      splats.motion[0].bases.assign(4, {-0.5f, 0.8f, 0});
    }
  }
  if ((features & FEATURE_CURVES) != 0) {
    shader.feed("color", "attribute", "color", {{"attribute", intercept_attribute}});
    add_arch(scene, MeshKind::Ribbons, {-1, 1.6f, 1.6f}, shader, false);
    add_arch(scene, MeshKind::LinearCurves, {1.6f, 1.8f, 1.4f}, shader, deforms);
  }
  if ((features & FEATURE_OBJECT_ATTRIBUTES) != 0) {
    add_octahedron(scene, {2.3f, -2, 0.6f},
                   ShaderMaker("diffuse_bsdf", "BSDF")
                       .feed("color", "attribute", "color", {{"attribute", "tint"}}),
                   0.5f);
    scene.objects.back().attributes = {{"tint", Domain::Constant, 3, {0.9f, 0.5f, 0.1f}}};
  }
  if ((features & FEATURE_GRIDS) != 0) {
    add_voxels(scene, (features & FEATURE_MOTION) != 0);
  }
  if (deforms) {
    add_octahedron(scene, {0, 0.3f, 0.8f}, ShaderMaker("diffuse_bsdf", "BSDF"), 0.5f);
    Mesh &mesh = scene.meshes.back();
    mesh.motion = {{mesh.positions}, {}, {mesh.positions}};
    mesh.motion[0].positions[4].x += 1;
    mesh.motion[2].positions[0].z += 1;
  }
}

} // namespace tandem::render::test_scene
