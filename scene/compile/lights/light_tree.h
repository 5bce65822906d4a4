// Builds the tree that kernel/light/tree.h samples.
#pragma once

#include "scene/compile/lights/light_cluster.h"

#include <vector>

namespace tandem::scene {

// Fills light_nodes, sets the leaves in light_words, and appends the tree's tables to it. An
// emitter that is near must have some power. A cautious tree is noisier, but picks lights about as
// Cycles' does: it is binary, and takes a two-sided triangle to shine every way alike.
void build_light_tree(std::vector<Emitter> emitters, bool is_cautious, kernel::FlatScene &flat);

} // namespace tandem::scene
