// Builds the light trees that kernel/light/tree.h samples, top down with binned splits, after Conty
// Estevez and Kulla 2018, "Importance Sampling of Many Lights with Adaptive Tree Splitting".
#pragma once

#include "scene/compile/lights/light_cluster.h"

#include <vector>

namespace tandem::scene {

// Appends trees to light_nodes: first the top level's, then one for each shared mesh. A cautious
// tree is noisier, but picks lights about as Cycles' does: it is binary, and takes a two-sided
// triangle to shine every way alike.
class LightTreeBuilder {
public:
  LightTreeBuilder(bool is_cautious, kernel::FlatScene &flat)
      : is_cautious_(is_cautious), flat_(flat) {}

  // Returns the link to the tree's top level. Each emitter that has power gets a leaf, which is
  // noted in light_words at `leaves` plus its index.
  kernel::uint append(std::vector<Emitter> emitters, kernel::uint leaves);
  // Appends to light_words the tables by which a hit finds its leaf, and a node its parent.
  void finish();

private:
  bool is_cautious_;
  kernel::FlatScene &flat_;
  std::vector<kernel::uint> parents_;
};

} // namespace tandem::scene
