#include "scene/compile/lights/mesh_lights.h"

#include "kernel/sampling/sobol.h"
#include "kernel/sampling/warp.h"
#include "scene/compile/lights/light_brightness.h"
#include "util/checksum.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace tandem::scene {
namespace {

using kernel::uint;

uint shader_of(const kernel::FlatScene &flat, uint triangle) {
  return flat.parts[flat.triangles[triangle].part].shader;
}

// At the `sample`th of a sequence of points, which show each side in turn.
double brightness_on(const kernel::SceneView &view, kernel::KernelMeshLight light, uint sample) {
  const Vector3 random = sampler_draw(kernel::sampler_for(0, sample, 0), 0);
  const kernel::float2 place = kernel::sample_triangle(random.x, random.y);
  kernel::ShadingPoint point;
  point_on_triangle(&view, {light.triangle, light.object}, place.x, place.y, MID_SHUTTER, &point);
  point_face(&point, point.geometric_normal * (sample % 2 == 0 ? 1.0f : -1.0f));
  return brightness(view, point);
}

} // namespace

void find_mesh_lights(const Scene &scene, const std::vector<ShaderFacts> &shaders,
                      bool follows_cycles, kernel::FlatScene &flat) {
  std::vector<bool> emits;
  for (std::size_t i = 0; i < flat.shaders.size(); i++) {
    const kernel::KernelShader &shader = flat.shaders[i];
    const bool is_faint = scene.shaders[i].emission_sampling == EmissionSampling::Automatic &&
                          max_component(shaders[i].nominal_emission) <= 0.5f;
    emits.push_back(
        !(follows_cycles && is_faint) &&
        scene.shaders[i].emission_sampling != EmissionSampling::None &&
        (shader.flags & kernel::SHADER_EMISSION_TRACES) == 0 &&
        (shader.emission_program != NO_INDEX || !is_zero(unpack3(shader.constant_emission))));
  }
  std::vector<std::vector<uint>> emitters(flat.trees.size());
  for (std::size_t i = 0; i < flat.trees.size(); i++) {
    for (uint offset = 0; offset < flat.trees[i].triangle_count; offset++) {
      if (emits[shader_of(flat, flat.trees[i].first_triangle + offset)]) {
        emitters[i].push_back(flat.trees[i].first_triangle + offset);
      }
    }
  }
  const auto append = [&](uint tree, uint object) {
    for (const uint triangle : emitters[tree]) {
      flat.mesh_lights.push_back({triangle, object});
    }
  };
  append(0, NO_INDEX);
  for (uint i = 0; i < flat.objects.size(); i++) {
    if (flat.objects[i].tree != NO_INDEX) {
      append(flat.objects[i].tree, i);
    }
  }
}

void mark_twin_emitters(kernel::FlatScene &flat) {
  const kernel::SceneView view = view_of(flat);
  // For each object, a digest of where its lights are, whatever their order.
  std::vector<std::size_t> places(flat.objects.size());
  for (const kernel::KernelMeshLight light : flat.mesh_lights) {
    kernel::ShadingPoint point;
    point_on_triangle(&view, {light.triangle, light.object}, 0.25f, 0.25f, MID_SHUTTER, &point);
    const std::array place = {point.position.x, point.position.y, point.position.z};
    places[point.object] += std::hash<std::string_view>{}(util::view_bytes(place));
  }
  std::unordered_map<std::size_t, uint> first_there;
  for (uint object = 0; object < places.size(); object++) {
    if (places[object] == 0) {
      continue;
    }
    if (const auto [first, is_new] = first_there.emplace(places[object], object); !is_new) {
      flat.objects[object].flags |= kernel::OBJECT_TWIN_EMITTER;
      flat.objects[first->second].flags |= kernel::OBJECT_TWIN_EMITTER;
      flat.constants.features |= kernel::FEATURE_VISIBILITY;
    }
  }
}

std::map<uint, double> estimate_emission(const kernel::FlatScene &flat) {
  std::map<uint, std::vector<kernel::KernelMeshLight>> by_shader;
  for (const kernel::KernelMeshLight &light : flat.mesh_lights) {
    by_shader[shader_of(flat, light.triangle)].push_back(light);
  }
  const kernel::SceneView view = view_of(flat);
  std::map<uint, double> estimates;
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

std::vector<double> mesh_light_areas(const kernel::FlatScene &flat) {
  const kernel::SceneView view = view_of(flat);
  std::vector<double> areas(flat.mesh_lights.size());
  tbb::parallel_for(std::size_t{0}, areas.size(), [&](std::size_t i) {
    const kernel::KernelMeshLight light = flat.mesh_lights[i];
    kernel::ShadingPoint point;
    const float area =
        point_on_triangle(&view, {light.triangle, light.object}, 0, 0, MID_SHUTTER, &point);
    areas[i] = kernel::is_finite(area) && area > 1e-30f ? area : 0;
  });
  return areas;
}

uint mesh_light_shader(const kernel::FlatScene &flat, std::size_t index) {
  return shader_of(flat, flat.mesh_lights[index].triangle);
}

Emitter triangle_emitter(const Scene &scene, const kernel::SceneView &view,
                         kernel::KernelMeshLight light, double mean_emission, bool by_mean) {
  const kernel::Primitive primitive = {light.triangle, light.object};
  kernel::ShadingPoint point;
  const float area = point_on_triangle(&view, primitive, 1.0f / 3, 1.0f / 3, MID_SHUTTER, &point);
  Emitter emitter = {.center = point.position, .axis = point.geometric_normal, .angle = 0};
  for (const kernel::float2 corner : {kernel::float2{0, 0}, {1, 0}, {0, 1}}) {
    point_on_triangle(&view, primitive, corner.x, corner.y, MID_SHUTTER, &point);
    emitter.radius = std::max(emitter.radius, length(point.position - emitter.center));
    emitter.box.grow(point.position - emitter.center);
  }
  double emission = mean_emission;
  if (view.shaders[point.shader].emission_program != NO_INDEX && !by_mean) {
    // A few points tell a lit part of a texture from a dark one, but may miss a small spot.
    constexpr uint points = 4;
    for (uint i = 0; i < points; i++) {
      emission += brightness_on(view, light, i);
    }
    emission /= points + 1;
  }
  const EmissionSampling sides = scene.shaders[point.shader].emission_sampling;
  const bool one_sided = sides == EmissionSampling::Front || sides == EmissionSampling::Back;
  emitter.axis *= sides == EmissionSampling::Back ? -1.0f : 1.0f;
  emitter.flags = one_sided ? 0 : uint{kernel::LIGHT_NODE_TWO_SIDED};
  emitter.power = (one_sided ? PI : TWO_PI) * emission * area;
  return emitter;
}

} // namespace tandem::scene
