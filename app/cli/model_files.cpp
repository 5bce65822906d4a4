#include "model_files.h"

#include <algorithm>
#include <array>

namespace tandem::cli {

std::string extension_of(const std::filesystem::path &path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return extension;
}

bool is_model(const std::filesystem::path &path) {
  constexpr std::array extensions = {".gltf", ".glb", ".vrm", ".obj", ".ply",
                                     ".stl",  ".fbx", ".dae", ".vdb", ".tandem"};
  return !path.filename().string().starts_with('.') &&
         std::ranges::count(extensions, extension_of(path)) > 0;
}

} // namespace tandem::cli
