#include "render/denoise/denoise.h"

#include "render/denoise/job.h"
#include "util/error.h"
#include "util/files.h"
#include "util/os/machine.h"
#include "util/os/process.h"

#include <oneapi/tbb/parallel_for.h>

#include <cstring>

namespace tandem::render {
namespace {

using kernel::float3;

// Shared with the denoiser.
class Planes {
public:
  explicit Planes(const DenoiseJob &job)
      : pixels_(std::size_t{job.width} * job.height),
        memory_(sizeof(job) + 3 * sizeof(float) * pixels_ * (job.guides + job.images)) {
    std::memcpy(memory_.bytes().data(), &job, sizeof(job));
  }

  [[nodiscard]] float *at(std::size_t plane, std::size_t pixel) const {
    return reinterpret_cast<float *>(memory_.bytes().data() + sizeof(DenoiseJob)) +
           3 * (plane * pixels_ + pixel);
  }

  // Returns its number.
  template <class Source> std::size_t add(const Source &source) {
    tbb::parallel_for(std::size_t{0}, pixels_, [&](std::size_t pixel) {
      const float3 value = source(pixel);
      std::ranges::copy(std::array{value.x, value.y, value.z}, at(count_, pixel));
    });
    return count_++;
  }

  void denoise(const std::function<bool()> &should_stop) const {
    constexpr double poll_seconds = 0.02;
    util::ChildProcess denoiser(util::installed_file("bin/tandem-denoise"), {});
    util::Channel &channel = denoiser.channel();
    channel.send_some("\n", &memory_);
    std::string answer;
    while (!answer.ends_with('\n')) {
      if (should_stop && should_stop()) {
        throw util::Cancelled();
      }
      const std::optional<std::string> ending = denoiser.ending();
      const std::string &output = denoiser.output();
      channel.wait(false, poll_seconds);
      channel.receive_some(answer);
      if (ending && !answer.ends_with('\n')) {
        throw util::Error("the denoiser " + *ending + (output.empty() ? "" : ": " + output));
      }
    }
    if (answer.size() > 1) {
      throw util::Error(answer.substr(0, answer.size() - 1));
    }
  }

private:
  std::size_t pixels_;
  std::size_t count_ = 0;
  util::SharedMemory memory_;
};

kernel::float4 four_of(const Layer &layer, std::size_t pixel) {
  std::array<float, 4> values{};
  layer.read(pixel, values.data());
  return {values[0], values[1], values[2], values[3]};
}

void replace_colors(Layer &layer, const std::shared_ptr<Planes> &planes) {
  const std::size_t plane =
      planes->add([&](std::size_t pixel) { return xyz(four_of(layer, pixel)); });
  layer.read = [noisy = layer.read, planes, plane](std::size_t pixel, float *values) {
    noisy(pixel, values);
    std::copy_n(planes->at(plane, pixel), 3, values);
  };
}

// For shadows that lie in the alpha channel. What is wholly clear or wholly opaque stays so.
void replace_alpha(Layer &layer, const std::shared_ptr<Planes> &planes) {
  const std::size_t plane =
      planes->add([&](std::size_t pixel) { return kernel::splat3(1 - four_of(layer, pixel).w); });
  layer.read = [noisy = layer.read, planes, plane](std::size_t pixel, float *values) {
    constexpr float faintest = 0.01f;
    noisy(pixel, values);
    const float alpha = kernel::saturate(1 - planes->at(plane, pixel)[1]);
    values[3] = (values[3] == 0 || values[3] == 1) && std::abs(alpha - values[3]) < faintest
                    ? values[3]
                    : alpha;
  };
}

} // namespace

void check_denoiser() {
  Planes({}).denoise({});
}

std::vector<Layer> denoise_layers(const Film &film, int threads,
                                  const std::function<bool()> &should_stop) {
  const int cores = util::usable_cores();
  std::vector<Layer> layers = layers_of(film);
  Layer noisy = layers[0];
  noisy.name = "noisy_image";
  noisy.title = "Noisy Image";
  const auto catcher = std::ranges::find(layers, "shadow_catcher", &PassInfo::name);
  const bool has_shadows =
      film.has(kernel::PASS_CATCHER_LIT) && (film.spec.is_transparent || catcher != layers.end());
  const bool has_guides =
      film.has(kernel::PASS_GUIDE_ALBEDO) && film.has(kernel::PASS_GUIDE_NORMAL);
  const auto planes = std::make_shared<Planes>(
      DenoiseJob{film.spec.region.width, film.spec.region.height, has_guides ? 2U : 0U,
                 has_shadows ? 2U : 1U, threads > 0 ? std::min(threads, cores) : cores});
  if (has_guides) {
    for (const kernel::uint guide : {kernel::PASS_GUIDE_ALBEDO, kernel::PASS_GUIDE_NORMAL}) {
      planes->add([&](std::size_t pixel) {
        const float3 mean = film.vector_at(guide, pixel) / std::max(film.count_at(pixel), 1.0f);
        return fmin(fmax(mean, kernel::splat3(-1)), kernel::splat3(1));
      });
    }
  }
  replace_colors(layers[0], planes);
  if (has_shadows && catcher != layers.end()) {
    replace_colors(*catcher, planes);
  } else if (has_shadows) {
    replace_alpha(layers[0], planes);
  }
  planes->denoise(should_stop);
  layers.push_back(noisy);
  return layers;
}

} // namespace tandem::render
