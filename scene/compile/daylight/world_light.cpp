#include "scene/compile/daylight/world_light.h"

#include "kernel/light/distant.h"
#include "kernel/sampling/sobol.h"
#include "scene/compile/daylight/sky_suns.h"
#include "scene/compile/lights/distribution.h"
#include "scene/compile/lights/light_brightness.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tandem::scene {
namespace {

using kernel::KernelLamp;
using kernel::uint;
using std::numbers::pi;

uint world_map_width(const EvaluatedScene &scene, const ShaderFacts &shader,
                     const kernel::FlatScene &flat) {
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

void paint_cells(WorldPicture &picture, const kernel::FlatScene &flat) {
  const uint width = picture.width;
  const kernel::SceneView view = view_of(flat);
  picture.radiance.resize(std::size_t{width} * picture.height());
  tbb::parallel_for(uint{0}, picture.height(), [&](uint row) {
    for (uint column = 0; column < width; column++) {
      const auto [u, v] = picture.middle_of_cell(column, row);
      const Vector3 direction =
          beside_suns(kernel::equirectangular_to_direction(u, v), picture.suns);
      picture.radiance[row * width + column] =
          static_cast<float>(brightness(view, point_in_world(&view, direction)));
    }
  });
  // No direction is left without a chance.
  const double least = 1e-3 *
                       std::accumulate(picture.radiance.begin(), picture.radiance.end(), 0.0) /
                       static_cast<double>(picture.radiance.size());
  for (uint row = 0; row < picture.height(); row++) {
    double sum = 0;
    for (float &radiance : std::span(picture.radiance).subspan(std::size_t{row} * width, width)) {
      sum += radiance += static_cast<float>(least);
    }
    picture.integral += sum * picture.cell_solid_angle(row);
  }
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

kernel::float2 WorldPicture::middle_of_cell(uint column, uint row) const {
  return {(static_cast<float>(column) + 0.5f) / static_cast<float>(width),
          (static_cast<float>(row) + 0.5f) / static_cast<float>(height())};
}

double WorldPicture::cell_solid_angle(uint row) const {
  return 2 * pi * pi * std::sin(pi * (row + 0.5) / height()) / (width * height());
}

double WorldPicture::irradiance() const {
  return std::accumulate(sun_integrals.begin(), sun_integrals.end(), integral) / 4;
}

uint patch_at(kernel::float2 place) {
  const auto step = [](float along, uint count) {
    return std::min(static_cast<uint>(kernel::saturate(along) * static_cast<float>(count)),
                    count - 1);
  };
  return step(place.y, patches_across / 2) * patches_across + step(place.x, patches_across);
}

WorldPicture picture_of_world(const EvaluatedScene &scene, const ShaderFacts &shader,
                              const kernel::FlatScene &flat) {
  WorldPicture picture = {.width = world_map_width(scene, shader, flat),
                          .suns = find_sky_suns(flat)};
  paint_cells(picture, flat);
  for (const KernelLamp &sun : picture.suns) {
    picture.sun_integrals.push_back(integral_over(sun, flat));
  }
  return picture;
}

WorldPlan usual_plan(const WorldPicture &picture, std::vector<KernelLamp> portals,
                     bool is_one_colour) {
  // However bright the sun, the sky is all that lights the shade, and most of a room.
  const double max_for_suns = portals.empty() ? 0.85 : 0.4;
  // A world of one colour has no bright parts for the map to find.
  WorldPlan plan = {.portals = std::move(portals), .portal_share = is_one_colour ? 0.95 : 0.6};
  for (const double integral : picture.sun_integrals) {
    plan.sun_shares.push_back(integral > 0 ? max_for_suns * integral / (4 * picture.irradiance())
                                           : 0);
  }
  return plan;
}

WorldPlan cycles_plan(const WorldPicture &picture, std::vector<KernelLamp> portals) {
  const double for_suns = portals.empty() ? 4.0 / 5 : 4.0 / 6;
  const std::size_t suns = picture.suns.size();
  return {.sun_shares =
              std::vector(suns, for_suns / static_cast<double>(std::max<std::size_t>(suns, 1))),
          .portals = std::move(portals),
          .portal_share = 0.5};
}

void append_world_lamp(const World &world, bool is_plain, kernel::FlatScene &flat) {
  const uint shadow = world.casts_shadow ? uint{kernel::LAMP_CASTS_SHADOW} : 0;
  flat.lamps.push_back(
      {.emission = {1, 1, 1},
       .type = kernel::LAMP_WORLD,
       .flags = kernel::LAMP_VISIBLE | shadow | (is_plain ? kernel::LAMP_PLAIN_WORLD : 0),
       .max_bounces = static_cast<uint>(std::max(world.max_bounces, 0)),
       .shader = world_shader,
       .object = NO_INDEX,
       .hidden_from = world.hidden_from});
}

void append_world_map(const WorldPicture &picture, std::span<const double> patch_factors,
                      kernel::FlatScene &flat) {
  const uint width = picture.width;
  const uint height = picture.height();
  kernel::KernelLights &lights = flat.constants.lights;
  lights.world_map = static_cast<uint>(flat.distributions.size());
  lights.world_map_width = width;
  lights.world_map_height = height;
  flat.distributions.resize(lights.world_map + (height + 1) + std::size_t{height} * (width + 1));
  kernel::KernelDistributionEntry *map = &flat.distributions[lights.world_map];
  std::vector<double> rows(height);
  tbb::parallel_for(uint{0}, height, [&](uint row) {
    std::vector<double> cells(width);
    for (uint column = 0; column < width; column++) {
      cells[column] = picture.radiance[row * width + column] *
                      patch_factors[patch_at(picture.middle_of_cell(column, row))];
    }
    rows[row] = picture.cell_solid_angle(row) *
                write_distribution(cells, map + height + 1 + std::size_t{row} * (width + 1));
  });
  write_distribution(rows, map);
}

void append_world_guides(const WorldPicture &picture, const WorldPlan &plan,
                         kernel::FlatScene &flat) {
  for (std::size_t i = 0; i < picture.suns.size(); i++) {
    flat.lamps.push_back(picture.suns[i]);
    flat.lamps.back().probability = static_cast<float>(plan.sun_shares[i]);
  }
  flat.lamps.insert(flat.lamps.end(), plan.portals.begin(), plan.portals.end());
  kernel::KernelLights &lights = flat.constants.lights;
  lights.world_guide_count = static_cast<uint>(picture.suns.size() + plan.portals.size());
  lights.portal_share = static_cast<float>(plan.portal_share);
}

} // namespace tandem::scene
