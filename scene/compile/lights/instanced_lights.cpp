#include "scene/compile/lights/instanced_lights.h"

#include "kernel/light/instanced.h"
#include "scene/compile/lights/distribution.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace tandem::scene {
namespace {

using kernel::uint;

// The mean over a mesh's area of each product of two components of the normal.
using NormalMoments = std::array<std::array<double, 3>, 3>;

NormalMoments normal_moments(const kernel::SceneView &view, const EmissiveMesh &mesh,
                             const std::vector<double> &areas) {
  const double total = std::accumulate(areas.begin(), areas.end(), 0.0);
  NormalMoments moments{};
  for (std::size_t i = 0; i < areas.size(); i++) {
    if (areas[i] > 0) {
      kernel::ShadingPoint point;
      point_on_triangle(&view, {mesh.triangles[i], NO_INDEX}, 0, 0, MID_SHUTTER, &point);
      for (uint j = 0; j < 9; j++) {
        moments[j / 3][j % 3] += areas[i] / total * component(point.geometric_normal, j / 3) *
                                 component(point.geometric_normal, j % 3);
      }
    }
  }
  return moments;
}

// A triangle grows by the length of its normal under the cofactor matrix. This is the root mean
// square of that, which is exact for a flat mesh or a uniform scale.
double area_scale(const NormalMoments &moments, const kernel::Transform &to_world) {
  const Vector3 x = xyz(to_world.x);
  const Vector3 y = xyz(to_world.y);
  const Vector3 z = xyz(to_world.z);
  double sum = 0;
  for (const Vector3 row : {cross(y, z), cross(z, x), cross(x, y)}) {
    for (uint j = 0; j < 9; j++) {
      sum += moments[j / 3][j % 3] * component(row, j / 3) * component(row, j % 3);
    }
  }
  return std::isfinite(sum) && sum > 0 ? std::sqrt(sum) : 0;
}

// How bright each instance is, over their mean: a shader may read the object's colour or place.
std::vector<double> relative_brightness(const kernel::FlatScene &flat, const EmissiveMesh &mesh,
                                        const ShaderValues &emission) {
  constexpr uint points = 4;
  const kernel::SceneView view = view_of(flat);
  // The points may all miss what is bright, so each instance starts with the mean.
  std::vector<double> sums(mesh.instances.size(), 1.0);
  for (uint point = 0; point < points; point++) {
    const uint triangle = mesh.triangles[mesh.triangles.size() * (2 * point + 1) / points / 2];
    const uint shader = triangle_shader(flat, triangle);
    const bool varies = flat.shaders[shader].emission_program != NO_INDEX;
    const double mean = emission.at(shader);
    tbb::parallel_for(std::size_t{0}, sums.size(), [&](std::size_t i) {
      sums[i] += varies ? brightness_on(view, {triangle, mesh.instances[i]}, point) / mean : 1;
    });
  }
  const double total = std::accumulate(sums.begin(), sums.end(), 0.0);
  for (double &sum : sums) {
    sum *= static_cast<double>(sums.size()) / total;
  }
  return sums;
}

} // namespace

InstancedLights::InstancedLights(std::span<const EmissiveMesh> meshes,
                                 const kernel::FlatScene &flat)
    : flat_(flat) {
  const kernel::SceneView view = view_of(flat);
  for (const EmissiveMesh &mesh : meshes) {
    Measured measured = {&mesh, count()};
    for (const uint triangle : mesh.triangles) {
      measured.areas.push_back(triangle_area(view, {triangle, NO_INDEX}));
    }
    const NormalMoments moments = normal_moments(view, mesh, measured.areas);
    for (const uint object : mesh.instances) {
      measured.area_scales.push_back(
          area_scale(moments, object_to_world(&view, object, MID_SHUTTER)));
    }
    meshes_.push_back(std::move(measured));
  }
}

uint InstancedLights::count() const {
  return meshes_.empty()
             ? 0
             : meshes_.back().first + static_cast<uint>(meshes_.back().area_scales.size());
}

uint InstancedLights::record_of(const Measured &measured) const {
  const kernel::KernelLights &lights = flat_.constants.lights;
  return flat_.mesh_lights[lights.first_instance - lights.lamp_count + measured.first].triangle;
}

void InstancedLights::append_weights(const ShaderValues &densities,
                                     std::vector<double> &weights) const {
  for (const Measured &measured : meshes_) {
    double weight = 0;
    for (std::size_t i = 0; i < measured.areas.size(); i++) {
      weight +=
          measured.areas[i] * densities.at(triangle_shader(flat_, measured.mesh->triangles[i]));
    }
    for (const double scale : measured.area_scales) {
      weights.push_back(weight * scale);
    }
  }
}

