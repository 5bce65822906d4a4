#include "scene/import/assimp/assimp.h"

namespace tandem::scene {

Imported read_assimp(const std::filesystem::path &path, util::Log &) {
  throw util::InputError({path.string()}, "this format cannot be read yet");
}

} // namespace tandem::scene
