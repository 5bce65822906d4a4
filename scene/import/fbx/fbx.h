// Autodesk's FBX, of 2011 or later. Assimp is not used: it drops visibility, targets, orthographic
// lenses, the materials of instances, the shapes of curves, and half of each coordinate's digits.
#pragma once

#include "scene/model/scene.h"
#include "util/log.h"

#include <filesystem>

namespace tandem::scene {

Scene read_fbx(const std::filesystem::path &path, util::Log &log);

} // namespace tandem::scene
