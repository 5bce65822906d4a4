// The matrices follow from the primaries of each standard. ACEScg has another white, which is
// adapted by Bradford's method.
#include "scene/shader/working_space.h"

#include "kernel/math/color.h"

namespace tandem::scene {

using kernel::float3;

float3 from_rec709(WorkingSpace space, float3 color) {
  switch (space) {
  case WorkingSpace::Rec2020:
    return {dot(color, float3{0.627404f, 0.329283f, 0.043313f}),
            dot(color, float3{0.069097f, 0.919541f, 0.011362f}),
            dot(color, float3{0.016391f, 0.088013f, 0.895596f})};
  case WorkingSpace::AcesCg:
    return {dot(color, float3{0.613097f, 0.339523f, 0.047380f}),
            dot(color, float3{0.070194f, 0.916354f, 0.013452f}),
            dot(color, float3{0.020616f, 0.109570f, 0.869814f})};
  default:
    return color;
  }
}

// By Cramer's rule.
float3 to_rec709(WorkingSpace space, float3 color) {
  const float3 red = from_rec709(space, {1, 0, 0});
  const float3 green = from_rec709(space, {0, 1, 0});
  const float3 blue = from_rec709(space, {0, 0, 1});
  return float3{dot(color, cross(green, blue)), dot(color, cross(blue, red)),
                dot(color, cross(red, green))} /
         dot(red, cross(green, blue));
}

float3 luminance_weights_in(WorkingSpace space) {
  const auto weight = [&](float3 primary) {
    return dot(to_rec709(space, primary), kernel::luminance_weights());
  };
  return {weight({1, 0, 0}), weight({0, 1, 0}), weight({0, 0, 1})};
}

} // namespace tandem::scene
