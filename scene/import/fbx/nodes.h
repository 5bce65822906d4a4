// The hierarchy of models, as bones of the rig. The rig gets an animation for each take.
#pragma once

#include "scene/import/fbx/takes.h"

namespace tandem::scene::fbx {

struct Node {
  // How the parent's scale reaches it, by FBX's numbers.
  enum class Inheritance { AlongOwnAxes, AsMatrix, None };

  const Element *model = nullptr;
  Index parent = NO_INDEX;
  // Otherwise nothing connects it to the top, as with the cameras of a viewport.
  bool is_in_scene = true;
  Index bone = 0;
  Matrix world; // At rest.
  // From its mesh to it. Children do not inherit this.
  Matrix geometric;

  Inheritance inheritance = Inheritance::AsMatrix;
  Index unscaled_bone = 0;
  // Its transform is translation * before * rotation * between * scale * after.
  Point translation, angles, scale;
  Matrix before, between, after;
  std::size_t rotation_order = 0;
};

// A moment of a take, or with none the rest pose.
struct Moment {
  [[nodiscard]] Point of(const Element &element, std::string_view property, Point still) const {
    return take != nullptr ? take->at(element, property, still, time) : still;
  }

  const Take *take = nullptr;
  float time = 0;
};

class Nodes {
public:
  Nodes(Document &document, Rig &rig);

  // Parents come first.
  [[nodiscard]] std::span<const Node> all() const { return nodes_; }
  // Null unless it is a model.
  [[nodiscard]] const Node *find(const Element *model) const;
  [[nodiscard]] std::span<const Take> takes() const { return takes_; }

  Index add_bone(Bone bone);
  void add_track(const Take &take, Track track);

private:
  struct Parts {
    Matrix unscaled;
    Point scale;
  };

  void add_node(const Element &model, Index parent);
  void animate(const Node &node, const Take &take);
  // What the node's own scale is multiplied by.
  Point inherited_scale(const Node &node, Moment moment);
  Parts parts_at(const Node &node, Moment moment);

  Document &document_;
  Rig &rig_;
  std::vector<Take> takes_;
  std::vector<Node> nodes_;
  std::vector<Matrix> bone_places_;
  std::map<const Element *, Index> by_model_;
};

} // namespace tandem::scene::fbx
