#include "scene/stage/own_light.h"

#include "kernel/sampling/sobol.h"
#include "scene/model/placements.h"
#include "scene/shader/emits.h"
#include "scene/stage/swatches.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

constexpr std::size_t max_candidates = 64; // Of lamps, and of emissive faces.

// A point that stands for a share of all emissive faces. It shines to both sides.
struct EmissivePoint {
  Vector3 position;
  Vector3 normal;
  float intensity;
};

struct Arrival {
  Vector3 direction; // Towards the light.
  float distance;
  float irradiance; // On a surface that faces it.
};

std::vector<ShaderSwatch> emissive_swatches(const Scene &scene) {
  std::vector<ShaderSwatch> swatches;
  for (Index i = 0; i < scene.shaders.size(); i++) {
    if (i != world_shader && may_emit(scene.shaders[i].graph)) {
      swatches.push_back({i});
    }
  }
  return swatches;
}

std::size_t place_in_cdf(const std::vector<double> &cdf, double share) {
  return std::min<std::size_t>(std::ranges::upper_bound(cdf, share * cdf.back()) - cdf.begin(),
                               cdf.size() - 1);
}

class OwnLight {
public:
  OwnLight(const Scene &scene, const std::vector<ShaderSwatch> &emissive)
      : scene_(scene), swatches_(scene, emissive, SwatchImages::Grey),
        swatch_of_(scene.shaders.size(), NO_INDEX), radiances_(scene.shaders.size()) {
    for (Index i = 0; i < emissive.size(); i++) {
      swatch_of_[emissive[i].shader] = i;
      radiances_[emissive[i].shader] = swatches_.emission(i);
    }
    sample_emissive_faces();
  }

  [[nodiscard]] float read(const LightMeter &meter, kernel::uint number) const {
    const MeteredPath &path = meter.paths()[number];
    float reading = radiances_[shader_of(scene_, path.seen)];
    for (kernel::uint i = 0; i < path.points.size(); i++) {
      const Vector3 random = sampler_draw(kernel::sampler_for(1, number, 0), i);
      reading += path.points[i].weight * irradiance_at(meter, path.points[i], random) / PI;
    }
    return reading;
  }

private:
  // Of its triangles' power; empty if it has none.
  [[nodiscard]] std::vector<double> power_cdf(const Mesh &mesh) const {
    std::vector<double> cdf;
    if (std::ranges::any_of(
            mesh.slots, [&](const MaterialSlot &slot) { return radiances_[slot.shader] > 0; })) {
      cdf.reserve(mesh.triangles.size());
      double sum = 0;
      for (Index i = 0; i < mesh.triangles.size(); i++) {
        const auto [a, b, c] = mesh.triangles[i];
        const Vector3 across =
            cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
        cdf.push_back(sum +=
                      0.5 * length(across) * radiances_[mesh.slots[slot_of(mesh, i)].shader]);
      }
    }
    return cdf;
  }

  void sample_emissive_faces() {
    std::vector<std::vector<double>> of_meshes(scene_.meshes.size());
    std::ranges::transform(scene_.meshes, of_meshes.begin(),
                           [&](const Mesh &mesh) { return power_cdf(mesh); });
    std::vector<double> of_objects;
    of_objects.reserve(scene_.objects.size());
    double power = 0;
    for (const Object &object : scene_.objects) {
      const std::vector<double> &cdf = of_meshes[object.mesh];
      double scale = 0;
      for (std::size_t i = 0; !cdf.empty() && i < count_placements(scene_, object); i++) {
        scale += std::pow(std::abs(placement_of(scene_, object, i).determinant()), 2.0 / 3);
      }
      of_objects.push_back(power += cdf.empty() ? 0 : cdf.back() * scale);
    }
    for (kernel::uint i = 0; i < max_candidates && power > 0 && std::isfinite(power); i++) {
      const Vector3 random = sampler_draw(kernel::sampler_for(2, i, 0), 0);
      const auto object = static_cast<Index>(place_in_cdf(of_objects, random.x));
      const std::vector<double> &cdf = of_meshes[scene_.objects[object].mesh];
      const Object &owner = scene_.objects[object];
      const Mesh &mesh = scene_.meshes[owner.mesh];
      const auto instance = static_cast<std::size_t>(
          double{random.z} * static_cast<double>(count_placements(scene_, owner)));
      const Matrix place = placement_of(scene_, owner, instance);
      const std::array<Index, 3> &triangle = mesh.triangles[place_in_cdf(cdf, random.y)];
      const Vector3 a = place.apply(mesh.positions[triangle[0]]);
      const Vector3 b = place.apply(mesh.positions[triangle[1]]);
      const Vector3 c = place.apply(mesh.positions[triangle[2]]);
      emissive_points_.push_back({(a + b + c) / 3.0f, normalize_or(cross(b - a, c - a), {}),
                                  static_cast<float>(power / max_candidates)});
    }
  }

