#include "render/output/layers.h"

#include "render/output/cryptomatte.h"
#include "render/output/pass_names.h"

#include <oneapi/tbb/parallel_for.h>

namespace tandem::render {
namespace {

using namespace kernel;

constexpr float depth_of_background = 1e10f; // As in Blender.
constexpr float min_color = 1e-4f;

float per_sample(const Film &film, std::size_t pixel) {
  const float count = film.count_at(pixel);
  return count > 0 ? 1 / count : 0;
}

float ratio_or_one(float a, float b) {
  return b > 0 ? std::min(a / b, 1e6f) : 1;
}

// The light of the catchers in a pixel, over what they would have with nothing else in the scene.
float3 catcher_ratio(const Film &film, std::size_t pixel) {
  const float3 lit = film.vector_at(PASS_CATCHER_LIT, pixel);
  const float3 bare = film.vector_at(PASS_CATCHER_BARE, pixel);
  return {ratio_or_one(lit.x, bare.x), ratio_or_one(lit.y, bare.y), ratio_or_one(lit.z, bare.z)};
}

float4 combined_at(const Film &film, std::size_t pixel, bool with_shadows) {
  const float count = film.count_at(pixel);
  float3 light = film.vector_at(PASS_COMBINED, pixel);
  float clear = film.at(PASS_COMBINED, pixel)[3];
  if (film.has(PASS_CATCHER_BACKDROP)) {
    const float cover = film.at(PASS_CATCHER_BACKDROP, pixel)[3];
    const float lit = saturate(average(catcher_ratio(film, pixel)));
    // Cycles lays objects over a world that they have already covered, which darkens their edges.
    const float open = (cover + *film.at(PASS_CATCHER_BESIDE, pixel)) * per_sample(film, pixel);
    light += with_shadows ? film.vector_at(PASS_CATCHER_BACKDROP, pixel) * (lit * open) : float3{};
    // Laid over the world, not even a holdout is clear.
    clear = !with_shadows ? clear + cover : film.spec.is_transparent ? clear + cover * lit : 0;
  }
  return count > 0 ? with_w(light / count * film.spec.exposure, saturate(1 - clear / count))
                   : float4{};
}

// What to multiply footage by, before the picture is laid over it.
float3 catcher_at(const Film &film, std::size_t pixel) {
  const float cover =
      film.has(PASS_CATCHER_BACKDROP) ? film.at(PASS_CATCHER_BACKDROP, pixel)[3] : 0;
  if (!(cover > 0)) {
    return splat3(1);
  }
  const float share = cover / (cover + std::max(film.at(PASS_COMBINED, pixel)[3], 0.0f));
  return catcher_ratio(film, pixel) * share + (1 - share);
}

// It is never zero where there is light, so that the product of the two passes loses none.
float3 color_at(const Film &film, uint pass, std::size_t pixel) {
  const float3 color = film.vector_at(pass, pixel) * per_sample(film, pixel);
  const float3 light =
      fabs(film.vector_at(pass + 1, pixel)) + fabs(film.vector_at(pass + 2, pixel));
  const auto floored = [](float value, float lit) {
    return lit > 0 ? std::max(value, min_color) : value;
  };
  return {floored(color.x, light.x), floored(color.y, light.y), floored(color.z, light.z)};
}

float3 value_at(const Film &film, const LayerType &type, std::size_t pixel) {
  const float scale = per_sample(film, pixel);
  const float first = *film.at(type.pass, pixel);
  switch (type.recipe) {
  case Recipe::MeanNumber:
    return splat3(first * scale);
  case Recipe::Transmittance: {
    const float count = *film.at(type.second, pixel);
    return splat3(count > 0 ? std::exp(-first / count) : 0);
  }
  case Recipe::Light:
    return film.vector_at(type.pass, pixel) * (scale * film.spec.exposure);
  case Recipe::LightOverColor:
    return film.vector_at(type.pass, pixel) * (scale * film.spec.exposure) /
           fmax(color_at(film, type.second, pixel), splat3(min_color));
  case Recipe::Color:
    return color_at(film, type.pass, pixel);
  case Recipe::FirstSample:
    return film.vector_at(type.pass, pixel);
  case Recipe::Depth:
    return splat3(first != 0 ? first : depth_of_background);
  case Recipe::Mist:
    return splat3(saturate(1 - first * scale));
  case Recipe::Number:
    return splat3(first);
  case Recipe::Catcher:
    return catcher_at(film, pixel);
  default:
    return film.vector_at(type.pass, pixel) * scale;
  }
}

// As in Blender, the second half points backwards too: from the next frame to this one.
float4 vector_pass_at(const Film &film, std::size_t pixel) {
  const float3 before = film.vector_at(PASS_MOTION_BEFORE, pixel);
  const float3 after = film.vector_at(PASS_MOTION_AFTER, pixel);
  return float4{before.x, before.y, 0 - after.x, 0 - after.y} * safe_divide(1, before.z);
}

Layer layer_of(const Film &film, const LayerType &type) {
  Layer layer = {{std::string(type.name), std::string(type.title), std::string(type.channels)}};
  layer.read = [&](std::size_t pixel, float *values) {
    const float4 value = type.recipe == Recipe::Motion ? vector_pass_at(film, pixel)
                                                       : with_w(value_at(film, type, pixel), 0);
    std::copy_n(std::array{value.x, value.y, value.z, value.w}.begin(), type.channels.size(),
                values);
  };
  layer.is_light = type.recipe == Recipe::Light || type.recipe == Recipe::LightOverColor;
  layer.may_be_half = type.channels == "RGB";
  return layer;
}

Layer aov_layer(const Film &film, uint index) {
  const Aov &aov = film.spec.passes.aovs[index];
  Layer layer = {{layer_name(aov), aov.name, aov.is_color ? "RGBA" : "X"}};
  if (aov.is_light_group) {
    layer = {{layer_name(aov), "Combined_" + aov.name, "RGB"}, {}, true, true};
  }
  const float factor = aov.is_light_group ? film.spec.exposure : 1;
  const PassPlace place = {PASS_AOV, film.layout.starts[PASS_AOV] + 4 * index, 4};
  layer.read = [&film, place, factor, count = layer.channels.size()](std::size_t pixel,
                                                                     float *values) {
    const float *sums = &film.sums[film.offset_of(place, pixel)];
    std::transform(sums, sums + count, values,
                   [&](float sum) { return sum * factor * per_sample(film, pixel); });
  };
  return layer;
}

} // namespace

Layer combined_layer(decltype(Layer::read) read) {
  return {{"combined", "Combined", "RGBA"}, std::move(read), true, true};
}

std::vector<Layer> layers_of(const Film &film) {
  const bool with_shadows = !film.spec.layers.contains("shadow_catcher");
  std::vector layers = {combined_layer([&film, with_shadows](std::size_t pixel, float *values) {
    const float4 value = combined_at(film, pixel, with_shadows);
    std::ranges::copy(std::array{value.x, value.y, value.z, value.w}, values);
  })};
  for (const LayerType &type : layer_types()) {
    if (!film.spec.layers.contains(std::string(type.name)) || !film.has(type.pass)) {
      continue;
    }
    if (type.recipe == Recipe::Matte) {
      add_matte_layers(film, type, layers);
    } else {
      layers.push_back(layer_of(film, type));
    }
  }
  for (uint i = 0; i < film.layout.aov_count; i++) {
    layers.push_back(aov_layer(film, i));
  }
  return layers;
}

void read_layer(const Layer &layer, std::span<float> values) {
  const std::size_t channels = layer.channels.size();
  tbb::parallel_for(std::size_t{0}, values.size() / channels,
                    [&](std::size_t pixel) { layer.read(pixel, &values[pixel * channels]); });
}

} // namespace tandem::render
