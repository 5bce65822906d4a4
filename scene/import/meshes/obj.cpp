#include "scene/import/meshes/obj.h"

namespace tandem::scene {

Scene read_obj(const std::filesystem::path &path, util::Log &) {
  throw util::InputError({path.string()}, "this format cannot be read yet");
}

} // namespace tandem::scene
