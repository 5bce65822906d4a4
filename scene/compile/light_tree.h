// Builds the tree that kernel/light/tree.h samples.
#pragma once

#include "scene/compile/light_cluster.h"

#include <vector>

namespace tandem::scene {

// Fills light_nodes, sets the leaves in light_words, and appends the tree's tables to it. An
// emitter that is near must have some power.
void build_light_tree(std::vector<Emitter> emitters, kernel::FlatScene &flat);

} // namespace tandem::scene
