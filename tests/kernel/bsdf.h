// A shader's BSDF at one point, seen from one direction.
#pragma once

#include "kernel/closure/closures.h"
#include "support/scenes.h"

namespace tandem::test {

inline constexpr float3 up = {0, 0, 1};

float3 view_at(float cosine);

// On a surface that faces +Z. A negative cosine views it from inside.
class Bsdf {
public:
  Bsdf(const Recipe &surface, float cosine);

  [[nodiscard]] BsdfSample sample(float3 random) const;
  [[nodiscard]] BsdfValue evaluate(float3 outgoing) const;
  [[nodiscard]] testing::AssertionResult follows_its_density(float3 peak) const;
  // What a white furnace would show.
  [[nodiscard]] float3 color() const;
  [[nodiscard]] float albedo() const { return average(color()); }

private:
  Compiled compiled_;
  ShadingPoint point_{};
  Closures closures_{};
};

void expect_reflection_follows_density(const Recipe &surface);
void expect_white_at_all_angles(const Recipe &surface, float tolerance = 0.015f);

} // namespace tandem::test
