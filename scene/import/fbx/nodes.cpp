#include "scene/import/fbx/nodes.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tandem::scene::fbx {
namespace {

constexpr Point no_scale = {1, 1, 1};

Matrix euler_rotation(Point degrees, std::size_t order = 0) {
  // The axis that is named first turns first.
  static constexpr std::array<std::string_view, 6> orders = {"xyz", "xzy", "yzx",
                                                             "yxz", "zxy", "zyx"};
  Matrix rotation;
  for (const char letter : orders[order]) {
    const int axis = letter - 'x';
    if (degrees[axis] != 0) {
      const double radians = degrees[axis] * std::numbers::pi / 180;
      rotation = Matrix::rotation(radians, Matrix{}.column(axis)) * rotation;
    }
  }
  return rotation;
}

Point product_of(Point a, Point b) {
  return {a[0] * b[0], a[1] * b[1], a[2] * b[2]};
}

Matrix scaling_by(Point factors) {
  return {{{{factors[0], 0, 0, 0}, {0, factors[1], 0, 0}, {0, 0, factors[2], 0}}}};
}

Node read_model(const Element &model) {
  const auto offset = [&](const char *name) {
    return translation_by(model.vector(name).value_or(Point{}));
  };
  const auto undone = [](const Matrix &matrix) { return matrix.inverse().value_or(Matrix{}); };
  const bool has_rotation_space =
      model.number("RotationActive", 1) != 0 && model.number("RotationSpaceForLimitOnly", 0) == 0;
  const auto turn = [&](const char *name) {
    return has_rotation_space ? euler_rotation(model.vector(name).value_or(Point{})) : Matrix{};
  };
  const double order = has_rotation_space ? model.number("RotationOrder", 0) : 0;
  return {.model = &model,
          .geometric = offset("GeometricTranslation") *
                       euler_rotation(model.vector("GeometricRotation").value_or(Point{})) *
                       scaling_by(model.vector("GeometricScaling").value_or(no_scale)),
          .inheritance = static_cast<Node::Inheritance>(
              static_cast<int>(std::clamp(model.number("InheritType", 1), 0.0, 2.0))),
          .translation = model.vector("Lcl Translation").value_or(Point{}),
          .angles = model.vector("Lcl Rotation").value_or(Point{}),
          .scale = model.vector("Lcl Scaling").value_or(no_scale),
          .before = offset("RotationOffset") * offset("RotationPivot") * turn("PreRotation"),
          .between = undone(turn("PostRotation")) * undone(offset("RotationPivot")) *
                     offset("ScalingOffset") * offset("ScalingPivot"),
          .after = undone(offset("ScalingPivot")),
          .rotation_order = order >= 0 && order < 6 ? static_cast<std::size_t>(order) : 0};
}

Point scale_at(const Node &node, Moment moment) {
  return moment.of(*node.model, "Lcl Scaling", node.scale);
}

// The last connection to a parent counts. Models that have none are listed under null.
std::multimap<const Element *, const Element *> children_of_models(const Document &document) {
  const std::vector<const Element *> models = document.all("Model");
  std::map<const Element *, const Element *> parents;
  for (const Element *child : document.top().parts("Model")) {
    parents[child] = &document.top();
  }
  for (const Element *model : models) {
    for (const Element *child : model->parts("Model")) {
      if (const Element *old = std::exchange(parents[child], model);
          old != nullptr && old != model && old != &document.top()) {
        document.warn("a model that has several parents is placed only under the last");
      }
    }
  }
  std::multimap<const Element *, const Element *> children;
  for (const Element *model : models) {
    children.emplace(parents[model], model);
  }
  return children;
}

} // namespace

Nodes::Nodes(Document &document, Rig &rig)
    : document_(document), rig_(rig), takes_(read_takes(document)) {
  const double metres = document.metres();
  bone_places_ = {document.axes() * scaling_by({metres, metres, metres})};
  rig.bones = {{.fixed = bone_places_[0]}};
  const auto children = children_of_models(document);
  const auto add_children = [&](const Element *model, Index parent) {
    const auto [first, last] = children.equal_range(model);
    std::for_each(first, last, [&](const auto &child) { add_node(*child.second, parent); });
  };
  add_children(nullptr, NO_INDEX);
  for (Node &node : nodes_) {
    node.is_in_scene = false;
  }
  add_children(&document.top(), NO_INDEX);
  for (Index parent = 0; parent < nodes_.size(); parent++) {
    add_children(nodes_[parent].model, parent);
  }
  if (nodes_.size() < children.size()) {
    document.fail("the models form a cycle: one is its own ancestor");
  }
  for (const Take &take : takes_) {
    rig.animations.push_back({take.name()});
    for (const Node &node : nodes_) {
      animate(node, take);
    }
  }
}

