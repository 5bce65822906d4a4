#include "scene/import/fbx/visibility.h"

#include <algorithm>

namespace tandem::scene::fbx {

Visibility::Visibility(Document &document, Nodes &nodes) : document_(document), nodes_(nodes) {
  for (const Element *layer : document.all("CollectionExclusive")) {
    if (layer->type == "DisplayLayer" && layer->number("Show", 1) == 0) {
      const std::vector<const Element *> members = layer->parts("Model");
      switched_off_.insert(members.begin(), members.end());
    }
  }
  for (const Node &node : nodes.all()) {
    if (!node.is_in_scene) {
      switched_off_.insert(node.model);
    }
    if (node.model->type == "LodGroup") {
      const std::vector<const Element *> levels = node.model->parts("Model");
      switched_off_.insert(levels.begin() + (levels.empty() ? 0 : 1), levels.end());
    }
  }
}

std::vector<const Element *> Visibility::lineage(const Node &node) const {
  std::vector<const Element *> models = {node.model};
  // Blender's files ask for inheritance, but it hides each object by itself.
  for (const Node *at = &node; at->parent != NO_INDEX && !document_.is_from_blender() &&
                               at->model->number("Visibility Inheritance", 1) != 0;) {
    at = &nodes_.all()[at->parent];
    models.push_back(at->model);
  }
  document_.spend(models.size(), sizeof(void *));
  return models;
}

bool Visibility::is_shown(std::span<const Element *const> models, Moment moment) const {
  return models[0]->number("Show", 1) != 0 &&
         std::ranges::all_of(models, [&](const Element *model) {
           return !switched_off_.contains(model) &&
                  moment.of(*model, "Visibility", {model->number("Visibility", 1)})[0] > 0;
         });
}

Track Visibility::track_for(std::span<const Element *const> models, const Take &take) const {
  Track track = {.property = BoneProperty::Scale, .interpolation = KeyInterpolation::Step};
  for (const Element *model : models) {
    take.add_times(*model, "Visibility", true, track.times);
  }
  take.tidy(track.times);
  for (const float time : track.times) {
    track.values.insert(track.values.end(), 3, is_shown(models, {&take, time}) ? 1.0f : 0.0f);
  }
  return track;
}

bool Visibility::is_shown_at_rest(const Node &node) const {
  return is_shown(lineage(node), {});
}

bool Visibility::blinks(const Node &node) const {
  const std::vector<const Element *> models = lineage(node);
  const float other = is_shown(models, {}) ? 0.0f : 1.0f;
  return std::ranges::any_of(nodes_.takes(), [&](const Take &take) {
    return std::ranges::count(track_for(models, take).values, other) > 0;
  });
}

Index Visibility::add_blinking_bone(const Node &node, Index parent) {
  const std::vector<const Element *> models = lineage(node);
  const Index bone = nodes_.add_bone(
      {.parent = parent, .scale = kernel::splat3(is_shown(models, {}) ? 1.0f : 0.0f)});
  for (const Take &take : nodes_.takes()) {
    if (Track track = track_for(models, take); !track.times.empty()) {
      track.bone = bone;
      nodes_.add_track(take, std::move(track));
    }
  }
  return bone;
}

} // namespace tandem::scene::fbx
