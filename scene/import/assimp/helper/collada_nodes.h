// What Assimp would lose of a Collada file's nodes.
#pragma once

#include "scene/import/far_models.h"

#include <pugixml.hpp>

namespace tandem::scene::assimp {

struct NodeFacts {
  std::optional<Point> origin; // In its parent, with all its digits.
  bool is_hidden = false;
  std::string target; // The ID of the node that its camera or lamp points at.
};

// By ID, which is Assimp's name for a node. Each node is given one that no other has.
std::map<std::string, NodeFacts> read_node_facts(pugi::xml_node root, const util::Place &place,
                                                 util::Log &log);

} // namespace tandem::scene::assimp
