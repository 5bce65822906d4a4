// The <light> element of Cycles XML.
#include "scene/import/cycles_elements.h"

namespace tandem::scene {

void read_light(XmlElement &element, const Matrix &transform, Index shader, Scene &scene) {
  Light light = {.place = element.place(), .transform = transform, .shader = shader};
  constexpr std::size_t background = 4;
  const std::size_t type =
      element.read_choice("light_type", {"point", "spot", "area", "distant", "background"})
          .value_or(0);
  float size_u = 1;
  float size_v = 1;
  bool enabled = true;
  int map_width = 0;
  element.read("strength", light.strength);
  element.read("size", light.radius, 0);
  element.read("sizeu", size_u, 0);
  element.read("sizev", size_v, 0);
  element.read("angle", light.sun_angle, 0);
  element.read("ellipse", light.is_ellipse);
  element.read("spread", light.spread, 0);
  element.read("is_sphere", light.is_sphere);
  element.read("spot_angle", light.spot_angle, 0);
  element.read("spot_smooth", light.spot_smooth, 0);
  element.read("cast_shadow", light.casts_shadow);
  element.read("use_mis", light.visible_to_bounces);
  element.read("max_bounces", light.max_bounces, 0);
  element.read("normalize", light.normalize);
  element.read("map_resolution", map_width, 0);
  element.read("is_enabled", enabled);
  element.read("is_portal", light.is_portal);
  element.report_unsupported({{"use_caustics", "false"}});
  element.accept({"name", "average_radiance"});
  element.finish_leaf();

  if (!enabled) {
    return;
  }
  if (type == background) {
    scene.world.importance_sampled = light.visible_to_bounces;
    scene.world.map_width = map_width;
    scene.world.casts_shadow = light.casts_shadow;
    scene.world.max_bounces = light.max_bounces;
    return;
  }
  light.type = static_cast<LightType>(type);
  if (light.type == LightType::Area) {
    light.width = light.radius * size_u;
    light.height = light.radius * size_v;
  }
  scene.lights.push_back(light);
}

} // namespace tandem::scene