  [[nodiscard]] Arrival from_lamp(const Light &lamp, Vector3 point) const {
    const Vector3 backwards = normalize_or(lamp.transform.column(2), {0, 0, 1});
    const Vector3 line = lamp.transform.column(3) - point;
    Arrival arrival = {backwards, FAR_AWAY, average(non_negative(lamp.strength))};
    if (lamp.type != LightType::Sun) {
      const Vector3 direction = normalize_or(line, backwards);
      const float cosine = dot(direction, backwards);
      const bool is_in_beam =
          lamp.type != LightType::Spot || cosine > std::cos(lamp.spot_angle / 2);
      const float share = lamp.type == LightType::Area ? 4 * std::max(cosine, 0.0f)
                          : is_in_beam                 ? 1.0f
                                                       : 0.0f;
      arrival = {direction, length(line),
                 kernel::safe_divide(arrival.irradiance * share, 4 * PI * length_squared(line))};
    }
    const Index swatch = swatch_of_[lamp.shader];
    arrival.irradiance *= swatch == NO_INDEX ? 0.0f : swatches_.emission(swatch, arrival.distance);
    return arrival;
  }

  [[nodiscard]] float irradiance_at(const LightMeter &meter, const MeteredPoint &point,
                                    Vector3 random) const {
    std::vector<Arrival> arrivals;
    const std::size_t stride = scene_.lights.size() / max_candidates + 1;
    for (auto i = static_cast<std::size_t>(random.x * static_cast<float>(stride));
         i < scene_.lights.size(); i += stride) {
      arrivals.push_back(from_lamp(scene_.lights[i], point.position));
      arrivals.back().irradiance *= static_cast<float>(stride);
    }
    for (const EmissivePoint &source : emissive_points_) {
      const Vector3 line = source.position - point.position;
      const Vector3 direction = normalize_or(line, point.normal);
      const float intensity = source.intensity * std::abs(dot(direction, source.normal));
      arrivals.push_back(
          {direction, 0.999f * length(line), kernel::safe_divide(intensity, length_squared(line))});
    }
    std::vector<double> cdf;
    cdf.reserve(arrivals.size());
    double sum = 0;
    for (const Arrival &arrival : arrivals) {
      cdf.push_back(sum +=
                    arrival.irradiance * std::max(dot(arrival.direction, point.normal), 0.0f));
    }
    if (!(sum > 0)) {
      return 0;
    }
    const Arrival &picked = arrivals[place_in_cdf(cdf, random.y)];
    return meter.is_shadowed(point.position, picked.direction, picked.distance)
               ? 0.0f
               : static_cast<float>(sum);
  }

  const Scene &scene_;
  Swatches swatches_;
  std::vector<Index> swatch_of_; // By shader, as are the radiances.
  std::vector<float> radiances_;
  std::vector<EmissivePoint> emissive_points_;
};

} // namespace

std::vector<float> under_own_light(const Scene &scene, const LightMeter &meter) {
  const OwnLight light(scene, emissive_swatches(scene));
  std::vector<float> readings(meter.paths().size());
  for (kernel::uint i = 0; i < readings.size(); i++) {
    readings[i] = light.read(meter, i);
  }
  return readings;
}

float limited_mean(const std::vector<float> &readings, float limit) {
  float sum = 0;
  for (const float reading : readings) {
    sum += std::min(limit, reading);
  }
  return kernel::safe_divide(sum, static_cast<float>(readings.size()));
}

bool is_dim(const std::vector<float> &readings) {
  return limited_mean(readings, 4 * good_reading) < good_reading / 5;
}

} // namespace tandem::scene
