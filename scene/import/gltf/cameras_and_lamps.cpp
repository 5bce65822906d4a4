#include "scene/import/gltf/cameras_and_lamps.h"

#include "util/choice.h"

#include <fmt/format.h>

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

// Some programs put the name that the user gave on the node, and others on the camera.
std::string camera_name(const Json &node, const Json &camera) {
  return util::name_with_alias(node["name"].text(""), camera["name"].text(""));
}

// The light is full inside the inner cone and gone at the outer one, as the extension has it.
void read_spot_cone(const Json &spot, Light &light) {
  const float outer =
      std::clamp(spot["outerConeAngle"].number(straight_angle / 4), 0.0f, straight_angle / 2);
  const float inner = std::clamp(spot["innerConeAngle"].number(0), 0.0f, outer);
  light.spot_angle = 2 * outer;
  light.spot_fades_squared = true;
  light.spot_smooth = kernel::safe_divide(std::cos(inner) - std::cos(outer), 1 - std::cos(outer));
}

Light read_punctual_light(const Json &description) {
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
  return light;
}

// The light fades by 1 - (distance / range)^4, as the extension recommends. Zero is no range.
Index add_lamp_shader(Scene &scene, float range) {
  ShaderGraph &graph = scene.shaders.emplace_back(Shader{.name = "lamp"}).graph;
  const auto emission = graph.add("emission");
  graph.set(emission, "color", Vector3{1, 1, 1});
  graph.set(emission, "strength", 1.0f);
  graph.connect(emission, "emission", ShaderGraph::output, "surface");
  if (range > 0) {
    const auto add_math = [&](const char *type, NodeId from, const char *output, float operand) {
      const NodeId math = graph.add("math");
      graph.set(math, "math_type", std::string(type));
      graph.set(math, "use_clamp", true);
      graph.connect(from, output, math, "value1");
      graph.set(math, "value2", operand);
      return math;
    };
    const NodeId share = add_math("divide", graph.add("light_path"), "ray_length", range);
    const NodeId fade = add_math("multiply_add", add_math("power", share, "value", 4), "value", -1);
    graph.set(fade, "value3", 1.0f);
    graph.connect(fade, "value", emission, "strength");
  }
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
    named->name = camera_name(hierarchy.description(node), list.at(index));
    reading.document.spend(named->name.size(), 1, list.at(index));
    named->camera.transform = hang_on_node(reading, hierarchy, node, AttachedKind::Camera,
                                           cameras.size(), named->camera.transform);
    cameras.push_back(std::move(*named));
  }
}

void read_lamps(Reading &reading, Hierarchy &hierarchy) {
  constexpr const char *extension = "KHR_lights_punctual";
  Scene &scene = reading.scene;
  std::map<float, Index> shaders_by_range;
  for (std::size_t node = 0; node < hierarchy.size(); node++) {
    const Json holder = hierarchy.description(node).extension(extension);
    if (!holder || !hierarchy.is_in_scene(node) || !hierarchy.is_visible(node)) {
      continue;
    }
    const Json description = holder["light"].follow(reading.root().extension(extension)["lights"]);
    Light light = read_punctual_light(description);
    const float range = light.type == LightType::Sun ? 0 : description["range"].number(0);
    if (!shaders_by_range.contains(range)) {
      shaders_by_range[range] = add_lamp_shader(scene, range);
    }
    light.shader = shaders_by_range[range];
    light.transform =
        hang_on_node(reading, hierarchy, node, AttachedKind::Light, scene.lights.size(), {});
    scene.lights.push_back(std::move(light));
    scene.setup.lamp_units = LampUnits::Automatic;
  }
}

} // namespace tandem::scene::gltf
