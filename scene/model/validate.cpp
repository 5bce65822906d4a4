#include "scene/model/validate.h"

#include "kernel/layout/geometry.h"
#include "scene/model/pose.h"
#include "scene/model/require.h"
#include "scene/model/validate_mesh.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace tandem::scene {
namespace {

bool is_finite_value(const SocketValue &value) {
  const auto *number = std::get_if<float>(&value);
  const auto *vector = std::get_if<Vector3>(&value);
  const auto *list = std::get_if<std::vector<float>>(&value);
  return (number == nullptr || kernel::is_finite(*number)) &&
         (vector == nullptr || all_finite(*vector)) && (list == nullptr || are_finite(*list));
}

// ShaderGraph itself keeps types, choices and links right.
void validate_shader(const Shader &shader) {
  for (const Node &node : shader.graph.nodes()) {
    for (std::size_t i = 0; i < node.values.size(); i++) {
      if (!is_finite_value(node.values[i])) {
        throw util::InputError(
            node.place, fmt::format("'{}' of {} in the shader '{}' is not finite",
                                    node.type->inputs[i].name, node.type->name, shader.name));
      }
    }
  }
}

void validate_links(const Links &links, const util::Place &place) {
  const auto is_set = [](std::uint32_t set) { return set < LINK_SETS; };
  if (!is_set(links.receiver_set) || !is_set(links.blocker_set) ||
      !std::ranges::all_of(links.unlit_sets, is_set) ||
      !std::ranges::all_of(links.unblocking_sets, is_set)) {
    throw util::InputError(
        place, fmt::format("a set of light or shadow linking is not 0 to {}", LINK_SETS - 1));
  }
}

void validate_membership(const Scene &scene, std::uint32_t group, const util::Place &place) {
  if (group != 0 && find_group(scene.groups, group) == nullptr) {
    throw util::InputError(place, fmt::format("no group has the id {}", group));
  }
}

void validate_object(const Scene &scene, std::size_t index) {
  const Object &object = scene.objects[index];
  if (object.mesh >= scene.meshes.size()) {
    throw util::InputError({}, fmt::format("the mesh of object {} does not exist", index));
  }
  const util::Place &place = scene.meshes[object.mesh].place;
  if (object.instances != NO_INDEX && object.instances >= scene.instances.size()) {
    throw util::InputError(place, fmt::format("the instances of object {} do not exist", index));
  }
  if (!object.transform.is_finite()) {
    throw util::InputError(place, "the mesh's transform is not finite");
  }
  validate_motion(object.motion, place);
  validate_attributes(object.attributes, Domain::Constant, 1, "an object", place);
  validate_links(object.links, place);
  validate_membership(scene, object.group, place);
  if (!are_finite({object.terminator_offset, object.alpha, object.ambient_distance}) ||
      !all_finite(object.color) || !all_finite(object.instancer_generated) ||
      !all_finite(object.instancer_uv)) {
    throw util::InputError(place, fmt::format("object {} has a number that is not finite", index));
  }
  if (!(object.terminator_shading_offset >= 0 && object.terminator_shading_offset <= 1)) {
    throw util::InputError(
        place, fmt::format("the terminator's shading offset of object {} is not 0 to 1", index));
  }
}

void validate_integrator(const Integrator &integrator) {
  require(integrator.samples >= 1 && integrator.samples <= max_samples, {},
          fmt::format("the number of samples must be 1 to {}", max_samples));
  require(
      are_finite({integrator.clamp_direct, integrator.clamp_indirect, integrator.filter_glossy}),
      {}, "a clamp or the glossy filter is not finite");
  require(are_finite(
              {integrator.ambient_factor, integrator.ambient_added, integrator.ambient_distance}),
          {}, "a factor or the distance of Fast GI is not finite");
}

void validate_setup(const Setup &setup) {
  require(setup.from_file_axes.is_finite() && setup.from_file_axes.inverse(), {},
          "the rotation from the file's axes cannot be inverted");
  require(std::isfinite(setup.origin[0] + setup.origin[1] + setup.origin[2]), {},
          "the origin is not finite");
  require(std::isfinite(setup.frame.value_or(0)), {}, "the frame is not finite");
  require(std::isfinite(setup.frames_per_second) && setup.frames_per_second > 0, {},
          "the frames per second must be finite and above 0");
  require(setup.shutter >= 0 && setup.shutter <= 1e6, {},
          "the shutter's time is not from 0 to a million frames");
  require(setup.turntable_frames == 0 ||
              (setup.turntable_frames >= 1 && setup.turntable_frames <= 1e9),
          {}, "a turn of the turntable does not take from 1 to a billion frames");
  for (const auto &point : {setup.look_from, setup.look_at, setup.up}) {
    require(!point || all_finite(*point), {}, "a point or direction of the view is not finite");
  }
  require(are_finite({setup.field_of_view.value_or(0), setup.environment_strength,
                      setup.environment_rotation, setup.sun_azimuth.value_or(0),
                      setup.sun_elevation.value_or(0), setup.sun_strength}),
          {}, "the field of view, or a setting of the environment or the sun, is not finite");
}

} // namespace

std::vector<Shader> built_in_shaders() {
  std::vector<Shader> shaders = {{.name = "default_surface"}, {.name = "default_background"}};
  ShaderGraph &graph = shaders[default_shader].graph;
  graph.connect(graph.add("principled_bsdf"), "BSDF", ShaderGraph::output, "surface");
  return shaders;
}

