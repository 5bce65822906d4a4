// The file's nodes and their animations. Each node becomes the bone of the same index.
#pragma once

#include "scene/import/assimp/helper/source.h"

namespace tandem::scene::assimp {

class Nodes {
public:
  Nodes(const Source &source, Rig &rig);

  [[nodiscard]] Index size() const { return static_cast<Index>(nodes_.size()); }
  [[nodiscard]] const aiNode &at(Index node) const { return *nodes_[node]; }
  // At rest.
  [[nodiscard]] const Matrix &world(Index node) const { return worlds_[node]; }
  // By itself, or by a node above it.
  [[nodiscard]] bool is_hidden(Index node) const { return hidden_[node]; }
  // Assimp refers to nodes by name, and the instances of one all have its name.
  [[nodiscard]] std::span<const Index> named(std::string_view name) const;

private:
  void add_animation(const Source &source, const aiAnimation &animation, Rig &rig) const;

  std::vector<const aiNode *> nodes_;
  std::vector<Matrix> worlds_;
  std::vector<bool> hidden_ = {false};
  std::map<std::string, std::vector<Index>, std::less<>> by_name_;
};

} // namespace tandem::scene::assimp
