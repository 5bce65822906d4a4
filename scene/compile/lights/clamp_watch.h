// Whether a scene's clamps take enough light to show. A clamp acts on single contributions, whose
// size depends on how lights are picked; to lose what Cycles loses, they must be picked its way.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/evaluate/evaluated_scene.h"

#include <array>
#include <functional>
#include <optional>

namespace tandem::scene {

// The share of a compiled scene's light that its clamps take, with their limits scaled.
using ClampProbe = std::function<double(const kernel::FlatScene &, float limit_scale)>;

class ClampWatch {
public:
  ClampWatch(ClampProbe probe, bool is_live) : probe_(std::move(probe)), is_live_(is_live) {}

  [[nodiscard]] bool clamp_shows() const { return clamp_shows_; }
  // After each change to the scene. Returns whether clamp_shows() has changed. A frame that is too
  // small to repay the probe is taken to lose nothing. So that most live edits trace nothing, the
  // answer then stands until the limits change, the lights change by a factor of two, or
  // `max_unprobed_changes` have added up.
  bool update(const EvaluatedScene &scene, const kernel::FlatScene &flat);
  void forget();

  static constexpr int max_unprobed_changes = 63;

private:
  struct Conditions {
    std::array<float, 2> limits;
    int emission_exponent;
    kernel::uint light_count;
    bool has_tree;

    bool operator==(const Conditions &) const = default;
  };

  ClampProbe probe_;
  bool is_live_;
  std::optional<Conditions> probed_under_;
  int unprobed_changes_ = 0;
  bool clamp_shows_ = false;
};

} // namespace tandem::scene
