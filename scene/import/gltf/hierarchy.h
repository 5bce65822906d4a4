// The tree of nodes. Those that are animated become bones, once something is found to need them.
#pragma once

#include "scene/import/gltf/channels.h"

namespace tandem::scene::gltf {

// A node's place in the world is that of the bone * offset.
struct Anchor {
  Index bone = 0;
  Matrix offset;
};

class Hierarchy {
public:
  // Throws for a cycle, or a node with two parents. An absent scene shows all nodes.
  Hierarchy(Reading &reading, const Json &scene, const std::vector<Channel> &channels);

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] Json description(std::size_t node) const { return list_.at(node); }
  [[nodiscard]] bool is_in_scene(std::size_t node) const { return nodes_[node].is_in_scene; }
  [[nodiscard]] bool is_visible(std::size_t node) const { return nodes_[node].is_visible; }
  [[nodiscard]] std::string name(std::size_t node) const;
  // Its farthest ancestor, or itself.
  [[nodiscard]] std::size_t root(std::size_t node) const { return nodes_[node].root; }
  // At rest, in our axes.
  [[nodiscard]] const Matrix &world(std::size_t node) const { return nodes_[node].world; }
  // Whether it or one of its ancestors is animated.
  [[nodiscard]] bool moves(std::size_t node) const { return nodes_[node].mover != NO_INDEX; }
  [[nodiscard]] bool morphs(std::size_t node) const { return nodes_[node].morphs; }

  // These add the bones that they need to the rig.
  Anchor anchor(std::size_t node);
  // A bone that is in the very place of the node.
  Index bone_at(std::size_t node);
  // A bone to hold the node's morph weights.
  Index add_morph_bone(std::size_t node, std::vector<float> weights);

  // NO_INDEX if nothing depends on the channel.
  [[nodiscard]] Index bone_for(const Channel &channel) const;

private:
  struct Node {
    Index parent = NO_INDEX;
    Index root = NO_INDEX;
    bool is_in_scene = false;
    bool is_visible = true;
    bool is_animated = false;
    bool morphs = false;
    Index mover = NO_INDEX; // The nearest animated one among itself and its ancestors.
    Index bone = NO_INDEX;
    Index morph_bone = NO_INDEX;
    Matrix offset; // From the mover, or else the world.
    Matrix world;
  };

  std::vector<Index> link_nodes();
  void inherit(Index index);
  Index add_bone(Bone bone);
  Index bone_of_animated(Index index);

  Reading &reading_;
  Json list_;
  std::vector<Node> nodes_;
  Node top_; // Stands for the parent of a root.
};

} // namespace tandem::scene::gltf
