#include "scene/compile/textures/textures.h"

#include "scene/compile/textures/texels.h"
#include "util/files.h"
#include "util/image/decode.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <limits>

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

// One image, and all the textures that are made of it.
struct ImageJob {
  std::string path;
  std::vector<uint> textures;
  std::string problem;
  // The words of each different form. A texture's offset is at first an index into these.
  std::vector<std::vector<uint>> blocks;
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
    return decode_named(scene, job.path, allowance);
  } catch (const util::AbsurdImage &) {
    throw;
  } catch (const util::InputError &error) {
    job.problem = error.what();
    return {1, 1, 3, util::ChannelType::Byte, true, {std::byte{255}, std::byte{0}, std::byte{255}}};
  }
}

kernel::KernelTexture add_texture(const util::Raster &image, const TextureRequest &request,
                                  std::vector<TexelForm> &forms, ImageJob &job) {
  const TexelForm form = texel_form(image, request);
  const auto block = static_cast<uint>(std::find(forms.begin(), forms.end(), form) - forms.begin());
  if (block == forms.size()) {
    forms.push_back(form);
    job.blocks.push_back(make_texels(image, form));
  }
  return {block, static_cast<uint>(image.width), static_cast<uint>(image.height),
          texture_format(image, request)};
}

void append_blocks(ImageJob &job, kernel::FlatScene &flat) {
  std::vector<uint> offsets;
  for (const std::vector<uint> &block : job.blocks) {
    offsets.push_back(static_cast<uint>(flat.texture_words.size()));
    flat.texture_words.insert(flat.texture_words.end(), block.begin(), block.end());
  }
  job.blocks.clear();
  for (const uint texture : job.textures) {
    flat.textures[texture].offset = offsets[flat.textures[texture].offset];
  }
}

std::size_t count_words(const std::vector<ImageJob> &jobs) {
  std::size_t total = 0;
  for (const ImageJob &job : jobs) {
    for (const std::vector<uint> &block : job.blocks) {
      total += block.size();
    }
  }
  if (total > std::numeric_limits<uint>::max()) {
    throw util::InputError({}, "the scene's textures take more than 16 GiB");
  }
  return total;
}

} // namespace

uint TextureList::add(const TextureRequest &request, const util::Place &place) {
  const auto [entry, is_new] = indices_.try_emplace(request, static_cast<uint>(requests_.size()));
  if (is_new) {
    requests_.emplace_back(request, place);
  }
  return entry->second;
}

std::vector<TextureRequest> TextureList::requests() const {
  std::vector<TextureRequest> all;
  all.reserve(requests_.size());
  for (const auto &[request, place] : requests_) {
    all.push_back(request);
  }
  return all;
}

const util::ColorConfig *TextureList::color_config() {
  if (!color_config_) {
    color_config_ = util::ColorConfig::from_environment();
  }
  return color_config_ ? &*color_config_ : nullptr;
}

void TextureList::load(kernel::FlatScene &flat, util::Log &log) const {
  std::vector<ImageJob> jobs;
  // Requests sort by their path first.
  for (const auto &[request, texture] : indices_) {
    if (jobs.empty() || jobs.back().path != request.path) {
      jobs.push_back({request.path});
      if (!scene_.images.contains(request.path)) {
        prepare_decoder(scene_, request.path);
      }
    }
    jobs.back().textures.push_back(texture);
  }

  flat.texture_words = {};
  flat.textures.resize(requests_.size());
  PixelAllowance allowance;
  const auto run = [&](ImageJob &job) {
    const auto given = scene_.images.find(job.path);
    const bool is_given = given != scene_.images.end();
    const util::Raster decoded =
        is_given ? util::Raster{} : decode_or_magenta(scene_, job, allowance);
    std::vector<TexelForm> forms;
    for (const uint texture : job.textures) {
      const TextureRequest &request = requests_[texture].first;
      const util::Raster &image = is_given ? given->second : decoded;
      flat.textures[texture] =
          request.converted_from.empty() || !color_config_
              ? add_texture(image, request, forms, job)
              : add_texture(made_linear(image, color_config_->to_linear(request.converted_from)),
                            request, forms, job);
    }
  };
  tbb::parallel_for(std::size_t{0}, jobs.size(), [&](std::size_t i) { run(jobs[i]); });
  // One that failed may have lacked memory that another has freed since, so it is tried alone.
  for (ImageJob &job : jobs) {
    if (!job.problem.empty()) {
      job = {job.path, job.textures};
      run(job);
    }
  }

  flat.texture_words.reserve(count_words(jobs));
  for (ImageJob &job : jobs) {
    if (!job.problem.empty()) {
      log.warn_once(requests_[job.textures.front()].second,
                    job.problem + "; magenta is used instead");
    }
    append_blocks(job, flat);
  }
}

} // namespace tandem::scene
