#include "scene/stage/appearance.h"

#include "kernel/math/color.h"
#include "kernel/sampling/sobol.h"
#include "scene/stage/swatches.h"

#include <algorithm>

namespace tandem::scene {
namespace {

constexpr std::size_t compared_points = 256;
constexpr kernel::uint samples_at_point = 128;
constexpr float min_matt_alpha = 0.1f;
constexpr float min_contrast = 0.2f; // In sRGB, from 0 to 1.
constexpr float max_melting_share = 1.0f / 3;

struct Appearance {
  Vector3 direction; // From the camera.
  Vector3 color;
  Vector3 transparency;
  float matt_albedo; // With the emission.
};

bool has_texture(const Shader &shader) {
  return std::ranges::any_of(
      shader.graph.nodes(), [](const Node &node) { return node.type->name.ends_with("_texture"); });
}

// With the attributes at the face's middle.
ShaderSwatch swatch_of(const Scene &scene, PlacedFace face) {
  const Mesh &mesh = scene.meshes[scene.objects[face.object].mesh];
  ShaderSwatch swatch = {shader_of(scene, face)};
  for (const Attribute &attribute : mesh.attributes) {
    const Domain domain = attribute.domain;
    std::vector<float> mean(attribute.width);
    for (Index corner = 0; corner < 3; corner++) {
      const std::size_t element = domain == Domain::Vertex   ? mesh.triangles[face.triangle][corner]
                                  : domain == Domain::Corner ? 3 * face.triangle + corner
                                  : domain == Domain::Triangle ? face.triangle
                                                               : 0;
      for (std::size_t i = 0; i < mean.size(); i++) {
        mean[i] += attribute.values[element * attribute.width + i] / 3;
      }
    }
    swatch.attributes.push_back({attribute.name, Domain::Constant, attribute.width, mean});
  }
  return swatch;
}

Appearance appearance_of(const Swatches &swatches, Index swatch, const MeteredPath &path,
                         const Sky &light) {
  const float emission = swatches.emission(swatch);
  const Vector3 normal = path.points.front().normal;
  Appearance appearance = {path.direction, kernel::splat3(emission), {}, emission};
  for (kernel::uint i = 0; i < samples_at_point; i++) {
    const kernel::BsdfSample sample = swatches.scatter(
        swatch, normal, -path.direction, sampler_draw(kernel::sampler_for(swatch, i, 0), 0));
    const Vector3 weight = sample.weight / static_cast<float>(samples_at_point);
    if (sample.kind == kernel::SCATTER_TRANSPARENT) {
      appearance.transparency += weight;
    } else if (sample.kind != kernel::SCATTER_NONE) {
      appearance.color += weight * light(normalize_or(sample.direction, normal));
      const bool is_matt = sample.kind != kernel::SCATTER_GLOSSY || sample.alpha > min_matt_alpha;
      appearance.matt_albedo += is_matt ? max_component(weight) : 0.0f;
    }
  }
  return appearance;
}

// Any first few of the paths are spread over the whole picture.
std::span<const MeteredPath> compared_paths(const LightMeter &meter) {
  return meter.paths().first(std::min(compared_points, meter.paths().size()));
}

// Without their own images, those that see a texture are left out.
std::vector<Appearance> appearances_seen(const Scene &scene, const LightMeter &meter,
                                         const Sky &light, SwatchImages images) {
  std::vector<const MeteredPath *> paths;
  std::vector<ShaderSwatch> list;
  for (const MeteredPath &path : compared_paths(meter)) {
    if (images == SwatchImages::Own || !has_texture(scene.shaders[shader_of(scene, path.seen)])) {
      paths.push_back(&path);
      list.push_back(swatch_of(scene, path.seen));
    }
  }
  const Swatches swatches(scene, list, images);
  std::vector<Appearance> appearances(paths.size());
  for (Index i = 0; i < paths.size(); i++) {
    appearances[i] = appearance_of(swatches, i, *paths[i], light);
  }
  return appearances;
}

bool melts(const Appearance &appearance, Vector3 behind) {
  const auto encoded = [](Vector3 linear) {
    linear = saturate3(linear);
    return Vector3{kernel::linear_to_srgb(linear.x), kernel::linear_to_srgb(linear.y),
                   kernel::linear_to_srgb(linear.z)};
  };
  const Vector3 model = appearance.color + appearance.transparency * behind;
  return max_component(fabs(encoded(model) - encoded(behind))) < min_contrast;
}

} // namespace

float backdrop_gain(const Scene &scene, const LightMeter &meter, const Sky &light,
                    const Sky &backdrop) {
  const std::vector<Appearance> plain = appearances_seen(scene, meter, light, SwatchImages::Grey);
  constexpr std::array gains = {1.0f, 0.25f, 3.0f};
  const auto melting = [&](float gain) {
    return static_cast<float>(std::ranges::count_if(plain, [&](const Appearance &point) {
      return melts(point, backdrop(point.direction) * gain);
    }));
  };
  return melting(1) <= max_melting_share * static_cast<float>(compared_paths(meter).size())
             ? 1.0f
             : *std::ranges::min_element(gains, {}, melting);
}

float relative_brightness(const Scene &scene, const LightMeter &meter) {
  float lack = 0;
  for (const Appearance &point :
       appearances_seen(scene, meter, studio_backdrop, SwatchImages::Own)) {
    lack += std::max(1 - point.matt_albedo / metered_albedo, 0.0f);
  }
  return 1 - kernel::safe_divide(lack, static_cast<float>(compared_paths(meter).size()));
}

} // namespace tandem::scene
