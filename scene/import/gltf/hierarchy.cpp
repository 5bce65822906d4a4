#include "scene/import/gltf/hierarchy.h"

#include <fmt/format.h>

#include <cmath>

namespace tandem::scene::gltf {
namespace {

Vector3 read_vector(const Json &array, float fallback) {
  const auto [x, y, z] = array.numbers<3>({fallback, fallback, fallback});
  return {x, y, z};
}

Bone read_node_parts(const Json &node) {
  return {.translation = read_vector(node["translation"], 0),
          .rotation = node["rotation"].numbers<4>({0, 0, 0, 1}),
          .scale = read_vector(node["scale"], 1)};
}

Matrix read_node_matrix(const Json &node) {
  if (const Json matrix = node["matrix"]) {
    std::array<double, 16> numbers = {};
    matrix.read_numbers(std::span<double>(numbers));
    return from_column_order(numbers);
  }
  const Bone parts = read_node_parts(node);
  Matrix matrix = from_parts({}, parts.rotation, parts.scale);
  // Maps put their nodes thousands of kilometres out, where a float is too coarse.
  std::array<double, 3> origin = {};
  node["translation"].read_numbers(std::span<double>(origin));
  for (int row = 0; row < 3; row++) {
    matrix.rows[row][3] = origin[row];
  }
  return matrix;
}

// An animated node may not have a matrix, but converters write them.
Bone read_animated_node(const Json &node) {
  if (!node["matrix"]) {
    return read_node_parts(node);
  }
  const Matrix matrix = read_node_matrix(node);
  const Matrix rigid = rigid_part(matrix);
  const auto scale = [&](int axis) { return dot(matrix.column(axis), rigid.column(axis)); };
  return {.translation = matrix.column(3),
          .rotation = quaternion_of(rigid),
          .scale = {scale(0), scale(1), scale(2)}};
}

} // namespace

Hierarchy::Hierarchy(Reading &reading, const Json &scene, const std::vector<Channel> &channels)
    : reading_(reading), list_(reading.root()["nodes"]) {
  reading.document.spend(list_.size(), sizeof(Node), list_);
  nodes_.resize(list_.size());
  top_.is_in_scene = !scene;
  top_.offset = top_.world = reading.scene.setup.from_file_axes;
  for (const Json &root : scene["nodes"].elements()) {
    nodes_[root.index_into(list_)].is_in_scene = true;
  }
  for (const Channel &channel : channels) {
    Node &node = nodes_[channel.node];
    (channel.property == BoneProperty::MorphWeights ? node.morphs : node.is_animated) = true;
  }
  for (const Index index : link_nodes()) {
    inherit(index);
  }
}

// Returns them all, parents first.
std::vector<Index> Hierarchy::link_nodes() {
  std::vector<std::vector<Index>> children(size());
  for (Index index = 0; index < size(); index++) {
    for (const Json &reference : description(index)["children"].elements()) {
      const auto child = static_cast<Index>(reference.index_into(list_));
      if (nodes_[child].parent != NO_INDEX) {
        reference.fail(fmt::format("node {} is already a child of node {}, so the nodes form a "
                                   "cycle or are not a tree",
                                   child, nodes_[child].parent));
      }
      nodes_[child].parent = index;
      children[index].push_back(child);
    }
  }
  std::vector<Index> order;
  for (Index index = 0; index < size(); index++) {
    if (nodes_[index].parent == NO_INDEX) {
      order.push_back(index);
    }
  }
  std::vector<bool> reached(size());
  for (std::size_t i = 0; i < order.size(); i++) {
    reached[order[i]] = true;
    order.insert(order.end(), children[order[i]].begin(), children[order[i]].end());
  }
  if (order.size() < size()) {
    std::size_t looped = std::find(reached.begin(), reached.end(), false) - reached.begin();
    for (; !reached[looped]; looped = nodes_[looped].parent) {
      reached[looped] = true;
    }
    description(looped).fail("the nodes form a cycle: this one is its own ancestor");
  }
  return order;
}

void Hierarchy::inherit(Index index) {
  Node &node = nodes_[index];
  const Node &parent = node.parent == NO_INDEX ? top_ : nodes_[node.parent];
  const Json own = description(index);
  const Matrix local = read_node_matrix(own);
  node.is_in_scene = node.is_in_scene || parent.is_in_scene;
  node.is_visible =
      parent.is_visible && own.extension("KHR_node_visibility")["visible"].boolean(true);
  node.root = node.parent == NO_INDEX ? index : parent.root;
  node.world = parent.world * local;
  node.mover = node.is_animated ? index : parent.mover;
  node.offset = node.is_animated ? Matrix() : parent.offset * local;
  if (!node.world.is_finite() || !node.offset.is_finite()) {
    own.fail("the transform is too large to be finite");
  }
}

std::string Hierarchy::name(std::size_t node) const {
  const std::string given = description(node)["name"].text("");
  return !given.empty() ? given : "node " + std::to_string(node);
}

Index Hierarchy::add_bone(Bone bone) {
  std::vector<Bone> &bones = reading_.scene.rig.bones;
  bones.push_back(std::move(bone));
  return static_cast<Index>(bones.size() - 1);
}

Index Hierarchy::bone_of_animated(Index index) {
  const auto parent_of = [&](Index child) -> const Node & {
    return nodes_[child].parent == NO_INDEX ? top_ : nodes_[nodes_[child].parent];
  };
  std::vector<Index> lacking;
  for (Index at = index; at != NO_INDEX && nodes_[at].bone == NO_INDEX; at = parent_of(at).mover) {
    lacking.push_back(at);
  }
  for (auto at = lacking.rbegin(); at != lacking.rend(); ++at) {
    const Node &parent = parent_of(*at);
    Bone bone = read_animated_node(description(*at));
    bone.parent = parent.mover == NO_INDEX ? NO_INDEX : nodes_[parent.mover].bone;
    bone.fixed = parent.offset;
    nodes_[*at].bone = add_bone(std::move(bone));
  }
  return nodes_[index].bone;
}

Anchor Hierarchy::anchor(std::size_t node) {
  if (moves(node)) {
    return {bone_of_animated(nodes_[node].mover), nodes_[node].offset};
  }
  if (top_.bone == NO_INDEX) {
    top_.bone = add_bone({});
  }
  return {top_.bone, nodes_[node].offset};
}

Index Hierarchy::bone_at(std::size_t node) {
  const Anchor nearest = anchor(node);
  return nodes_[node].is_animated ? nearest.bone
                                  : add_bone({.parent = nearest.bone, .fixed = nearest.offset});
}

Index Hierarchy::add_morph_bone(std::size_t node, std::vector<float> weights) {
  return nodes_[node].morph_bone = add_bone({.morph_weights = std::move(weights)});
}

Index Hierarchy::bone_for(const Channel &channel) const {
  const Node &node = nodes_[channel.node];
  return channel.property == BoneProperty::MorphWeights ? node.morph_bone : node.bone;
}

} // namespace tandem::scene::gltf