const Node *Nodes::find(const Element *model) const {
  const auto found = by_model_.find(model);
  return found != by_model_.end() ? &nodes_[found->second] : nullptr;
}

Index Nodes::add_bone(Bone bone) {
  rig_.bones.push_back(std::move(bone));
  return static_cast<Index>(rig_.bones.size() - 1);
}

void Nodes::add_track(const Take &take, Track track) {
  document_.spend(track.times.size() + track.values.size(), sizeof(float));
  rig_.animations[&take - takes_.data()].tracks.push_back(std::move(track));
}

// A child that does not take its parent's scale as a matrix hangs on the first of two bones.
void Nodes::add_node(const Element &model, Index parent) {
  Node node = read_model(model);
  node.parent = parent;
  Index above = 0;
  if (parent == NO_INDEX) {
    node.inheritance = Node::Inheritance::AsMatrix;
  } else {
    node.is_in_scene = nodes_[parent].is_in_scene;
    above = node.inheritance == Node::Inheritance::AsMatrix ? nodes_[parent].bone
                                                            : nodes_[parent].unscaled_bone;
  }
  const auto [unscaled, scale] = parts_at(node, {});
  // The place at rest keeps all its digits. Tracks are offsets from it.
  node.unscaled_bone = add_bone({.parent = above,
                                 .fixed = translation_by(origin_of(unscaled)),
                                 .rotation = quaternion_of(unscaled)});
  node.bone = add_bone({.parent = node.unscaled_bone, .scale = rounded(scale)});
  bone_places_.push_back(bone_places_[above] * unscaled);
  node.world = bone_places_.emplace_back(bone_places_.back() * scaling_by(scale));
  by_model_[&model] = static_cast<Index>(nodes_.size());
  nodes_.push_back(node);
}

Point Nodes::inherited_scale(const Node &node, Moment moment) {
  Point scale = no_scale;
  for (const Node *at = &node; at->inheritance != Node::Inheritance::AsMatrix;
       at = &nodes_[at->parent]) {
    document_.spend(1, 1);
    if (at->inheritance == Node::Inheritance::AlongOwnAxes) {
      scale = product_of(scale, scale_at(nodes_[at->parent], moment));
    }
  }
  return scale;
}

Nodes::Parts Nodes::parts_at(const Node &node, Moment moment) {
  const Element &model = *node.model;
  const Point scale = scale_at(node, moment);
  const Matrix turned =
      translation_by(moment.of(model, "Lcl Translation", node.translation)) * node.before *
      euler_rotation(moment.of(model, "Lcl Rotation", node.angles), node.rotation_order) *
      node.between;
  Point origin = origin_of(turned * scaling_by(scale) * node.after);
  if (node.inheritance != Node::Inheritance::AsMatrix) {
    const Node &parent = nodes_[node.parent];
    origin =
        product_of(origin, product_of(scale_at(parent, moment), inherited_scale(parent, moment)));
  }
  Parts parts = {turned, product_of(scale, inherited_scale(node, moment))};
  for (std::size_t row = 0; row < origin.size(); row++) {
    parts.unscaled.rows[row][3] = origin[row];
  }
  return parts;
}

void Nodes::animate(const Node &node, const Take &take) {
  std::vector<float> times;
  take.add_times(*node.model, "Lcl Translation", false, times);
  take.add_times(*node.model, "Lcl Rotation", true, times);
  take.add_times(*node.model, "Lcl Scaling", false, times);
  for (const Node *at = &node; at->inheritance != Node::Inheritance::AsMatrix;) {
    at = &nodes_[at->parent];
    take.add_times(*at->model, "Lcl Scaling", true, times);
  }
  if (times.empty()) {
    return;
  }
  take.tidy(times);
  Track moves = {node.unscaled_bone, BoneProperty::Translation, KeyInterpolation::Linear, times};
  Track turns = {node.unscaled_bone, BoneProperty::Rotation, KeyInterpolation::Linear, times};
  Track grows = {node.bone, BoneProperty::Scale, KeyInterpolation::Linear, times};
  const Point rest = origin_of(rig_.bones[node.unscaled_bone].fixed);
  for (const float time : times) {
    const auto [unscaled, scale] = parts_at(node, {&take, time});
    for (std::size_t axis = 0; axis < rest.size(); axis++) {
      moves.values.push_back(static_cast<float>(unscaled.rows[axis][3] - rest[axis]));
      grows.values.push_back(static_cast<float>(scale[axis]));
    }
    const Quaternion rotation = quaternion_of(unscaled);
    turns.values.insert(turns.values.end(), rotation.begin(), rotation.end());
  }
  for (Track *track : {&moves, &turns, &grows}) {
    add_track(take, std::move(*track));
  }
}

} // namespace tandem::scene::fbx
