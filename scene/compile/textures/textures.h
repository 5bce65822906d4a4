// The images that shaders ask for.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/model/scene.h"
#include "scene/shader/node_compiler.h"
#include "util/log.h"

#include <map>

namespace tandem::scene {

class TextureList {
public:
  explicit TextureList(const Scene &scene) : scene_(scene) {}

  // The index into `textures`. Equal requests share one.
  kernel::uint add(const TextureRequest &request, const util::Place &place);

  // Takes each image from the scene, or else from its file, and stores it in its own bit depth.
  // A missing or damaged one gives a warning and is magenta, as in Cycles. An absurd one throws, as
  // does a failure of the machine.
  void load(kernel::FlatScene &flat, util::Log &log) const;

  // By index.
  [[nodiscard]] std::vector<TextureRequest> requests() const;

  // That of $OCIO, read on first use; null if there is none.
  const util::ColorConfig *color_config();

  [[nodiscard]] const std::map<std::string, std::string> &embedded_files() const {
    return scene_.files;
  }

private:
  const Scene &scene_;
  std::optional<util::ColorConfig> color_config_;
  std::map<TextureRequest, kernel::uint> indices_;
  std::vector<std::pair<TextureRequest, util::Place>> requests_;
};

} // namespace tandem::scene
