// The images that shaders ask for.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/shader/node_compiler.h"
#include "util/image/image.h"
#include "util/log.h"

#include <map>

namespace tandem::scene {

class TextureList {
public:
  // The index into `textures`. Equal requests share one.
  kernel::uint add(const TextureRequest &request, const util::Place &place);

  // Takes each image from `in_memory`, or else from its file, and appends it in its own bit depth.
  // One that cannot be read gives a warning and is magenta, as in Cycles.
  void load(const std::map<std::string, util::Raster> &in_memory, kernel::FlatScene &flat,
            util::Log &log) const;

private:
  std::map<TextureRequest, kernel::uint> indices_;
  std::vector<std::pair<TextureRequest, util::Place>> requests_;
};

} // namespace tandem::scene
