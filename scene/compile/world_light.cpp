#include "scene/compile/world_light.h"

#include "kernel/light/distant.h"
#include "kernel/sampling/sobol.h"
#include "scene/compile/distribution.h"
#include "scene/compile/light_brightness.h"
#include "scene/compile/sky_suns.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tandem::scene {
namespace {

using kernel::KernelLamp;
using kernel::uint;
using std::numbers::pi;

uint world_map_width(const Scene &scene, const ShaderFacts &shader, const kernel::FlatScene &flat) {
  constexpr uint widest = 4096;
  if (flat.shaders[world_shader].emission_program == NO_INDEX) {
    return 32;
  }
  uint width = shader.textures.empty() ? 512 : 256;
  for (const uint texture : shader.textures) {
    width = std::max(width, std::min(flat.textures[texture].width, widest / 2));
  }
  return scene.world.map_width > 0 ? std::clamp<uint>(scene.world.map_width, 4, widest) : width;
}

// A sun has its own samples, so the map must see the sky next to it.
Vector3 beside_suns(Vector3 direction, const std::vector<KernelLamp> &suns) {
  for (const KernelLamp &sun : suns) {
    if (sun_intersect(&sun, direction).pdf > 0) {
      direction = sample_cone(-unpack3(sun.direction), sun.cone, 0.5f, 1);
    }
  }
  return direction;
}

// Appends the world's importance map, and returns its integral over the sphere.
double append_world_map(uint width, const std::vector<KernelLamp> &suns, kernel::FlatScene &flat) {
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
          static_cast<float>(brightness(view, point_in_world(&view, beside_suns(direction, suns))));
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
  return write_distribution(rows, map);
}

double integral_over(const KernelLamp &sun, const kernel::FlatScene &flat) {
  constexpr uint points = 64;
  const kernel::SceneView view = view_of(flat);
  double sum = 0;
  for (uint i = 0; i < points; i++) {
    const Vector3 random = sampler_draw(kernel::sampler_for(0, i, 0), 0);
    const kernel::LightConnection sample = sun_sample(&sun, random.x, random.y);
    sum += brightness(view, point_in_world(&view, sample.direction)) / sample.pdf;
  }
  return sum / points;
}

} // namespace

void append_world_lamp(const World &world, kernel::FlatScene &flat) {
  const uint shadow = world.casts_shadow ? uint{kernel::LAMP_CASTS_SHADOW} : 0;
  flat.lamps.push_back({.emission = {1, 1, 1},
                        .type = kernel::LAMP_WORLD,
                        .flags = kernel::LAMP_VISIBLE | shadow,
                        .max_bounces = static_cast<uint>(std::max(world.max_bounces, 0)),
                        .shader = world_shader,
                        .object = NO_INDEX,
                        .hidden_from = world.hidden_from});
  flat.constants.features |= kernel::FEATURE_WORLD_LIGHT;
}

double append_world_sampling(const Scene &scene, const ShaderFacts &shader,
                             const std::vector<KernelLamp> &portals, kernel::FlatScene &flat) {
  const std::vector<KernelLamp> suns = find_sky_suns(flat);
  double total = append_world_map(world_map_width(scene, shader, flat), suns, flat);
  std::vector<double> integrals;
  for (const KernelLamp &sun : suns) {
    integrals.push_back(integral_over(sun, flat));
    total += integrals.back();
  }
  if (!(total > 0)) {
    return 0;
  }
  // However bright the sun, the sky is all that lights the shade, and most of a room.
  const double most_for_suns = portals.empty() ? 0.85 : 0.4;
  for (std::size_t i = 0; i < suns.size(); i++) {
    flat.lamps.push_back(suns[i]);
    flat.lamps.back().probability = static_cast<float>(most_for_suns * integrals[i] / total);
  }
  flat.lamps.insert(flat.lamps.end(), portals.begin(), portals.end());
  kernel::KernelLights &lights = flat.constants.lights;
  lights.world_guide_count = static_cast<uint>(suns.size() + portals.size());
  // A world of one colour has no bright parts for the map to find.
  const bool plain = flat.shaders[world_shader].emission_program == NO_INDEX;
  lights.portal_share = plain ? 0.95f : 0.6f;
  flat.constants.features |= lights.world_guide_count > 0 ? kernel::FEATURE_PORTALS : 0;
  flat.constants.features |= portals.empty() ? 0 : kernel::FEATURE_LAMPS;
  return total / 4;
}

} // namespace tandem::scene
