#include "scene/compile/lights/lamps.h"

#include "scene/compile/bvh/bounds.h"
#include "scene/compile/geometry/attributes.h"
#include "scene/compile/geometry/geometry.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

using kernel::KernelLamp;
using kernel::uint;
using std::numbers::pi;

struct Shape {
  double area;     // By which a lamp that is not normalised is brighter. Zero: it gives no light.
  double emission; // KernelLamp::emission for a strength of one.
  bool has_size;
};

Shape shape_point(const Light &light, KernelLamp &lamp) {
  // A smaller radius cannot be told from none, and its square may underflow.
  lamp.radius = light.radius > 1e-9f ? light.radius : 0.0f;
  lamp.flags |= light.is_sphere ? kernel::LAMP_SPHERE : 0;
  lamp.flags |= light.spot_fades_squared ? kernel::LAMP_FADES_SQUARED : 0;
  lamp.cone = std::cos(0.5f * std::clamp(light.spot_angle, 0.0f, 2 * PI));
  lamp.cone_scale = 1.0f / std::max((1.0f - lamp.cone) * light.spot_smooth, 1e-12f);
  const double area = lamp.radius > 0 ? 4 * pi * lamp.radius * lamp.radius : 4;
  return {area, 1 / (pi * area), lamp.radius > 0};
}

Shape shape_area(const Light &light, KernelLamp &lamp) {
  const Vector3 side_u = light.transform.column(0) * light.width;
  const Vector3 side_v = light.transform.column(1) * light.height;
  const Vector3 normal =
      normalize_or(cross(normalize_or(side_u, {}), normalize_or(side_v, {})), {});
  const Vector3 axis_u = normalize_or(side_u, {});
  const Vector3 axis_v = cross(normal, axis_u);
  lamp.direction = pack3(dot(normal, unpack3(lamp.direction)) < 0 ? -normal : normal);
  lamp.axis_u = pack3(axis_u);
  lamp.axis_v = pack3(axis_v);
  lamp.half_u = 0.5f * length(side_u);
  // A sheared lamp becomes the rectangle of the same area.
  lamp.half_v = 0.5f * std::abs(dot(side_v, axis_v));
  lamp.flags |= light.is_ellipse ? kernel::LAMP_ELLIPSE : 0;

  constexpr double narrowest = 1e-3;
  const double half_spread = 0.5 * std::max<double>(light.spread, narrowest);
  if (half_spread < pi / 2 - 1e-6) {
    lamp.flags |= kernel::LAMP_SPREAD;
    lamp.cone = static_cast<float>(std::tan(half_spread));
    lamp.cone_scale = static_cast<float>(1 / (std::tan(half_spread) - half_spread));
  }
  const double area = (light.is_ellipse ? pi : 4.0) * lamp.half_u * lamp.half_v;
  return {area, area > 0 ? 1 / (pi * area) : 0, true};
}

Shape shape_sun(const Light &light, KernelLamp &lamp) {
  // Directions are too coarse to tell whether they are inside a smaller disc.
  constexpr double min_radius = 1e-5;
  const double radius = 0.5 * std::min<double>(light.sun_angle, pi);
  if (radius < min_radius) {
    return {1, 1, false};
  }
  lamp.cone = static_cast<float>(1 - std::cos(radius));
  const double area = pi * std::sin(radius) * std::sin(radius);
  return {area, 1 / area, true};
}

Shape shape(const Light &light, KernelLamp &lamp) {
  switch (light.type) {
  case LightType::Area:
    lamp.type = kernel::LAMP_AREA;
    return shape_area(light, lamp);
  case LightType::Sun:
    lamp.type = kernel::LAMP_SUN;
    return shape_sun(light, lamp);
  default:
    lamp.type = light.type == LightType::Spot ? kernel::LAMP_SPOT : kernel::LAMP_POINT;
    return shape_point(light, lamp);
  }
}

KernelLamp placed_lamp(const Light &light) {
  return {.position = pack3(light.transform.column(3)),
          .direction = pack3(normalize_or(-light.transform.column(2), {0, 0, -1}))};
}

