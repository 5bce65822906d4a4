// A scene as a flat list of its fields.
#pragma once

#include "scene/model/scene.h"

#include <functional>

namespace tandem::test {

struct SceneField {
  std::string path;   // "meshes[0].slots[1].smooth"
  std::string member; // The same for that field of each slot.
  std::string text;
  std::string default_text;
  // Sets the last of its numbers, as nearly as it can, and returns the old. Empty if it has none.
  std::function<double(double)> exchange;
};

// Throws if two names in scene/archive/fields.h lead to one member.
std::vector<SceneField> fields_of(scene::Scene &scene);

// "path = text (default)" for each field.
std::vector<std::string> lines_of(scene::Scene scene);

} // namespace tandem::test
