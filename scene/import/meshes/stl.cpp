#include "scene/import/meshes/stl.h"

namespace tandem::scene {

Scene read_stl(const std::filesystem::path &path, util::Log &) {
  throw util::InputError({path.string()}, "this format cannot be read yet");
}

} // namespace tandem::scene