// Returns the lamp's power, or nothing if it gives no light.
std::optional<double> append_lamp(const Light &light, uint object, const ShaderFacts &facts,
                                  kernel::FlatScene &flat, util::Log &log) {
  const kernel::KernelShader &shader = flat.shaders[light.shader];
  const bool shaded = shader.emission_program != NO_INDEX;
  if (!shaded && is_zero(unpack3(shader.constant_emission))) {
    log.warn_once(light.place, "a light gives no light, because its shader has no emission");
    return std::nullopt;
  }
  KernelLamp lamp = placed_lamp(light);
  const Shape emitter = shape(light, lamp);
  if (!(emitter.area > 0)) {
    log.warn_once(light.place, "an area light gives no light, because its size is zero");
    return std::nullopt;
  }
  const Vector3 strength = light.strength * static_cast<float>(light.normalize ? 1 : emitter.area) *
                           (shaded ? kernel::splat3(1) : unpack3(shader.constant_emission));
  if (is_zero(strength)) {
    return std::nullopt;
  }
  lamp.emission = pack3(strength * static_cast<float>(emitter.emission));
  const bool visible = light.visible_to_bounces && emitter.has_size;
  lamp.flags |=
      (visible ? kernel::LAMP_VISIBLE : 0) | (light.casts_shadow ? kernel::LAMP_CASTS_SHADOW : 0);
  lamp.max_bounces = static_cast<uint>(std::max(light.max_bounces, 0));
  lamp.hidden_from = light.hidden_from;
  lamp.shader = shaded ? light.shader : NO_INDEX;
  lamp.object = object;
  lamp.first_binding = bind_constant_attributes(light.attributes, nullptr, facts.attributes, flat);
  flat.lamps.push_back(lamp);
  return average(fabs(strength));
}

struct PlacedLamp {
  Bounds bounds;
  uint lamp;
};

void append_lamp_tree(std::span<PlacedLamp> lamps, std::vector<kernel::KernelLampNode> &nodes) {
  Bounds bounds;
  Bounds centers;
  for (const PlacedLamp &placed : lamps) {
    bounds.grow(placed.bounds);
    centers.grow(placed.bounds.center());
  }
  const std::size_t index = nodes.size();
  nodes.push_back(
      {pack3(bounds.low), lamps.size() == 1 ? lamps[0].lamp : NO_INDEX, pack3(bounds.high)});
  if (lamps.size() > 1) {
    const Vector3 extent = centers.high - centers.low;
    const unsigned axis = extent.x == max_component(extent)   ? 0
                          : extent.y == max_component(extent) ? 1
                                                              : 2;
    std::stable_sort(lamps.begin(), lamps.end(), [&](const PlacedLamp &a, const PlacedLamp &b) {
      return component(a.bounds.center(), axis) < component(b.bounds.center(), axis);
    });
    append_lamp_tree(lamps.first(lamps.size() / 2), nodes);
    append_lamp_tree(lamps.subspan(lamps.size() / 2), nodes);
  }
  nodes[index].after_subtree = static_cast<uint>(nodes.size());
}

void build_lamp_tree(kernel::FlatScene &flat) {
  std::vector<PlacedLamp> placed;
  for (uint i = flat.constants.lights.sun_count; i < flat.lamps.size(); i++) {
    const KernelLamp &lamp = flat.lamps[i];
    const Vector3 reach = fabs(unpack3(lamp.axis_u)) * lamp.half_u +
                          fabs(unpack3(lamp.axis_v)) * lamp.half_v + lamp.radius;
    const Bounds bounds = {unpack3(lamp.position) - reach, unpack3(lamp.position) + reach};
    if ((lamp.flags & kernel::LAMP_VISIBLE) != 0) {
      placed.push_back({bounds.padded(), i});
    }
  }
  if (!placed.empty()) {
    append_lamp_tree(placed, flat.lamp_nodes);
  }
  flat.constants.lights.lamp_node_count = static_cast<uint>(flat.lamp_nodes.size());
}

} // namespace

std::vector<double> compile_lamps(const EvaluatedScene &scene,
                                  const std::vector<ShaderFacts> &shaders, kernel::FlatScene &flat,
                                  util::Log &log) {
  const auto first_object = static_cast<uint>(flat.objects.size());
  flat.constants.lights.first_object = first_object;
  for (std::size_t i = 0; i < scene.lights.size(); i++) {
    flat.objects.push_back(make_shaded_object(scene.lights[i], scene.objects.size() + i));
  }
  std::vector<double> powers;
  for (const bool suns : {true, false}) {
    flat.constants.lights.sun_count = static_cast<uint>(flat.lamps.size());
    for (uint i = 0; i < scene.lights.size(); i++) {
      const Light &light = scene.lights[i];
      if ((light.type == LightType::Sun) != suns || light.is_portal) {
        continue;
      }
      if (const auto power =
              append_lamp(light, first_object + i, shaders[light.shader], flat, log)) {
        powers.push_back(*power);
        flat.lamps.back().hidden_from |=
            scene.has_shadow_catcher && !light.catches_shadows ? kernel::RAY_BARE : 0;
      }
    }
  }
  build_lamp_tree(flat);
  return powers;
}

std::vector<KernelLamp> compile_portals(const EvaluatedScene &scene, util::Log &log) {
  std::vector<KernelLamp> portals;
  for (const Light &light : scene.lights) {
    if (!light.is_portal) {
      continue;
    }
    KernelLamp portal = placed_lamp(light);
    if (light.type == LightType::Area && shape(light, portal).area > 0) {
      portal.flags &= ~uint{kernel::LAMP_SPREAD};
      portals.push_back(portal);
    } else {
      log.warn_once(light.place,
                    "a portal is ignored, because it is not an area light with a size");
    }
  }
  return portals;
}

} // namespace tandem::scene
