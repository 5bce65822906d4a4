#include "scene/import/gltf/cameras_and_lamps.h"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

namespace tandem::scene::gltf {
namespace {

constexpr float lumens_a_watt = 683;
constexpr float straight_angle = std::numbers::pi_v<float>;

// Returns the transform at rest.
Matrix hang_on_node(Reading &reading, Hierarchy &hierarchy, std::size_t node, AttachedKind kind,
                    std::size_t index, const Matrix &offset) {
  if (hierarchy.moves(node)) {
    reading.scene.rig.attachments.push_back(
        {kind, static_cast<Index>(index), hierarchy.bone_at(node), offset});
  }
  return rigid_part(hierarchy.world(node)) * offset;
}

// Its transform is that within the node. Nothing if it could show no picture.
std::optional<NamedCamera> read_gltf_camera(const Json &description) {
  const std::string_view type = description["type"].text();
  if (type != "perspective" && type != "orthographic") {
    description["type"].fail(fmt::format("'{}' is not a type of camera", excerpt(type)));
  }
  const Json lens = description[type];
  NamedCamera named = {.camera = {.place = description.place()}};
  Camera &camera = named.camera;
  camera.near_clip = std::max(lens["znear"].number(0), 0.0f);
  camera.far_clip = std::min(lens["zfar"].number(FAR_AWAY), FAR_AWAY);
  float half_height = 1;
  if (type == "perspective") {
    camera.field_of_view = lens["yfov"].number();
    named.aspect = std::max(lens["aspectRatio"].number(0), 0.0f);
  } else {
    camera.type = CameraType::Orthographic;
    half_height = std::abs(lens["ymag"].number());
    named.aspect = kernel::safe_divide(std::abs(lens["xmag"].number()), half_height);
  }
  // glTF's looks along -Z.
  camera.transform = Matrix::scale({half_height, half_height, -1});
  const bool is_usable = camera.field_of_view > 0 && camera.field_of_view < straight_angle &&
                         std::isnormal(half_height) && kernel::is_finite(named.aspect) &&
                         camera.near_clip < camera.far_clip;
  return is_usable ? std::optional(named) : std::nullopt;
}

// The light is full inside the inner cone and gone at the outer one, as the extension has it.
void read_spot_cone(const Json &spot, Light &light) {
  const float outer =
      std::clamp(spot["outerConeAngle"].number(straight_angle / 4), 0.0f, straight_angle / 2);
  const float inner = std::clamp(spot["innerConeAngle"].number(0), 0.0f, outer);
  light.spot_angle = 2 * outer;
  light.spot_smooth = kernel::safe_divide(std::cos(inner) - std::cos(outer), 1 - std::cos(outer));
}

Light read_punctual_light(const Reading &reading, const Json &description) {
  const std::string_view type = description["type"].text();
  Light light = {.place = description.place()};
  if (type == "directional") {
    light.type = LightType::Sun;
  } else if (type == "spot") {
    light.type = LightType::Spot;
    read_spot_cone(description["spot"], light);
  } else if (type != "point") {
    description["type"].fail(fmt::format("'{}' is not a type of light", excerpt(type)));
  }
  // A sun has lux. The others have candelas, and their power is as if they shone all round.
  const float solid_angle = light.type == LightType::Sun ? 1 : 4 * straight_angle;
  const auto [red, green, blue] = description["color"].numbers<3>({1, 1, 1});
  light.strength =
      non_negative(Vector3{red, green, blue}) *
      (std::max(description["intensity"].number(1), 0.0f) / lumens_a_watt * solid_angle);
  if (description["range"]) {
    reading.log.info_once(light.place, "lights reach beyond their 'range', as real ones do");
  }
  return light;
}

Index add_lamp_shader(Scene &scene) {
  ShaderGraph &graph = scene.shaders.emplace_back(Shader{.name = "lamp"}).graph;
  const auto emission = graph.add("emission");
  graph.set(emission, "color", Vector3{1, 1, 1});
  graph.set(emission, "strength", 1.0f);
  graph.connect(emission, "emission", ShaderGraph::output, "surface");
  return static_cast<Index>(scene.shaders.size() - 1);
}

} // namespace

void read_cameras(Reading &reading, Hierarchy &hierarchy) {
  const Json list = reading.root()["cameras"];
  std::multimap<std::size_t, std::size_t> nodes_by_camera;
  for (std::size_t node = 0; node < hierarchy.size(); node++) {
    if (const Json camera = hierarchy.description(node)["camera"];
        camera && hierarchy.is_in_scene(node)) {
      nodes_by_camera.emplace(camera.index_into(list), node);
    }
  }
  std::vector<NamedCamera> &cameras = reading.scene.cameras;
  for (const auto &[index, node] : nodes_by_camera) {
    std::optional<NamedCamera> named = read_gltf_camera(list.at(index));
    if (!named) {
      reading.warn(fmt::format("cameras[{}] is left out: its size, field of view or clipping "
                               "gives no picture",
                               index));
      continue;
    }
    const Json node_name = hierarchy.description(node)["name"];
    const Json name = node_name && !node_name.text().empty() ? node_name : list.at(index)["name"];
    named->name = name ? excerpt(name.text()) : "";
    named->camera.transform = hang_on_node(reading, hierarchy, node, AttachedKind::Camera,
                                           cameras.size(), named->camera.transform);
    cameras.push_back(std::move(*named));
  }
}

void read_lamps(Reading &reading, Hierarchy &hierarchy) {
  constexpr const char *extension = "KHR_lights_punctual";
  Scene &scene = reading.scene;
  for (std::size_t node = 0; node < hierarchy.size(); node++) {
    const Json holder = hierarchy.description(node).extension(extension);
    if (!holder || !hierarchy.is_in_scene(node) || !hierarchy.is_visible(node)) {
      continue;
    }
    Light light = read_punctual_light(
        reading, holder["light"].follow(reading.root().extension(extension)["lights"]));
    light.shader = scene.lights.empty() ? add_lamp_shader(scene) : scene.lights[0].shader;
    light.transform =
        hang_on_node(reading, hierarchy, node, AttachedKind::Light, scene.lights.size(), {});
    scene.lights.push_back(std::move(light));
    scene.setup.lamp_units = LampUnits::Automatic;
  }
}

} // namespace tandem::scene::gltf
