// The sky texture.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/color.h"
#include "scene/shader/nodes/coordinates.h"
#include "scene/shader/nodes/lighting/analytic_sky.h"
#include "scene/shader/nodes/lighting/sky_table.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tandem::scene {

using namespace socket;

namespace {

using kernel::float3;

float setting(NodeCompiler &node, std::string_view input) {
  return std::get<float>(node.value(input));
}

// Denser air is as opaque, and its numbers could overflow.
double amount(NodeCompiler &node, std::string_view input) {
  return std::clamp(setting(node, input), 0.0f, 1e4f);
}

float elevation_of(float3 direction) {
  return std::atan2(direction.z, std::hypot(direction.x, direction.y));
}

void add_sun_disc(NodeCompiler &node, const SkySettings &settings, kernel::SvmSky &sky) {
  // Cycles' least size. Directions are too coarse for a much smaller disc.
  sky.sun_radius = std::clamp(setting(node, "sun_size"), 5e-4f, TWO_PI) / 2;
  const float solid_angle = 2 * TWO_PI * kernel::square(std::sin(sky.sun_radius / 2));
  const float scale = std::clamp(setting(node, "sun_intensity"), -1e12f, 1e12f) / solid_angle;
  const double top = settings.sun_elevation + sky.sun_radius;
  const auto disc_at = [&](double elevation) {
    return pack3(from_rec709(node.working_space(), sun_irradiance(settings, elevation)) * scale);
  };
  if (settings.multiple_scattering || top > 0) {
    sky.sun_top = disc_at(top);
    sky.sun_bottom = disc_at(top - 2.0 * sky.sun_radius);
  }
  constexpr double earth_radius = 6371;
  sky.horizon = static_cast<float>(-std::acos(earth_radius / (earth_radius + settings.altitude)));
}

kernel::SvmSky physical_sky(NodeCompiler &node) {
  const float elevation = setting(node, "sun_elevation");
  const float bearing = setting(node, "sun_rotation");
  const float3 sun = {std::sin(bearing) * std::cos(elevation),
                      std::cos(bearing) * std::cos(elevation), std::sin(elevation)};
  const SkySettings settings = {.multiple_scattering = node.text("sky_type") != "single_scattering",
                                .sun_elevation = elevation_of(sun),
                                .altitude = std::max(setting(node, "altitude"), 0.0f) / 1000.0,
                                .amounts = {amount(node, "air_density"),
                                            amount(node, "aerosol_density"),
                                            amount(node, "ozone_density")}};
  kernel::SvmSky sky = {.table = add_color_table(node, make_sky_table(settings), 3),
                        .sun_direction = pack3(sun),
                        .sun_elevation = elevation_of(sun)};
  if (node.flag("sun_disc")) {
    add_sun_disc(node, settings, sky);
  }
  return sky;
}

// The older models have no disc. Hosek and Wilkie's sun does not set.
kernel::SvmSky analytic_sky(NodeCompiler &node) {
  const bool is_preetham = node.text("sky_type") == "preetham";
  const float3 sun = normalize_or(std::get<float3>(node.value("sun_direction")), {0, 0, 1});
  const AnalyticSky sky = {
      .model = is_preetham ? AnalyticSky::Model::Preetham : AnalyticSky::Model::HosekWilkie,
      .sun_elevation = is_preetham ? elevation_of(sun) : std::max(elevation_of(sun), 0.0f),
      .turbidity = std::clamp(setting(node, "turbidity"), 1.0f, 10.0f),
      .ground_albedo = std::clamp(setting(node, "ground_albedo"), 0.0f, 1.0f)};
  return {.table = add_color_table(node, make_sky_table(sky), 3), .sun_direction = pack3(sun)};
}

void compile_sky(NodeCompiler &node) {
  kernel::SvmSky sky =
      node.text("sky_type").ends_with("scattering") ? physical_sky(node) : analytic_sky(node);
  sky.vector = texture_vector(node, emit_generated);
  sky.color = new_vector;
  node.set("color", node.emit(sky).color);
}

} // namespace

NodeType sky_texture_node() {
  const auto fixed = [](const char *name, float initial) {
    return unlinkable(number(name, initial));
  };
  return {.name = "sky_texture",
          .inputs = texture_inputs(
              {choice("sky_type",
                      {"multiple_scattering", "single_scattering", "preetham", "hosek_wilkie"}),
               boolean("sun_disc", true), fixed("sun_size", 0.009512f), fixed("sun_intensity", 1),
               fixed("sun_elevation", 0.2617994f), fixed("sun_rotation", 0), fixed("altitude", 100),
               fixed("air_density", 1), fixed("aerosol_density", 1), fixed("ozone_density", 1),
               vector("vector"), unlinkable(vector("sun_direction", {0, 0, 1})),
               fixed("turbidity", 2.2f), fixed("ground_albedo", 0.3f)}),
          .outputs = {color("color")},
          .compile = compile_sky,
          .differences =
              "Spectra come from formulas, so colours differ by about 1%, and by a few at "
              "dusk. `hosek_wilkie` is a fit to Cycles' renders, about 1% off on average, and more "
              "at dusk and at the horizon. Turbidity is kept from 1 to 10."};
}

} // namespace tandem::scene
