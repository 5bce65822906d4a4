#include "scene/compile/lights/mesh_lights.h"

#include "kernel/sampling/sobol.h"
#include "kernel/sampling/warp.h"
#include "scene/compile/lights/light_brightness.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

using kernel::uint;

bool is_sampled(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders, Index index,
                bool follows_cycles, const kernel::FlatScene &flat) {
  const kernel::KernelShader &shader = flat.shaders[index];
  const EmissionSampling sampling = scene.shaders[index].emission_sampling;
  const bool is_faint = sampling == EmissionSampling::Automatic &&
                        max_component(shaders[index].nominal_emission) <= 0.5f;
  return !(follows_cycles && is_faint) && sampling != EmissionSampling::None &&
         (shader.flags & kernel::SHADER_EMISSION_TRACES) == 0 &&
         (shader.emission_program != NO_INDEX || !is_zero(unpack3(shader.constant_emission)));
}

// One for each BVH, with no instances yet.
std::vector<EmissiveMesh> emissive_triangles(const std::vector<bool> &emits,
                                             const kernel::FlatScene &flat) {
  std::vector<EmissiveMesh> meshes;
  for (const kernel::KernelTree &tree : flat.trees) {
    EmissiveMesh &mesh =
        meshes.emplace_back(EmissiveMesh{tree.first_triangle, tree.triangle_count});
    for (uint i = tree.first_triangle; i < tree.first_triangle + tree.triangle_count; i++) {
      const kernel::KernelTriangle &triangle = flat.triangles[i];
      const bool is_point = triangle.a == triangle.b && triangle.b == triangle.c;
      if (!is_point && emits[triangle_shader(flat, i)]) {
        mesh.triangles.push_back(i);
      }
    }
  }
  return meshes;
}

// The meshes that add the fewest lights are flattened first.
std::vector<bool> choose_shared(const std::vector<EmissiveMesh> &meshes) {
  std::vector<std::pair<std::size_t, std::size_t>> costs;
  for (std::size_t i = 0; i < meshes.size(); i++) {
    if (meshes[i].instances.size() > 1) {
      costs.emplace_back((meshes[i].instances.size() - 1) * meshes[i].triangles.size(), i);
    }
  }
  std::ranges::sort(costs);
  std::vector<bool> is_shared(meshes.size());
  std::size_t total = 0;
  for (const auto &[cost, mesh] : costs) {
    total += cost;
    is_shared[mesh] = total > max_flattened_lights;
  }
  return is_shared;
}

} // namespace

uint triangle_shader(const kernel::FlatScene &flat, uint triangle) {
  return flat.parts[flat.triangles[triangle].part].shader;
}

double brightness_on(const kernel::SceneView &view, kernel::KernelMeshLight light, uint sample) {
  const Vector3 random = sampler_draw(kernel::sampler_for(0, sample, 0), 0);
  const kernel::float2 place = kernel::sample_triangle(random.x, random.y);
  kernel::ShadingPoint point;
  point_on_triangle(&view, {light.triangle, light.object}, place.x, place.y, MID_SHUTTER, &point);
  point_face(&point, point.geometric_normal * (sample % 2 == 0 ? 1.0f : -1.0f));
  return brightness(view, point);
}

bool MeshLights::operator==(const MeshLights &other) const {
  const auto is_same = [](kernel::KernelMeshLight a, kernel::KernelMeshLight b) {
    return a.triangle == b.triangle && a.object == b.object;
  };
  return std::ranges::equal(singles, other.singles, is_same) && shared == other.shared;
}

MeshLights find_mesh_lights(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
                            const GeometryUsage &usage, bool follows_cycles,
                            const kernel::FlatScene &flat) {
  std::vector<bool> emits(flat.shaders.size());
  for (const Index shader : usage.shaders) {
    emits[shader] = is_sampled(scene, shaders, shader, follows_cycles, flat);
  }
  if (std::find(emits.begin(), emits.end(), true) == emits.end()) {
    return {};
  }
  std::vector<EmissiveMesh> meshes = emissive_triangles(emits, flat);
  for (uint i = 0; i < flat.objects.size(); i++) {
    if (const uint tree = flat.objects[i].tree;
        tree != NO_INDEX && !meshes[tree].triangles.empty()) {
      meshes[tree].instances.push_back(i);
    }
  }
  const std::vector<bool> is_shared = choose_shared(meshes);
  MeshLights lights;
  std::vector<uint> flattened;
  for (std::size_t i = 0; i < meshes.size(); i++) {
    if (is_shared[i]) {
      lights.shared.push_back(std::move(meshes[i]));
    } else {
      flattened.insert(flattened.end(), meshes[i].instances.begin(), meshes[i].instances.end());
    }
  }
  const auto append = [&](uint tree, uint object) {
    for (const uint triangle : meshes[tree].triangles) {
      lights.singles.push_back({triangle, object});
    }
  };
  append(0, NO_INDEX);
  std::ranges::sort(flattened);
  for (const uint object : flattened) {
    append(flat.objects[object].tree, object);
  }
  return lights;
}

