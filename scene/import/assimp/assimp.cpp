#include "scene/import/assimp/assimp.h"

#include "scene/archive/archive.h"
#include "scene/import/meshes/input_file.h"
#include "util/files.h"

namespace tandem::scene {

Scene read_collada(const std::filesystem::path &path, util::Log &log) {
  const auto bytes = static_cast<double>(util::InputFile(path).size());
  return read_collada(path, HelperLimits::for_file_of(bytes), log);
}

Scene read_collada(const std::filesystem::path &path, HelperLimits limits, util::Log &log) {
  const util::Place place = {path.string()};
  if (const TextStart start(path);
      !start.is_whole && start.text.find("<COLLADA") == std::string::npos) {
    throw util::InputError(place, "this is not a Collada file: it has no <COLLADA>");
  }
  const util::SharedMemory result = run_helper({"tandem-assimp", "Assimp", place, limits}, log);
  return scene_from_bytes(
      {reinterpret_cast<const char *>(result.bytes().data()), result.bytes().size()}, place, log);
}

} // namespace tandem::scene
