// Which models are drawn, and when.
#pragma once

#include "scene/import/fbx/nodes.h"

#include <set>

namespace tandem::scene::fbx {

class Visibility {
public:
  Visibility(Document &document, Nodes &nodes);

  [[nodiscard]] bool is_shown_at_rest(const Node &node) const;
  // Whether it is hidden at one time and shown at another.
  [[nodiscard]] bool blinks(const Node &node) const;
  // A child of `parent` that shrinks to nothing while the node is hidden.
  Index add_blinking_bone(const Node &node, Index parent);

private:
  // The node's model, and those above it whose visibility it inherits.
  [[nodiscard]] std::vector<const Element *> lineage(const Node &node) const;
  [[nodiscard]] bool is_shown(std::span<const Element *const> models, Moment moment) const;
  [[nodiscard]] Track track_for(std::span<const Element *const> models, const Take &take) const;

  Document &document_;
  Nodes &nodes_;
  // By their layer, as a coarser level of detail, or as no part of the scene.
  std::set<const Element *> switched_off_;
};

} // namespace tandem::scene::fbx
