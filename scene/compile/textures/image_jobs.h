// Decodes images in parallel, and turns each into the texels of all the textures made of it.
#pragma once

#include "scene/compile/textures/tile_layout.h"
#include "scene/model/scene.h"
#include "scene/shader/node_compiler.h"
#include "util/color_config.h"

#include <functional>

namespace tandem::scene {

// How much of an image is stored. By default, all of it as it is.
struct ImageDetail {
  int max_side = 0;                      // If set, the one mip level that is no larger.
  std::vector<std::uint8_t> cell_levels; // If set, tiles.
  // The tools that write mip levels average sRGB as it is stored, which darkens fine detail.
  bool takes_levels_from_file = true;

  bool operator==(const ImageDetail &) const = default;
};

// Of all the textures made of an image, however much of it is stored.
struct ImageWeight {
  ImageSize size;
  std::size_t whole_bytes = 0;
  std::size_t texel_bytes = 0; // As it is stored now.
};

struct ImageJob {
  std::vector<TextureRequest> requests; // All of one image.
  ImageDetail detail;

  std::string problem; // If so, it is magenta.
  ImageWeight weight;
  std::vector<kernel::KernelTexture> textures; // For each request. Offsets count through `blocks`.
  std::vector<std::vector<kernel::uint>> blocks; // The words of each different form.

  [[nodiscard]] std::size_t count_words() const;
};

struct JobLimits {
  // For the images that are being decoded. One at a time may take more.
  std::size_t working_bytes = 0;
  // If set, it is told the bytes that the jobs have made so far, from any thread.
  std::function<bool(std::size_t)> fits;
};

// `config` may be null. Returns false, with some of them undone, once they do not fit.
bool run_image_jobs(const Scene &scene, const util::ColorConfig *config, std::span<ImageJob> jobs,
                    const JobLimits &limits);

} // namespace tandem::scene
