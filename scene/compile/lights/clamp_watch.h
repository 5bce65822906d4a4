// Whether a scene's clamps take enough light to show. A clamp acts on single contributions, whose
// size depends on how lights are picked; to lose what Cycles loses, they must be picked its way.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/model/scene.h"

#include <array>
#include <functional>
#include <optional>

namespace tandem::scene {

// The share of a compiled scene's light that its clamps take, with their limits scaled.
using ClampProbe = std::function<double(const kernel::FlatScene &, float limit_scale)>;

class ClampWatch {
public:
  explicit ClampWatch(ClampProbe probe) : probe_(std::move(probe)) {}

  [[nodiscard]] bool clamp_shows() const { return clamp_shows_; }
  // Returns whether clamp_shows() has changed. It keeps its answer until the limits change, or the
  // lights by a factor of two, so that most live edits trace nothing.
  bool update(const Scene &scene, const kernel::FlatScene &flat);
  void forget();

private:
  struct Conditions {
    std::array<float, 2> limits;
    int emission_exponent;
    kernel::uint light_count;
    bool has_tree;

    bool operator==(const Conditions &) const = default;
  };

  ClampProbe probe_;
  std::optional<Conditions> probed_under_;
  bool clamp_shows_ = false;
};

} // namespace tandem::scene
