#include "scene/archive/archive.h"

namespace tandem::scene {

Scene read_archive(const std::filesystem::path &path, util::Log &) {
  throw util::InputError({path.string()}, "this format cannot be read yet");
}
void write_archive(const std::filesystem::path &path, Scene, util::Log &) {
  throw util::InputError({path.string()}, "this format cannot be written yet");
}

} // namespace tandem::scene
