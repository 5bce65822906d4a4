// The files that shader nodes name.
#pragma once

#include "scene/model/scene.h"

#include <set>

namespace tandem::scene {

// Those that are not in the scene's `images` or `files`, each under the key that it would have
// there, in the order in which nodes first name them. An image of several tiles gives each. They
// may not exist.
std::vector<std::string> files_read_by(const Scene &scene);

// Those, in the scene or not, of nodes that lead to an output of a shader that something has.
std::set<std::string> files_in_use(const Scene &scene);

// By any of its nodes, in the scene or not.
std::set<std::string> files_named_by(const Shader &shader, const Scene &scene);

// Renames the scene's own images and files, and tells the nodes.
void prefix_own_files(Scene &scene, const std::string &prefix);

} // namespace tandem::scene
