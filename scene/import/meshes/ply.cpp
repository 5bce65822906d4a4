#include "scene/import/meshes/ply.h"

namespace tandem::scene {

Scene read_ply(const std::filesystem::path &path, util::Log &) {
  throw util::InputError({path.string()}, "this format cannot be read yet");
}

} // namespace tandem::scene
