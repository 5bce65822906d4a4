#include "scene/compile/textures/image_jobs.h"

#include "scene/compile/textures/mip_levels.h"
#include "scene/compile/textures/texels.h"
#include "util/files.h"
#include "util/image/decode.h"
#include "util/os/file.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <utility>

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

// Keeps many threads from holding a large image each.
class WorkingMemory {
public:
  explicit WorkingMemory(std::size_t bytes) : limit_(bytes) {}

  class Claim {
  public:
    explicit Claim(WorkingMemory &memory) : memory_(memory) {}
    Claim(const Claim &) = delete;
    Claim &operator=(const Claim &) = delete;
    ~Claim() {
      const std::scoped_lock lock(memory_.mutex_);
      memory_.taken_ -= bytes_;
      memory_.freed_.notify_all();
    }

    // Waits for room. Only the first call counts.
    void take(std::size_t bytes) {
      std::unique_lock lock(memory_.mutex_);
      if (bytes_ == 0) {
        memory_.freed_.wait(
            lock, [&] { return memory_.taken_ == 0 || memory_.taken_ + bytes <= memory_.limit_; });
        memory_.taken_ += bytes_ = bytes;
      }
    }

  private:
    WorkingMemory &memory_;
    std::size_t bytes_ = 0;
  };

private:
  std::size_t limit_;
  std::size_t taken_ = 0;
  std::mutex mutex_;
  std::condition_variable freed_;
};

util::Raster decode_named(const Scene &scene, const std::string &path, PixelAllowance &allowance,
                          const util::LevelChoice &choose_level) {
  if (path.empty()) {
    throw util::InputError({}, "an image node has no filename");
  }
  const auto embedded = scene.files.find(path);
  const bool is_embedded = embedded != scene.files.end();
  if (is_embedded && embedded->second.empty()) {
    throw util::InputError({path}, "the file was missing or empty when the scene was saved");
  }
  util::Raster image = is_embedded ? util::decode_image(embedded->second, path, false, choose_level)
                                   : util::read_image(path, choose_level);
  allowance.spend(image, is_embedded ? embedded->second.size() : util::FileStamp::of(path).size,
                  path);
  return image;
}

// Looks at the start of the file.
void prepare_job(const Scene &scene, ImageJob &job) {
  const std::string &path = job.requests[0].path;
  try {
    const auto embedded = scene.files.find(path);
    const std::string start = embedded != scene.files.end()
                                  ? embedded->second.substr(0, util::image_signature_bytes)
                                  : util::read_file(path, util::image_signature_bytes);
    if (!start.empty()) {
      util::prepare_to_decode(start);
    }
    for (TextureRequest &request : job.requests) {
      const bool file_decides = request.color_space == ColorSpace::Automatic ||
                                request.color_space == ColorSpace::SrgbBlendedAsLight;
      if (file_decides && util::declares_linear(start)) {
        request.color_space = ColorSpace::Linear;
      }
    }
  } catch (const util::InputError &) {
    // Decoding will tell of it.
  }
}

// Only for a fault of the file. Those of the machine, such as a lack of memory, end the render.
util::Raster decode_or_magenta(const Scene &scene, ImageJob &job, PixelAllowance &allowance,
                               const util::LevelChoice &choose_level) {
  try {
    return decode_named(scene, job.requests[0].path, allowance, choose_level);
  } catch (const util::AbsurdImage &) {
    throw;
  } catch (const util::InputError &error) {
    job.problem = error.what();
    job.weight.size = {1, 1};
    return {1, 1, 3, util::ChannelType::Byte, true, {std::byte{255}, std::byte{0}, std::byte{255}}};
  }
}

// Not if the image is another than that which the levels were chosen for.
bool is_tiled(const ImageDetail &detail, ImageSize size) {
  return detail.cell_levels.size() == size.tiles().texels();
}

int finest_level(const ImageDetail &detail, ImageSize size) {
  if (is_tiled(detail, size)) {
    return std::ranges::min(detail.cell_levels);
  }
  return detail.max_side > 0 ? size.level_within(detail.max_side) : 0;
}

// Textures of one image share their texels if this is the same. A filter depends on more than the
// form.
struct BlockKey {
  TexelForm form;
  uint format = 0;
  bool is_premultiplied = false;
  bool is_data = false;

  bool operator==(const BlockKey &) const = default;
};

