#include "scene/compile/lights.h"

#include "kernel/math/projection.h"
#include "kernel/sampling/distribution.h"
#include "kernel/sampling/sobol.h"
#include "kernel/sampling/warp.h"
#include "scene/compile/distribution.h"
#include "scene/compile/lamps.h"
#include "scene/compile/svm_runner.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace tandem::scene {
namespace {

using kernel::uint;
constexpr double pi = std::numbers::pi;

double brightness(const kernel::SceneView &view, const kernel::ShadingPoint &point) {
  const float value = average(fabs(emission_at(view, point)));
  return kernel::is_finite(value) ? value : 0.0;
}

double sum_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

uint shader_of(const kernel::FlatScene &flat, uint triangle) {
  return flat.parts[flat.triangles[triangle].part].shader;
}

void find_mesh_lights(const Scene &scene, kernel::FlatScene &flat) {
  std::vector<bool> emits;
  for (std::size_t i = 0; i < flat.shaders.size(); i++) {
    const kernel::KernelShader &shader = flat.shaders[i];
    emits.push_back(
        scene.shaders[i].emission_sampling != EmissionSampling::None &&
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

// The mean emission of each shader on mesh lights, from running it at points spread over them.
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
      const Vector3 random = sampler_draw(kernel::sampler_for(0, i, 0), 0);
      const auto pick =
          static_cast<std::size_t>(double{random.z} * static_cast<double>(lights.size()));
      const kernel::float2 place = kernel::sample_triangle(random.x, random.y);
      kernel::ShadingPoint point;
      point_on_triangle(&view, {lights[pick].triangle, lights[pick].object}, place.x, place.y,
                        &point);
      point_face(&point, point.geometric_normal * (i % 2 == 0 ? 1.0f : -1.0f));
      sum += brightness(view, point);
    }
    // The points may all have missed a small bright spot.
    estimates[shader] = std::max(sum / count, varies ? 1e-3 : 0.0);
  }
  return estimates;
}

// Emission is two-sided.
double power_per_area(double radiance) {
  return 2 * pi * radiance;
}

uint world_map_width(const Scene &scene, const ShaderFacts &shader, const kernel::FlatScene &flat) {
  constexpr uint widest = 4096;
  uint width = shader.textures.empty() ? 512 : 256;
  for (const uint texture : shader.textures) {
    width = std::max(width, std::min(flat.textures[texture].width, widest / 2));
  }
  return scene.world.map_width > 0 ? std::clamp<uint>(scene.world.map_width, 4, widest) : width;
}

// Appends the world's importance map, and returns the irradiance that the world gives on average.
double append_world_map(uint width, kernel::FlatScene &flat) {
  const uint height = width / 2;
  // Running the shader at the corners of the cells catches all that filtering spreads into them.
  std::vector<float> corners(std::size_t{width} * (height + 1));
  const kernel::SceneView view = view_of(flat);
  // Exactly on a corner, rounding would pick the texel of an unfiltered image, and skip some.
  constexpr double nudge = 1.0 / 64;
  const auto fraction = [](double part, uint whole) {
    return static_cast<float>((part + nudge) / whole);
  };
  tbb::parallel_for(uint{0}, height + 1, [&](uint row) {
    for (uint column = 0; column < width; column++) {
      const Vector3 direction =
          kernel::equirectangular_to_direction(fraction(column, width), fraction(row, height));
      corners[row * width + column] =
          static_cast<float>(brightness(view, point_in_world(&view, direction)));
    }
  });
  // No direction is left without a chance.
  const double least = 1e-3 * std::accumulate(corners.begin(), corners.end(), 0.0) /
                       static_cast<double>(corners.size());

  kernel::KernelLights &lights = flat.constants.lights;
  lights.world_map = static_cast<uint>(flat.distributions.size());
  lights.world_map_width = width;
  lights.world_map_height = height;
  flat.distributions.resize(lights.world_map + (height + 1) + std::size_t{height} * (width + 1));
  kernel::KernelDistributionEntry *map = &flat.distributions[lights.world_map];
  std::vector<double> rows(height);
  tbb::parallel_for(uint{0}, height, [&](uint row) {
    const double solid_angle = 2 * pi * pi * std::sin(pi * (row + 0.5) / height) / (width * height);
    const float *below = &corners[std::size_t{row} * width];
    const float *above = below + width;
    std::vector<double> cells(width);
    for (uint left = 0; left < width; left++) {
      const uint right = (left + 1) % width;
      const double sum = double{below[left]} + below[right] + above[left] + above[right];
      cells[left] = (sum / 4 + least) * solid_angle;
    }
    rows[row] = write_distribution(cells, map + height + 1 + std::size_t{row} * (width + 1));
  });
  return write_distribution(rows, map) / 4;
}

kernel::KernelLamp world_lamp() {
  return {.emission = {1, 1, 1},
          .type = kernel::LAMP_WORLD,
          .flags = kernel::LAMP_VISIBLE | kernel::LAMP_CASTS_SHADOW,
          .max_bounces = MAX_BOUNCE_LIMIT + 1,
          .shader = world_shader,
          .object = NO_INDEX};
}

bool is_distant(const kernel::FlatScene &flat, std::size_t light) {
  return light < flat.lamps.size() && (flat.lamps[light].type == kernel::LAMP_SUN ||
                                       flat.lamps[light].type == kernel::LAMP_WORLD);
}

// Power cannot be compared with irradiance without knowing where the receiver is, so near and
// distant lights get half of the samples each. Returns what the near lights' weights were scaled
// by.
double balance_groups(const kernel::FlatScene &flat, std::vector<double> &weights) {
  double near = 0;
  double distant = 0;
  for (std::size_t i = 0; i < weights.size(); i++) {
    (is_distant(flat, i) ? distant : near) += weights[i];
  }
  for (std::size_t i = 0; i < weights.size(); i++) {
    weights[i] = weights[i] > 0 ? weights[i] / (is_distant(flat, i) ? distant : near) : 0;
  }
  return near > 0 ? 1 / near : 0;
}

// A lamp that bounce rays cannot find must keep a chance that 24 random bits can resolve, however
// much brighter the others are.
void lift_faint_lamps(std::span<double> lamps) {
  for (double &weight : lamps) {
    weight = weight > 0 ? std::max(weight, 0.05 / static_cast<double>(lamps.size())) : 0;
  }
}

} // namespace

