// Two-level mesh lights, which kernel/light/instanced.h samples. A mesh gets one light tree or CDF
// over its triangles, in object space, and each of its instances is one light at the top level. So
// the cost is that of the mesh plus the instances. The trees are those of Conty Estevez and Kulla
// 2018, nested as the levels of a BVH are.
#pragma once

#include "scene/compile/lights/light_tree.h"
#include "scene/compile/lights/mesh_lights.h"

namespace tandem::scene {

// The instances come mesh by mesh. Both arguments must outlive it.
class InstancedLights {
public:
  InstancedLights(std::span<const EmissiveMesh> meshes, const kernel::FlatScene &flat);

  [[nodiscard]] kernel::uint count() const;
  // Each instance's, from each shader's weight per area.
  void append_weights(const ShaderValues &densities, std::vector<double> &weights) const;

  // Appends the instances to mesh_lights, and their tables to light_words. Either append_cdfs() or,
  // `with_leaves`, append_subtrees() must follow.
  void append_records(bool with_leaves, kernel::FlatScene &flat) const;
  void append_cdfs(const ShaderValues &densities,
                   std::vector<kernel::KernelDistributionEntry> &cdfs,
                   kernel::FlatScene &flat) const;

  // Fills an emitter for each instance, and returns those of each mesh's triangles. Unless
  // `by_mean`, it looks at how bright each triangle and each instance is.
  [[nodiscard]] std::vector<std::vector<Emitter>> bound(const EvaluatedScene &scene,
                                                        const ShaderValues &emission, bool by_mean,
                                                        std::span<Emitter> instances) const;
  void append_subtrees(std::vector<std::vector<Emitter>> triangles, LightTreeBuilder &builder,
                       kernel::FlatScene &flat) const;

private:
  struct Measured {
    const EmissiveMesh *mesh;
    kernel::uint first;              // Its first instance, among those of all meshes.
    std::vector<double> areas;       // Of the emissive triangles, in object space.
    std::vector<double> area_scales; // Of the instances: about how many times larger those are.
  };

  [[nodiscard]] kernel::uint record_of(const Measured &measured) const;

  const kernel::FlatScene &flat_;
  std::vector<Measured> meshes_;
};

} // namespace tandem::scene
