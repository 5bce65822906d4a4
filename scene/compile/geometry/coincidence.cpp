#include "scene/compile/geometry/coincidence.h"

#include "kernel/light/sample.h"
#include "scene/compile/daylight/survey.h"
#include "scene/compile/shaders/svm_runner.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <map>
#include <optional>

namespace tandem::scene {
namespace {

using kernel::uint;

constexpr uint searched_paths = 8192;
constexpr uint searched_hits = 6;
// Of the paths, or of the light: what all pairs must have together; and what one must have of the
// foremost's.
constexpr double min_share = 0.002;
constexpr double min_share_of_a_pair = 0.02;

struct Finding {
  ObjectPair pair;
  double weight;
};

struct Findings {
  std::vector<Finding> on_the_way; // Weighted by the path's throughput.
  std::vector<Finding> at_lights;  // By the light that they give it.
  double light = 0;
};

class CoincidenceSearch {
public:
  CoincidenceSearch(const kernel::FlatScene &flat, const kernel::HostTracer &tracer)
      : view_(view_of(flat)) {
    view_.tracer = &tracer;
  }

  [[nodiscard]] Findings follow(uint path) const {
    const kernel::Sampler sampler = kernel::sampler_for(0, path, 0);
    Findings findings;
    std::optional<kernel::Ray> ray = survey_camera_ray(view_, sampler);
    float weight = 1;
    for (uint i = 0; ray && i < searched_hits && all_finite(ray->origin + ray->direction); i++) {
      const kernel::Hit hit = trace_closest(&view_, &*ray);
      if (!is_primitive(hit.primitive)) {
        break;
      }
      kernel::ShadingPoint point = point_at_hit(&view_, &*ray, &hit);
      point.ray_kind = ray->kind;
      if (const auto pair = twin_of(point, point.geometric_normal, ray->kind)) {
        findings.on_the_way.push_back({*pair, weight});
      }
      const kernel::BsdfSample sample = scatter_at(view_, point, sampler_draw(sampler, 3 + 2 * i));
      if (sample.kind == kernel::SCATTER_NONE) {
        break;
      }
      if (!sample.singular || sample.kind == kernel::SCATTER_SUBSURFACE) {
        look_at_a_light(point, weight, sampler_draw(sampler, 4 + 2 * i), findings);
      }
      weight *= kernel::saturate(average(sample.weight));
      const uint kind = sample.kind == kernel::SCATTER_TRANSPARENT ? ray->kind
                        : sample.kind >= kernel::SCATTER_TRANSMISSION
                            ? uint{kernel::RAY_TRANSMISSION}
                        : sample.kind == kernel::SCATTER_GLOSSY ? uint{kernel::RAY_GLOSSY}
                                                                : uint{kernel::RAY_DIFFUSE};
      ray = spawn_ray(&point, normalize(sample.direction));
      ray->kind = kind;
    }
    return findings;
  }

private:
  // The object with a face through the point, across `axis`, other than the point's own face.
  [[nodiscard]] std::optional<ObjectPair> twin_of(const kernel::ShadingPoint &point, Vector3 axis,
                                                  uint ray_kind, float slack = 0) const {
    const float reach =
        std::max(
            {2 * point.error, 4 * ROUNDING_ERROR * dot(fabs(axis), fabs(point.position)), slack}) +
        1e-30f;
    kernel::Ray probe = ray_from(point.position + axis * reach, -axis);
    probe.t_max = 2 * reach;
    probe.source = point.primitive;
    probe.kind = ray_kind;
    probe.time = point.time;
    if (!all_finite(probe.origin + probe.direction)) {
      return std::nullopt;
    }
    const kernel::Hit hit = trace_closest(&view_, &probe);
    if (!is_primitive(hit.primitive)) {
      return std::nullopt;
    }
    const kernel::ShadingPoint other = point_at_hit(&view_, &probe, &hit);
    const bool is_parallel = dot(other.geometric_normal, axis) > 0.999f;
    if (is_primitive(point.primitive) && !is_parallel) {
      return std::nullopt;
    }
    return std::minmax(point.object, other.object);
  }

  void look_at_a_light(const kernel::ShadingPoint &point, float weight, Vector3 random,
                       Findings &findings) const {
    if (view_.constants->lights.count == 0) {
      return;
    }
    kernel::LightSample light;
    light_sample(&view_, {point.position, point.geometric_normal, point.time}, 0, random, &light);
    const float cosine = dot(light.direction, point.geometric_normal);
    if (!(light.pdf > 0 && cosine > 0)) {
      return;
    }
    kernel::Ray shadow = spawn_ray(&point, light.direction);
    shadow.kind = kernel::RAY_SHADOW;
    shadow.t_max = light.distant ? FAR_AWAY : 0.999f * length(light.end - shadow.origin);
    const Vector3 radiance =
        light.radiance * (light.needs_shader ? emission_at(view_, light.point) : kernel::splat3(1));
    const float given = weight * cosine * average(fabs(radiance)) / light.pdf;
    if (!kernel::is_finite(given) || !all_finite(shadow.origin + shadow.direction) ||
        trace_shadow(&view_, &shadow) == kernel::SHADOW_BLOCKED) {
      return;
    }
    findings.light += given;
    if (!light.distant && light.casts_shadow) {
      const float slack = light.lamp != NO_INDEX ? SHADOW_SLACK * shadow.t_max : 0;
      if (const auto pair =
              twin_of(light.point, light.point.geometric_normal, kernel::RAY_SHADOW, slack)) {
        findings.at_lights.push_back({*pair, given});
      }
    }
  }

  kernel::SceneView view_;
};

} // namespace

std::vector<ObjectPair> find_coincidences(const kernel::FlatScene &flat,
                                          const kernel::HostTracer &tracer) {
  const CoincidenceSearch search(flat, tracer);
  std::vector<Findings> paths(searched_paths);
  tbb::parallel_for(uint{0}, searched_paths, [&](uint path) { paths[path] = search.follow(path); });
  double light = 1e-30;
  for (const Findings &path : paths) {
    light += path.light;
  }
  std::map<ObjectPair, double> shares;
  double total = 0;
  const auto add = [&](const std::vector<Finding> &findings, double whole) {
    for (const auto &[pair, weight] : findings) {
      shares[pair] += weight / whole;
      total += weight / whole;
    }
  };
  for (const Findings &path : paths) {
    add(path.on_the_way, searched_paths);
    add(path.at_lights, light);
  }
  if (total < min_share) {
    return {};
  }
  std::vector<ObjectPair> pairs;
  pairs.reserve(shares.size());
  for (const auto &[pair, share] : shares) {
    pairs.push_back(pair);
  }
  std::ranges::stable_sort(pairs, std::greater(), [&](ObjectPair pair) { return shares[pair]; });
  const double least = min_share_of_a_pair * shares[pairs.front()];
  std::erase_if(pairs, [&](ObjectPair pair) { return shares[pair] < least; });
  return pairs;
}

} // namespace tandem::scene