void validate(const Scene &, const Shader &shader) {
  validate_shader(shader);
}

void validate(const Scene &scene, const Mesh &mesh) {
  validate_mesh(scene, mesh);
  validate_rig(scene, scene.rig);
}

void validate(const Scene &, const Instances &instances) {
  const std::size_t count = instances.transforms.size();
  validate_attributes(instances.attributes, Domain::Instance, count, "instances", {});
  const auto is_finite = [](const auto &numbers) { return are_finite(std::span(numbers)); };
  require(std::ranges::all_of(instances.transforms, is_finite) &&
              std::ranges::all_of(instances.colors, is_finite),
          {}, "an instance has a transform or colour that is not finite");
  for (const auto &[name, size] : {std::pair("random ids", instances.random_ids.size()),
                                   std::pair("colours", instances.colors.size())}) {
    require(size == 0 || size == count, {},
            fmt::format("there are {} {} for {} instances", size, name, count));
  }
}

void validate(const Scene &scene, const Object &object) {
  validate_object(scene, &object - scene.objects.data());
}

void validate(const Scene &scene, const Light &light) {
  require(light.shader < scene.shaders.size(), light.place, "the light's shader does not exist");
  require(light.transform.is_finite(), light.place, "the light's transform is not finite");
  require(all_finite(light.strength) &&
              are_finite({light.radius, light.spot_angle, light.spot_smooth, light.width,
                          light.height, light.spread, light.sun_angle}),
          light.place, "the light has a strength, size or angle that is not finite");
  require(all_finite(light.color) && are_finite({light.alpha}), light.place,
          "the light's colour is not finite");
  validate_attributes(light.attributes, Domain::Constant, 1, "a light", light.place);
  validate_links(light.links, light.place);
  validate_membership(scene, light.group, light.place);
}

void validate_placement(const Group &group) {
  const double volume = std::abs(group.transform.determinant());
  require(
      group.transform.is_finite() && volume > 1e-45 && volume < 1e45, {},
      "a group's transform must be finite, and scale by 1e-15 to 1e15; to hide it, use 'hidden'");
  require(std::isfinite(group.time.value_or(0)), {}, "a group's time is not finite");
  require(group.class_id >= 0, {}, "a group's class id is negative");
}

void validate(const Scene &scene, const Group &group) {
  validate_placement(group);
  constexpr std::uint32_t max_id = 1 << 30;
  const std::size_t index = &group - scene.groups.data();
  require(group.id > (index > 0 ? scene.groups[index - 1].id : 0) && group.id <= max_id, {},
          "the ids of groups must rise, from 1 to at most 2^30");
  require(group.rig == NO_INDEX || group.rig < scene.group_rigs.size(), {},
          "a group's rig does not exist");
}

void validate(const std::string &name, const util::Raster &image) {
  const std::int64_t pixels = std::int64_t{image.width} * image.height;
  require(image.width >= 1 && image.height >= 1 && pixels <= util::max_image_pixels &&
              image.channels >= 1 && image.channels <= 4,
          {},
          fmt::format("image '{}' must have 1 to {} pixels, of 1 to 4 channels", name,
                      util::max_image_pixels));
  const std::size_t needed =
      static_cast<std::size_t>(pixels * image.channels) * channel_bytes(image.type);
  require(image.bytes.size() == needed, {},
          fmt::format("image '{}' has {} bytes, but needs {}", name, image.bytes.size(), needed));
}

// A camera that gives no picture is refused only once it is chosen.
void validate(const Scene &, const NamedCamera &named) {
  const Camera &camera = named.camera;
  require(camera.transform.is_finite() && named.aspect >= 0 && !std::isnan(camera.far_clip) &&
              are_finite({named.aspect, camera.field_of_view, camera.shift_x, camera.shift_y,
                          camera.frame_scale_x, camera.frame_scale_y, camera.near_clip}),
          camera.place,
          fmt::format("the camera '{}' has a negative aspect, or a number that is not finite",
                      named.name));
}

void validate_settings(const Scene &scene) {
  validate(scene.camera, scene.film);
  validate_integrator(scene.integrator);
  validate(scene.output);
  validate(scene.bake);
}

void validate(const Scene &scene) {
  require(scene.shaders.size() > world_shader, {}, "the built-in shaders are missing");
  for (const Group &group : scene.groups) {
    validate(scene, group);
  }
  for (const Shader &shader : scene.shaders) {
    validate_shader(shader);
  }
  for (const Mesh &mesh : scene.meshes) {
    validate_mesh(scene, mesh);
  }
  for (const Instances &instances : scene.instances) {
    validate(scene, instances);
  }
  for (std::size_t i = 0; i < scene.objects.size(); i++) {
    validate_object(scene, i);
  }
  for (const Light &light : scene.lights) {
    validate(scene, light);
  }
  for (const auto &[name, image] : scene.images) {
    validate(name, image);
  }
  validate_rig(scene, scene.rig);
  for (const Rig &rig : scene.group_rigs) {
    validate_rig(scene, rig);
  }
  validate_settings(scene);
  for (const NamedCamera &camera : scene.cameras) {
    validate(scene, camera);
  }
  validate_setup(scene.setup);
}

} // namespace tandem::scene
