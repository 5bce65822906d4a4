// Rewrites the meshes of a Collada file so that Assimp can read them: it knows no holes, and
// rounds each coordinate to a float.
#pragma once

#include "scene/import/far_models.h"

#include <pugixml.hpp>

namespace tandem::scene::assimp {

// As many as there are before any word that is no number.
std::vector<double> numbers_in(pugi::xml_node element);

// Returns what was taken from the positions of each geometry that lies far out, by its ID.
std::map<std::string, Point> prepare_meshes(pugi::xml_node root, const util::Place &place,
                                            util::Log &log);

} // namespace tandem::scene::assimp