void compile_lights(const Scene &scene, const std::vector<ShaderFacts> &shaders,
                    kernel::FlatScene &flat, util::Log &log) {
  kernel::KernelLights &lights = flat.constants.lights;
  lights.world_shader = world_shader;
  std::vector<double> weights = compile_lamps(scene, flat, log);
  // A world of one colour is best left to the BSDF.
  const bool samples_world =
      scene.world.importance_sampled && flat.shaders[world_shader].emission_program != NO_INDEX;
  if (samples_world) {
    flat.lamps.push_back(world_lamp());
    flat.lamps.back().hidden_from = scene.world.hidden_from;
  }
  find_mesh_lights(scene, flat);
  lights.lamp_count = static_cast<uint>(flat.lamps.size());
  lights.count = lights.lamp_count + static_cast<uint>(flat.mesh_lights.size());
  flat.distributions.resize(lights.count + 1);
  if (samples_world) {
    weights.push_back(append_world_map(world_map_width(scene, shaders[world_shader], flat), flat));
    flat.constants.features |= kernel::FEATURE_WORLD_LIGHT;
  }

  const std::map<uint, double> emission = estimate_emission(flat);
  const kernel::SceneView view = view_of(flat);
  for (const kernel::KernelMeshLight &light : flat.mesh_lights) {
    kernel::ShadingPoint point;
    const float area = point_on_triangle(&view, {light.triangle, light.object}, 0, 0, &point);
    weights.push_back(kernel::is_finite(area) ? area * power_per_area(emission.at(point.shader))
                                              : 0);
    flat.constants.features |= kernel::FEATURE_MESH_LIGHTS;
    if (flat.shaders[point.shader].emission_program != NO_INDEX) {
      flat.constants.features |= kernel::FEATURE_SHADED_LIGHTS;
    }
  }

  const double near_scale = balance_groups(flat, weights);
  lift_faint_lamps(std::span(weights).first(lights.lamp_count));
  const double total = sum_of(weights);
  if (!(total > 0)) {
    lights.count = 0;
    return;
  }
  write_distribution(weights, flat.distributions.data());
  for (uint i = 0; i < lights.lamp_count; i++) {
    flat.lamps[i].probability = distribution_probability(&view, 0, i);
  }
  lights.world_probability = samples_world ? flat.lamps.back().probability : 0.0f;
  for (const auto &[shader, radiance] : emission) {
    flat.shaders[shader].light_density =
        static_cast<float>(power_per_area(radiance) * near_scale / total);
  }
}

} // namespace tandem::scene
