// Reads a scene from a file of any format.
#pragma once

#include "scene/model/scene.h"
#include "util/log.h"

#include <filesystem>

namespace tandem::scene {

// Each is a name or a number; empty for the file's default.
struct ImportChoices {
  std::string scene;
  std::string variant;
};

struct Imported {
  Scene scene;
  std::string format; // Such as "glTF".
  // What there was to choose from.
  std::vector<std::string> scenes;
  std::vector<std::string> variants;
  // The files that the reader took in besides the first: includes, buffers and material libraries.
  std::vector<std::filesystem::path> sources;
  // Images that the file names, whether this scene and variant use them or not. They may not exist.
  std::vector<std::filesystem::path> named_images;
};

// The scene is valid, in its rest pose, and not yet staged. What is not used gives a warning.
// Throws util::InputError with the file and the cause.
Imported import_scene(const std::filesystem::path &path, const ImportChoices &choices,
                      util::Log &log);

} // namespace tandem::scene
