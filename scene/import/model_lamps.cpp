#include "scene/import/model_lamps.h"

#include "scene/model/placements.h"

#include <algorithm>

namespace tandem::scene {
namespace {

struct PointBox {
  void add(Vector3 point) {
    low = fmin(low, point);
    high = fmax(high, point);
  }

  Vector3 low = kernel::splat3(FAR_AWAY);
  Vector3 high = kernel::splat3(-FAR_AWAY);
};

Index add_white_emission(Scene &scene) {
  ShaderGraph &graph = scene.shaders.emplace_back(Shader{.name = "lamp"}).graph;
  const NodeId emission = graph.add("emission");
  graph.set(emission, "color", Vector3{1, 1, 1});
  graph.set(emission, "strength", 1.0f);
  graph.connect(emission, "emission", ShaderGraph::output, "surface");
  return static_cast<Index>(scene.shaders.size() - 1);
}

} // namespace

Extent extent_of(const Scene &scene) {
  std::vector<PointBox> boxes(scene.meshes.size());
  for (std::size_t i = 0; i < boxes.size(); i++) {
    for (const Vector3 &position : scene.meshes[i].positions) {
      boxes[i].add(position);
    }
  }
  PointBox whole;
  for (const Object &object : scene.objects) {
    const auto &[low, high] = boxes[object.mesh];
    for (std::size_t i = 0; i < count_placements(scene, object); i++) {
      const Matrix place = placement_of(scene, object, i);
      for (int corner = 0; corner < 8; corner++) {
        whole.add(
            place.apply({(corner & 1) != 0 ? low.x : high.x, (corner & 2) != 0 ? low.y : high.y,
                         (corner & 4) != 0 ? low.z : high.z}));
      }
    }
  }
  const float size = max_component(whole.high - whole.low);
  return size > 0 && size < FAR_AWAY ? Extent{(whole.low + whole.high) * 0.5f, size} : Extent{};
}

void make_spot(Light &lamp, float inner_angle, float outer_angle) {
  lamp.type = LightType::Spot;
  lamp.spot_angle = outer_angle > 0 ? std::min(outer_angle, PI) : PI;
  lamp.spot_smooth = inner_angle > 0 ? std::max(1 - inner_angle / lamp.spot_angle, 0.0f) : 1;
}

bool add_model_lamp(Light lamp, Attachment attachment, Scene &scene, util::Log &log) {
  if (!all_finite(lamp.strength) || !(max_component(lamp.strength) > 0)) {
    log.info_once(lamp.place, "lights that give no light are left out");
    return false;
  }
  lamp.strength = non_negative(lamp.strength);
  lamp.shader = scene.lights.empty() ? add_white_emission(scene) : scene.lights[0].shader;
  attachment.kind = AttachedKind::Light;
  attachment.index = static_cast<Index>(scene.lights.size());
  scene.rig.attachments.push_back(attachment);
  scene.lights.push_back(std::move(lamp));
  return true;
}

void give_lamps_watts(Scene &scene, const Extent &extent, const Dimming &dimming) {
  double brightness = 0;
  for (std::size_t i = 0; i < scene.lights.size(); i++) {
    Light &lamp = scene.lights[i];
    const bool is_sun = lamp.type == LightType::Sun;
    const double metres =
        std::max(length(lamp.transform.column(3) - extent.middle), extent.size / 4);
    const double divisor = dimming && !is_sun ? std::max(1.0, dimming(i, metres)) : 1;
    brightness += max_component(lamp.strength) / divisor;
    lamp.strength =
        lamp.strength * static_cast<float>(is_sun ? PI : 4 * PI * PI * metres * metres / divisor);
  }
  // Exporters scale such lamps as they like, so together they are kept to a usable exposure.
  const double gain = brightness > 0 ? std::clamp(brightness, 0.5, 1.5) / brightness : 1;
  for (Light &lamp : scene.lights) {
    lamp.strength = lamp.strength * static_cast<float>(gain);
  }
}

} // namespace tandem::scene
