#include "scene/compile/textures/image_jobs.h"

#include "scene/compile/textures/texels.h"
#include "util/files.h"
#include "util/image/decode.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>

namespace tandem::scene {
namespace {

using kernel::uint;

// Keeps many small files, each of them believable, from filling the memory together.
class PixelAllowance {
public:
  void spend(const util::Raster &image, std::size_t file_size, const std::string &name) {
    const std::int64_t cost = std::int64_t{image.width} * image.height -
                              pixels_for_a_byte * static_cast<std::int64_t>(file_size);
    spent_ += std::max<std::int64_t>(cost, 0);
    if (spent_ > free_pixels) {
      throw util::AbsurdImage({name},
                              fmt::format("this and other nearly empty images have more than "
                                          "{} pixels in all",
                                          free_pixels));
    }
  }

private:
  static constexpr std::int64_t free_pixels = 1 << 29;
  static constexpr std::int64_t pixels_for_a_byte = 1024;
  std::atomic<std::int64_t> spent_ = 0;
};

util::Raster decode_named(const Scene &scene, const std::string &path, PixelAllowance &allowance) {
  if (path.empty()) {
    throw util::InputError({}, "an image node has no filename");
  }
  const auto embedded = scene.files.find(path);
  const bool is_embedded = embedded != scene.files.end();
  if (is_embedded && embedded->second.empty()) {
    throw util::InputError({path}, "the file was missing or empty when the scene was saved");
  }
  util::Raster image =
      is_embedded ? util::decode_image(embedded->second, path) : util::read_image(path);
  std::error_code ignored;
  allowance.spend(image,
                  is_embedded ? embedded->second.size() : std::filesystem::file_size(path, ignored),
                  path);
  return image;
}

void prepare_decoder(const Scene &scene, const std::string &path) {
  try {
    const auto embedded = scene.files.find(path);
    const std::string start = embedded != scene.files.end()
                                  ? embedded->second.substr(0, util::image_signature_bytes)
                                  : util::read_file(path, util::image_signature_bytes);
    if (!start.empty()) {
      util::prepare_to_decode(start);
    }
  } catch (const util::InputError &) {
    // Decoding will tell of it.
  }
}

// Only for a fault of the file. Those of the machine, such as a lack of memory, end the render.
util::Raster decode_or_magenta(const Scene &scene, ImageJob &job, PixelAllowance &allowance) {
  try {
    return decode_named(scene, job.requests[0].path, allowance);
  } catch (const util::AbsurdImage &) {
    throw;
  } catch (const util::InputError &error) {
    job.problem = error.what();
    return {1, 1, 3, util::ChannelType::Byte, true, {std::byte{255}, std::byte{0}, std::byte{255}}};
  }
}

void run_image_job(const Scene &scene, const util::ColorConfig *config, ImageJob &job,
                   PixelAllowance &allowance) {
  const auto given = scene.images.find(job.requests[0].path);
  const bool is_given = given != scene.images.end();
  const util::Raster decoded = is_given ? util::Raster{} : decode_or_magenta(scene, job, allowance);
  std::vector<TexelForm> forms;
  std::vector<uint> offsets;
  const auto add = [&](const util::Raster &image, const TextureRequest &request) {
    const TexelForm form = texel_form(image, request);
    const auto block = static_cast<std::size_t>(std::ranges::find(forms, form) - forms.begin());
    if (block == forms.size()) {
      forms.push_back(form);
      offsets.push_back(static_cast<uint>(job.count_words()));
      job.blocks.push_back(make_texels(image, form));
    }
    job.textures.push_back({offsets[block], static_cast<uint>(image.width),
                            static_cast<uint>(image.height), texture_format(image, request)});
  };
  const util::Raster &image = is_given ? given->second : decoded;
  for (const TextureRequest &request : job.requests) {
    if (request.converted_from.empty() || config == nullptr) {
      add(image, request);
    } else {
      add(made_linear(image, config->to_linear(request.converted_from)), request);
    }
  }
}

} // namespace

std::size_t ImageJob::count_words() const {
  std::size_t total = 0;
  for (const std::vector<uint> &block : blocks) {
    total += block.size();
  }
  return total;
}

void run_image_jobs(const Scene &scene, const util::ColorConfig *config, std::span<ImageJob> jobs) {
  for (const ImageJob &job : jobs) {
    if (!scene.images.contains(job.requests[0].path)) {
      prepare_decoder(scene, job.requests[0].path);
    }
  }
  PixelAllowance allowance;
  tbb::parallel_for(std::size_t{0}, jobs.size(),
                    [&](std::size_t i) { run_image_job(scene, config, jobs[i], allowance); });
  // One that failed may have lacked memory that another has freed since, so it is tried alone.
  for (ImageJob &job : jobs) {
    if (!job.problem.empty()) {
      job = {job.requests};
      run_image_job(scene, config, job, allowance);
    }
  }
}

} // namespace tandem::scene
