// Runs a few of a scene's shaders by themselves.
#pragma once

#include "kernel/closure/lobe.h"
#include "kernel/geometry/shading_point.h"
#include "kernel/host/flat_scene.h"
#include "scene/model/scene.h"

namespace tandem::scene {

struct ShaderSwatch {
  Index shader;
  std::vector<Attribute> attributes; // Constant ones.
};

// Grey in place of every image spares decoding them.
enum class SwatchImages { Grey, Own };

// Swatches go by their place in the list.
class Swatches {
public:
  Swatches(const Scene &scene, const std::vector<ShaderSwatch> &swatches, SwatchImages images);

  // The mean of its channels, as seen from that far.
  [[nodiscard]] float emission(Index swatch, float distance = 0) const;
  [[nodiscard]] kernel::BsdfSample scatter(Index swatch, Vector3 normal, Vector3 to_viewer,
                                           Vector3 random) const;

private:
  kernel::FlatScene flat_;
};

} // namespace tandem::scene
