#include "scene/model/pose.h"
#include "scene/model/require.h"
#include "scene/model/scene.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

bool are_finite(const std::vector<Vector3> &vectors) {
  return std::all_of(vectors.begin(), vectors.end(), kernel::all_finite);
}

void validate_attribute(const Mesh &mesh, const Attribute &attribute) {
  const std::size_t per_triangle = attribute.domain == Domain::Corner ? 3 : 1;
  const std::size_t elements = attribute.domain == Domain::Vertex
                                   ? mesh.positions.size()
                                   : mesh.triangles.size() * per_triangle;
  require(attribute.width >= 1 && attribute.width <= 4, mesh.place,
          fmt::format("attribute '{}' must have 1 to 4 numbers an element", attribute.name));
  require(attribute.values.size() == elements * attribute.width, mesh.place,
          fmt::format("attribute '{}' has {} numbers, but needs {}", attribute.name,
                      attribute.values.size(), elements * attribute.width));
}

void validate_mesh(const Scene &scene, const Mesh &mesh) {
  require(are_finite(mesh.positions) && are_finite(mesh.normals), mesh.place,
          "the mesh has a position or normal that is not finite");
  require(mesh.normals.empty() || mesh.normals.size() == mesh.positions.size(), mesh.place,
          fmt::format("the mesh has {} normals for {} points", mesh.normals.size(),
                      mesh.positions.size()));
  for (const auto &triangle : mesh.triangles) {
    const Index last = std::max({triangle[0], triangle[1], triangle[2]});
    if (last >= mesh.positions.size()) {
      throw util::InputError(mesh.place,
                             fmt::format("vertex index {} is out of range: the mesh has {} points",
                                         last, mesh.positions.size()));
    }
  }
  const auto &slots = mesh.triangle_slots;
  require(slots.empty() || slots.size() == mesh.triangles.size(), mesh.place,
          "the mesh needs one material slot for each triangle, or none");
  require((slots.empty() ? 0U : *std::max_element(slots.begin(), slots.end())) < mesh.slots.size(),
          mesh.place, "a triangle uses a material slot that the mesh lacks");
  for (const MaterialSlot &slot : mesh.slots) {
    require(slot.shader < scene.shaders.size(), mesh.place, "the mesh's shader does not exist");
  }
  for (const Attribute &attribute : mesh.attributes) {
    validate_attribute(mesh, attribute);
  }
}

void validate_light(const Scene &scene, const Light &light) {
  require(light.shader < scene.shaders.size(), light.place, "the light's shader does not exist");
  require(light.transform.is_finite(), light.place, "the light's transform is not finite");
  const std::array numbers = {light.radius, light.spot_angle, light.spot_smooth, light.width,
                              light.height, light.spread,     light.sun_angle};
  require(all_finite(light.strength) &&
              std::all_of(numbers.begin(), numbers.end(), kernel::is_finite),
          light.place, "the light has a strength, size or angle that is not finite");
}

void validate_image(const std::string &name, const util::Raster &image) {
  const std::int64_t pixels = std::int64_t{image.width} * image.height;
  require(image.width >= 1 && image.height >= 1 && pixels <= util::most_image_pixels &&
              image.channels >= 1 && image.channels <= 4,
          {},
          fmt::format("image '{}' must have 1 to {} pixels, of 1 to 4 channels", name,
                      util::most_image_pixels));
  const std::size_t needed =
      static_cast<std::size_t>(pixels * image.channels) * channel_bytes(image.type);
  require(image.bytes.size() == needed, {},
          fmt::format("image '{}' has {} bytes, but needs {}", name, image.bytes.size(), needed));
}

} // namespace

std::vector<Shader> built_in_shaders() {
  std::vector<Shader> shaders = {{.name = "default_surface"}, {.name = "default_background"}};
  ShaderGraph &graph = shaders[default_shader].graph;
  graph.connect(graph.add("principled_bsdf"), "BSDF", ShaderGraph::output, "surface");
  return shaders;
}

void validate(const Scene &scene) {
  require(scene.shaders.size() > world_shader, {}, "the built-in shaders are missing");
  for (const Mesh &mesh : scene.meshes) {
    validate_mesh(scene, mesh);
  }
  for (const Object &object : scene.objects) {
    require(object.mesh < scene.meshes.size(), {}, "an object's mesh does not exist");
    require(object.transform.is_finite(), scene.meshes[object.mesh].place,
            "the mesh's transform is not finite");
  }
  for (const Light &light : scene.lights) {
    validate_light(scene, light);
  }
  for (const auto &[name, image] : scene.images) {
    validate_image(name, image);
  }
  validate_rig(scene);
  validate(scene.camera, scene.film);
  require(scene.integrator.samples >= 1 && scene.integrator.samples <= most_samples, {},
          fmt::format("the number of samples must be 1 to {}", most_samples));
}

} // namespace tandem::scene
