#include "render/denoise/denoise.h"

#include "render/schedule/device_choice.h"
#include "util/os/machine.h"

#include <algorithm>
#include <charconv>

namespace tandem::render {
namespace {

using kernel::float3;
using SharedPlanes = std::shared_ptr<const Planes>;

int threads_to_use(int threads) {
  return threads > 0 ? std::min(threads, util::usable_cores()) : util::usable_cores();
}

kernel::float4 four_of(const Layer &layer, std::size_t pixel) {
  std::array<float, 4> values{};
  layer.read(pixel, values.data());
  return {values[0], values[1], values[2], values[3]};
}

PixelSource colors_of(const Layer &layer) {
  return [&layer](std::size_t pixel) { return xyz(four_of(layer, pixel)); };
}

PixelSource guide_of(const Film &film, kernel::uint pass) {
  return [&film, pass](std::size_t pixel) {
    const float3 mean = film.vector_at(pass, pixel) / std::max(film.count_at(pixel), 1.0f);
    return fmin(fmax(mean, kernel::splat3(-1)), kernel::splat3(1));
  };
}

void replace_colors(Layer &layer, const SharedPlanes &planes, std::size_t plane) {
  layer.read = [noisy = layer.read, planes, plane](std::size_t pixel, float *values) {
    noisy(pixel, values);
    const float3 clean = planes->at(plane, pixel);
    std::ranges::copy(std::array{clean.x, clean.y, clean.z}, values);
  };
}

// For shadows that lie in the alpha channel. What is wholly clear or wholly opaque stays so.
void replace_alpha(Layer &layer, const SharedPlanes &planes, std::size_t plane) {
  layer.read = [noisy = layer.read, planes, plane](std::size_t pixel, float *values) {
    constexpr float faintest = 0.01f;
    noisy(pixel, values);
    const float alpha = kernel::saturate(1 - planes->at(plane, pixel).y);
    values[3] = (values[3] == 0 || values[3] == 1) && std::abs(alpha - values[3]) < faintest
                    ? values[3]
                    : alpha;
  };
}

} // namespace

void check_denoiser() {
  Denoiser().start({.threads = 1}, {});
}

DenoiserSetup denoiser_setup(const DeviceOptions &options, int threads, WorkerPool &workers,
                             const std::stop_token &stop) {
  const DeviceChoice choice = DeviceChoice::parse(options.devices);
  DenoiserSetup setup = {.threads = threads_to_use(threads),
                         .may_use_gpu = choice.automatic || choice.any_opencl,
                         .step_seconds = options.device_timeout_seconds,
                         .cache_folder = options.cache_folder};
  if (setup.may_use_gpu || !choice.wants_opencl()) {
    return setup;
  }
  for (const device::DeviceInfo &device : workers.list_ahead(options, stop)) {
    if (is_used_by_auto(device) && device.uuid.size() == 2 * setup.gpu_uuid.size()) {
      for (std::size_t i = 0; i < setup.gpu_uuid.size(); i++) {
        const char *digits = &device.uuid[2 * i];
        std::from_chars(digits, digits + 2, setup.gpu_uuid[i], 16);
      }
      setup.may_use_gpu = true;
      break;
    }
  }
  return setup;
}

bool repays_starting_gpu(const Film &film, int threads) {
  constexpr std::size_t pixels_a_thread = 1 << 16;
  return film.spec.region.pixels() > pixels_a_thread * threads_to_use(threads);
}

std::vector<Layer> denoise_layers(const Film &film, Denoiser &denoiser, const DenoiserSetup &setup,
                                  util::Log &log, const Denoiser::ShouldStop &should_stop) {
  std::vector<Layer> layers = layers_of(film);
  Layer noisy = layers[0];
  noisy.name = "noisy_image";
  noisy.title = "Noisy Image";
  const auto catcher = std::ranges::find(layers, "shadow_catcher", &PassInfo::name);
  const bool has_shadows =
      film.has(kernel::PASS_CATCHER_LIT) && (film.spec.is_transparent || catcher != layers.end());
  const bool has_guides =
      film.has(kernel::PASS_GUIDE_ALBEDO) && film.has(kernel::PASS_GUIDE_NORMAL);
  NoisyImages images = {{film.spec.region.width, film.spec.region.height, has_guides ? 2U : 0U,
                         has_shadows ? 2U : 1U}};
  if (has_guides) {
    images.sources = {guide_of(film, kernel::PASS_GUIDE_ALBEDO),
                      guide_of(film, kernel::PASS_GUIDE_NORMAL)};
  }
  images.sources.push_back(colors_of(noisy));
  if (has_shadows && catcher != layers.end()) {
    images.sources.push_back(colors_of(*catcher));
  } else if (has_shadows) {
    images.sources.emplace_back(
        [&](std::size_t pixel) { return kernel::splat3(1 - four_of(noisy, pixel).w); });
  }

  const SharedPlanes planes = denoiser.denoise(images, setup, log, should_stop);
  const std::size_t first = images.shape.guides;
  replace_colors(layers[0], planes, first);
  if (has_shadows && catcher != layers.end()) {
    replace_colors(*catcher, planes, first + 1);
  } else if (has_shadows) {
    replace_alpha(layers[0], planes, first + 1);
  }
  layers.push_back(noisy);
  return layers;
}

} // namespace tandem::render
