// The places at which an object is drawn: its own, or those of its instances.
#pragma once

#include "scene/model/scene.h"

namespace tandem::scene {

inline std::size_t count_placements(const Scene &scene, const Object &object) {
  return object.instances == NO_INDEX ? 1 : scene.instances[object.instances].transforms.size();
}

inline Matrix placement_of(const Scene &scene, const Object &object, std::size_t index) {
  return object.instances == NO_INDEX
             ? object.transform
             : object.transform * scene.instances[object.instances].transform(index);
}

} // namespace tandem::scene
