#include "scene/compile/svm_runner.h"

#include "kernel/svm/values.h"

namespace tandem::scene {

void run_pure_instruction(const kernel::uint *words, float *stack) {
  const kernel::SceneView no_scene{};
  const kernel::ShadingPoint no_point{};
  kernel::float3 no_color{};
  svm_step({&no_scene, &no_point, stack}, words[0], &words[1], &no_color, &no_color);
}

kernel::float3 emission_at(const kernel::SceneView &view, const kernel::ShadingPoint &point) {
  return shader_emission(&view, &point);
}

} // namespace tandem::scene
