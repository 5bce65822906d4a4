#include "scene/import/gltf/gltf.h"

namespace tandem::scene {

Imported read_gltf(const std::filesystem::path &path, const ImportChoices &, util::Log &) {
  throw util::InputError({path.string()}, "this format cannot be read yet");
}

} // namespace tandem::scene