void InstancedLights::append_records(bool with_leaves, kernel::FlatScene &flat) const {
  kernel::KernelLights &lights = flat.constants.lights;
  std::vector<uint> &words = flat.light_words;
  for (const Measured &measured : meshes_) {
    lights.instance_table = static_cast<uint>(words.size());
    lights.instance_table_size =
        std::max(lights.instance_table_size, measured.mesh->instances.back() + 1);
  }
  words.resize(words.size() + lights.instance_table_size, NO_INDEX);
  for (const Measured &measured : meshes_) {
    const EmissiveMesh &mesh = *measured.mesh;
    const auto record = static_cast<uint>(words.size());
    words.resize(record + kernel::SHARED_MESH_LEAVES);
    words[record + kernel::SHARED_MESH_FIRST_TRIANGLE] = mesh.first_triangle;
    words[record + kernel::SHARED_MESH_TRIANGLE_COUNT] = mesh.triangle_count;
    words[record + kernel::SHARED_MESH_LIGHT_COUNT] = static_cast<uint>(mesh.triangles.size());
    words.resize(words.size() + (with_leaves ? mesh.triangle_count : 0), NO_INDEX);
    for (const uint object : mesh.instances) {
      words[lights.instance_table + object] =
          lights.lamp_count + static_cast<uint>(flat.mesh_lights.size());
      flat.mesh_lights.push_back({record, object});
    }
  }
}

void InstancedLights::append_cdfs(const ShaderValues &densities,
                                  std::vector<kernel::KernelDistributionEntry> &cdfs,
                                  kernel::FlatScene &flat) const {
  for (const Measured &measured : meshes_) {
    const EmissiveMesh &mesh = *measured.mesh;
    std::vector<double> weights(mesh.triangle_count);
    for (std::size_t i = 0; i < mesh.triangles.size(); i++) {
      weights[mesh.triangles[i] - mesh.first_triangle] =
          measured.areas[i] * densities.at(triangle_shader(flat, mesh.triangles[i]));
    }
    const auto start = static_cast<uint>(cdfs.size());
    flat.light_words[record_of(measured) + kernel::SHARED_MESH_START] = start;
    cdfs.resize(start + weights.size() + 1);
    write_distribution(weights, &cdfs[start]);
  }
}

std::vector<std::vector<Emitter>> InstancedLights::bound(const EvaluatedScene &scene,
                                                         const ShaderValues &emission, bool by_mean,
                                                         std::span<Emitter> instances) const {
  const kernel::SceneView view = view_of(flat_);
  std::vector<std::vector<Emitter>> all;
  for (const Measured &measured : meshes_) {
    const EmissiveMesh &mesh = *measured.mesh;
    std::vector<Emitter> &triangles = all.emplace_back(mesh.triangles.size());
    tbb::parallel_for(std::size_t{0}, triangles.size(), [&](std::size_t i) {
      const uint triangle = mesh.triangles[i];
      const double mean = emission.at(triangle_shader(flat_, triangle));
      if (measured.areas[i] > 0) {
        triangles[i] = triangle_emitter(
            scene, view, {triangle, NO_INDEX},
            by_mean ? mean : triangle_emission(view, triangle, mesh.instances, mean));
      }
      triangles[i].light = triangle - mesh.first_triangle;
    });
    std::erase_if(triangles, [](const Emitter &emitter) { return !(emitter.power > 0); });
    if (triangles.empty()) {
      continue;
    }
    const Emitter whole = merge_emitters(triangles, by_mean);
    const std::vector<double> factors = by_mean ? std::vector(mesh.instances.size(), 1.0)
                                                : relative_brightness(flat_, mesh, emission);
    tbb::parallel_for(std::size_t{0}, mesh.instances.size(), [&](std::size_t i) {
      Emitter &instance = instances[measured.first + i];
      instance = transform_emitter(whole, object_to_world(&view, mesh.instances[i], MID_SHUTTER),
                                   world_to_object(&view, mesh.instances[i], MID_SHUTTER));
      instance.power = whole.power * measured.area_scales[i] * factors[i];
    });
  }
  return all;
}

void InstancedLights::append_subtrees(std::vector<std::vector<Emitter>> triangles,
                                      LightTreeBuilder &builder, kernel::FlatScene &flat) const {
  for (std::size_t i = 0; i < meshes_.size(); i++) {
    const uint record = record_of(meshes_[i]);
    const uint root = builder.append(std::move(triangles[i]), record + kernel::SHARED_MESH_LEAVES);
    flat.light_words[record + kernel::SHARED_MESH_START] = root;
  }
}

} // namespace tandem::scene
