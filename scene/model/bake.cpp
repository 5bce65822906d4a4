#include "scene/model/bake.h"

#include "scene/model/require.h"

#include <fmt/format.h>

namespace tandem::scene {

// What depends on the object and the picture's size is checked as it is compiled, so that the three
// can be edited in any order.
void validate(const Bake &bake) {
  const std::size_t count = bake.triangles.size();
  require(bake.weights.size() == 2 * count, {},
          fmt::format("the bake has {} weights for {} texels, but needs two for each",
                      bake.weights.size(), count));
  require(bake.steps.empty() || bake.steps.size() == 4 * count, {},
          fmt::format("the bake has {} steps for {} texels, but needs four for each, or none",
                      bake.steps.size(), count));
  require(bake.object != NO_INDEX || count == 0, {}, "the bake has texels, but no object");
}

} // namespace tandem::scene
