// What a scene offers the film's passes.
#pragma once

#include "kernel/host/pass_choice.h"
#include "scene/model/scene.h"

namespace tandem::scene {

// Those of all its shaders, by name. One is a number if its nodes set `value` and never `color`.
std::vector<kernel::Aov> aovs_of(const Scene &scene);

// Those that its lights, objects and world name, in order.
std::vector<kernel::Aov> light_groups_of(const Scene &scene);

// With those that the scene cannot be rendered without.
kernel::PassChoice with_needed_passes(kernel::PassChoice choice, bool has_shadow_catcher);

// What the ids of mattes stand for: id 1 for the first name.
struct MatteNames {
  std::vector<std::string> objects;
  std::vector<std::string> materials;
  std::vector<std::string> assets;

  bool operator==(const MatteNames &) const = default;
};

struct MatteIds {
  MatteNames names;
  // For each object.
  std::vector<Index> objects;
  std::vector<Index> assets;
};

std::vector<std::string> material_names(const Scene &scene);

// Empty if the choice has no matte. What has no name is named by its number.
MatteIds matte_ids(const Scene &scene, const kernel::PassChoice &choice);

} // namespace tandem::scene
