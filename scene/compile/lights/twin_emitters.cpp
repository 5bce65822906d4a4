#include "scene/compile/lights/twin_emitters.h"

#include "kernel/geometry/shading_point.h"
#include "util/checksum.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace tandem::scene {
namespace {

using kernel::uint;

// Where an object's lights are, whatever their order.
struct Footprint {
  std::size_t digest = 0;
  std::size_t count = 0;
};

template <class Items> std::size_t hash_of_bytes(const Items &items) {
  return std::hash<std::string_view>{}(util::view_bytes(items));
}

std::size_t hash_of_place(const kernel::SceneView &view, kernel::KernelMeshLight light) {
  kernel::ShadingPoint point;
  point_on_triangle(&view, {light.triangle, light.object}, 0.25f, 0.25f, MID_SHUTTER, &point);
  return hash_of_bytes(std::array{point.position.x, point.position.y, point.position.z});
}

uint object_of_light(const kernel::FlatScene &flat, kernel::KernelMeshLight light) {
  return light.object != NO_INDEX ? light.object
                                  : flat.parts[flat.triangles[light.triangle].part].object;
}

std::size_t digest_of_mesh(const kernel::SceneView &view, const EmissiveMesh &mesh, uint object) {
  std::size_t digest = 0;
  for (const uint triangle : mesh.triangles) {
    digest += hash_of_place(view, {triangle, object});
  }
  return digest;
}

std::size_t hash_of_placement(const kernel::SceneView &view, uint object) {
  kernel::Transform to_world = object_to_world(&view, object, MID_SHUTTER);
  // Adding zero clears the sign of a zero.
  const kernel::float4 zero = {};
  return hash_of_bytes(std::array{to_world.x + zero, to_world.y + zero, to_world.z + zero});
}

} // namespace

std::vector<uint> find_twin_emitters(const MeshLights &lights, const kernel::FlatScene &flat) {
  const kernel::SceneView view = view_of(flat);
  std::unordered_map<uint, Footprint> footprints;
  std::vector<std::size_t> places(lights.singles.size());
  std::vector<uint> objects(places.size());
  tbb::parallel_for(std::size_t{0}, places.size(), [&](std::size_t i) {
    places[i] = hash_of_place(view, lights.singles[i]);
    objects[i] = object_of_light(flat, lights.singles[i]);
  });
  for (std::size_t i = 0; i < places.size();) {
    const uint object = objects[i];
    for (Footprint &footprint = footprints[object]; i < places.size() && objects[i] == object;
         i++) {
      footprint.digest += places[i];
      footprint.count++;
    }
  }
  std::vector<std::pair<std::size_t, uint>> digests;
  digests.reserve(footprints.size());
  for (const auto &[object, footprint] : footprints) {
    digests.emplace_back(footprint.digest, object);
  }
  // An instance of a shared mesh is known by that mesh and its transform. Its triangles are placed
  // one by one only if the first lies on a light of another kind of object that has as many.
  if (!lights.shared.empty()) {
    for (std::size_t i = 0; i < places.size(); i++) {
      places[i] += footprints[objects[i]].count;
    }
    std::ranges::sort(places);
  }
  for (const EmissiveMesh &mesh : lights.shared) {
    const std::size_t in_object_space = digest_of_mesh(view, mesh, NO_INDEX);
    for (const uint object : mesh.instances) {
      const bool is_suspect = std::ranges::binary_search(
          places, hash_of_place(view, {mesh.triangles[0], object}) + mesh.triangles.size());
      digests.emplace_back(is_suspect ? digest_of_mesh(view, mesh, object)
                                      : in_object_space + hash_of_placement(view, object),
                           object);
    }
  }
  std::ranges::sort(digests);
  std::vector<uint> twins;
  for (std::size_t i = 0; i < digests.size(); i++) {
    if ((i > 0 && digests[i - 1].first == digests[i].first) ||
        (i + 1 < digests.size() && digests[i + 1].first == digests[i].first)) {
      twins.push_back(digests[i].second);
    }
  }
  return twins;
}

} // namespace tandem::scene
