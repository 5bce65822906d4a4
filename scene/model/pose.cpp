#include "scene/model/pose.h"

namespace tandem::scene {

void pose(Scene &, std::span<const Index>, double) {}
std::vector<Index> default_animations(const Rig &) {
  return {};
}
double duration(const Animation &) {
  return 0;
}
void validate_rig(const Scene &) {}

} // namespace tandem::scene