// `image` may be a mip level. Returns the texture, with an offset into the job's blocks.
kernel::KernelTexture add_block(const util::Raster &image, const BlockKey &key, uint format,
                                ImageJob &job) {
  const ImageSize size = job.weight.size;
  Texels texels = {{image.width, image.height},
                   format,
                   key.is_premultiplied,
                   key.is_data,
                   make_texels(image, key.form)};
  job.weight.whole_bytes += size.texels() * texel_bytes(format);
  if (is_tiled(job.detail, size)) {
    texels = {.size = size,
              .format = format | kernel::TEXTURE_TILED,
              .words = tiled_words(texels, TileLayout(size, job.detail.cell_levels))};
  } else if (job.detail.max_side > 0) {
    texels = shrunk(texels, size.at_level(finest_level(job.detail, size)));
  }
  job.weight.texel_bytes += texel_bytes(texels.format);
  const auto offset = static_cast<uint>(job.count_words());
  job.blocks.push_back(std::move(texels.words));
  return {offset, static_cast<uint>(texels.size.width), static_cast<uint>(texels.size.height),
          texels.format};
}

void add_textures(const util::Raster &image, const util::ColorConfig *config, ImageJob &job) {
  const bool is_whole = job.detail == ImageDetail{};
  std::vector<BlockKey> keys;
  std::vector<kernel::KernelTexture> textures;
  const auto add = [&](const util::Raster &pixels, const TextureRequest &request) {
    const uint format = texture_format(pixels, request);
    const bool is_data = request.color_space == ColorSpace::Data;
    const TexelForm form = texel_form(pixels, request);
    const BlockKey key =
        is_whole ? BlockKey{form}
                 : BlockKey{form, format, request.alpha != AlphaMode::ChannelPacked, is_data};
    const auto block = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
    if (block == keys.size()) {
      keys.push_back(key);
      textures.push_back(add_block(pixels, key, format, job));
    }
    job.textures.push_back(textures[block]);
    job.textures.back().format = is_whole ? format : textures[block].format;
  };
  for (TextureRequest request : job.requests) {
    // A small level of a large image is stored as the whole would be.
    if (request.color_space == ColorSpace::SrgbBlendedAsLight &&
        std::cmp_greater(job.weight.size.texels(), max_pixels_made_linear)) {
      request.color_space = ColorSpace::Automatic;
    }
    if (request.converted_from.empty() || config == nullptr) {
      add(image, request);
    } else {
      add(made_linear(image, config->to_linear(request.converted_from)), request);
    }
  }
}

void run_image_job(const Scene &scene, const util::ColorConfig *config, ImageJob &job,
                   PixelAllowance &allowance, WorkingMemory &memory) {
  if (const auto given = scene.images.find(job.requests[0].path); given != scene.images.end()) {
    job.weight.size = {given->second.width, given->second.height};
    add_textures(given->second, config, job);
    return;
  }
  WorkingMemory::Claim claim(memory);
  const auto choose_level = [&](std::int64_t width, std::int64_t height) {
    // The decoded pixels and the texels, in 16 bits.
    constexpr std::size_t working_bytes_a_pixel = 16;
    job.weight.size = {static_cast<int>(width), static_cast<int>(height)};
    claim.take(job.weight.size.texels() * working_bytes_a_pixel);
    return job.detail.takes_levels_from_file ? finest_level(job.detail, job.weight.size) : 0;
  };
  // A thread that waits within this job must not start another, which could wait for its memory.
  tbb::this_task_arena::isolate(
      [&] { add_textures(decode_or_magenta(scene, job, allowance, choose_level), config, job); });
}

} // namespace

std::size_t ImageJob::count_words() const {
  std::size_t total = 0;
  for (const std::vector<uint> &block : blocks) {
    total += block.size();
  }
  return total;
}

bool run_image_jobs(const Scene &scene, const util::ColorConfig *config, std::span<ImageJob> jobs,
                    const JobLimits &limits) {
  for (ImageJob &job : jobs) {
    if (!scene.images.contains(job.requests[0].path)) {
      prepare_job(scene, job);
    }
  }
  PixelAllowance allowance;
  WorkingMemory memory(limits.working_bytes);
  std::atomic<std::size_t> made = 0;
  std::atomic<bool> all_fit = true;
  tbb::parallel_for(std::size_t{0}, jobs.size(), [&](std::size_t i) {
    if (all_fit) {
      run_image_job(scene, config, jobs[i], allowance, memory);
      const std::size_t total = made += jobs[i].weight.whole_bytes;
      if (limits.fits && !limits.fits(total)) {
        all_fit = false;
      }
    }
  });
  // One that failed may have lacked memory that another has freed since, so it is tried alone.
  for (ImageJob &job : jobs) {
    if (all_fit && !job.problem.empty()) {
      job = {job.requests, job.detail};
      run_image_job(scene, config, job, allowance, memory);
    }
  }
  return all_fit;
}

} // namespace tandem::scene
