// Decodes images in parallel, and turns each into the texels of all the textures made of it.
#pragma once

#include "kernel/layout/shading.h"
#include "scene/model/scene.h"
#include "scene/shader/node_compiler.h"
#include "util/color_config.h"

#include <span>

namespace tandem::scene {

struct ImageJob {
  std::vector<TextureRequest> requests; // All of one image.

  std::string problem;                         // If so, it is magenta.
  std::vector<kernel::KernelTexture> textures; // For each request. Offsets count through `blocks`.
  std::vector<std::vector<kernel::uint>> blocks; // The words of each different form.

  [[nodiscard]] std::size_t count_words() const;
};

// `config` may be null.
void run_image_jobs(const Scene &scene, const util::ColorConfig *config, std::span<ImageJob> jobs);

} // namespace tandem::scene