std::uint64_t count_emissive_triangles(const kernel::FlatScene &flat) {
  const kernel::KernelLights &lights = flat.constants.lights;
  const uint singles = lights.first_instance - lights.lamp_count;
  std::uint64_t count = singles;
  for (const kernel::KernelMeshLight &instance : std::span(flat.mesh_lights).subspan(singles)) {
    count += flat.light_words[instance.triangle + kernel::SHARED_MESH_LIGHT_COUNT];
  }
  return count;
}

ShaderValues estimate_emission(const MeshLights &mesh_lights, const kernel::FlatScene &flat) {
  std::map<uint, std::vector<kernel::KernelMeshLight>> by_shader;
  for (const kernel::KernelMeshLight &light : mesh_lights.singles) {
    by_shader[triangle_shader(flat, light.triangle)].push_back(light);
  }
  for (const EmissiveMesh &mesh : mesh_lights.shared) {
    // Every triangle, and every instance, at least once.
    const std::size_t count = std::max(mesh.triangles.size(), mesh.instances.size());
    for (std::size_t i = 0; i < count; i++) {
      const uint triangle = mesh.triangles[i % mesh.triangles.size()];
      by_shader[triangle_shader(flat, triangle)].push_back(
          {triangle, mesh.instances[mesh.instances.size() * i / count]});
    }
  }
  const kernel::SceneView view = view_of(flat);
  ShaderValues estimates;
  for (const auto &[shader, lights] : by_shader) {
    const bool varies = flat.shaders[shader].emission_program != NO_INDEX;
    const uint count = varies ? 1024 : 1;
    double sum = 0;
    for (uint i = 0; i < count; i++) {
      sum += brightness_on(view, lights[lights.size() * i / count], i);
    }
    estimates[shader] = std::max(sum / count, varies ? min_estimated_brightness : 0.0);
  }
  return estimates;
}

double triangle_area(const kernel::SceneView &view, kernel::KernelMeshLight light) {
  kernel::ShadingPoint point;
  const float area =
      point_on_triangle(&view, {light.triangle, light.object}, 0, 0, MID_SHUTTER, &point);
  return kernel::is_finite(area) && area > 1e-30f ? area : 0;
}

double triangle_emission(const kernel::SceneView &view, uint triangle,
                         std::span<const uint> objects, double mean_emission) {
  if (view.shaders[view.parts[view.triangles[triangle].part].shader].emission_program == NO_INDEX) {
    return mean_emission;
  }
  // A few points tell a lit part of a texture from a dark one, but may miss a small spot.
  constexpr uint points = 4;
  double sum = mean_emission;
  for (uint i = 0; i < points; i++) {
    sum += brightness_on(view, {triangle, objects[objects.size() * i / points]}, i);
  }
  return sum / (points + 1);
}

Emitter triangle_emitter(const EvaluatedScene &scene, const kernel::SceneView &view,
                         kernel::KernelMeshLight light, double emission) {
  const kernel::Primitive primitive = {light.triangle, light.object};
  kernel::ShadingPoint point;
  const float area = point_on_triangle(&view, primitive, 1.0f / 3, 1.0f / 3, MID_SHUTTER, &point);
  Emitter emitter = {.center = point.position, .axis = point.geometric_normal, .angle = 0};
  for (const kernel::float2 corner : {kernel::float2{0, 0}, {1, 0}, {0, 1}}) {
    point_on_triangle(&view, primitive, corner.x, corner.y, MID_SHUTTER, &point);
    emitter.radius = std::max(emitter.radius, length(point.position - emitter.center));
    emitter.box.grow(point.position - emitter.center);
  }
  const EmissionSampling sides = scene.shaders[point.shader].emission_sampling;
  const bool one_sided = sides == EmissionSampling::Front || sides == EmissionSampling::Back;
  emitter.axis *= sides == EmissionSampling::Back ? -1.0f : 1.0f;
  emitter.flags = one_sided ? 0 : uint{kernel::LIGHT_NODE_TWO_SIDED};
  emitter.power = (one_sided ? PI : TWO_PI) * emission * area;
  return emitter;
}

} // namespace tandem::scene
