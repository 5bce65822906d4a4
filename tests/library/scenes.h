#pragma once

#include <gmock/gmock.h>
#include <tandem/tandem.h>

namespace tandem {

inline Scene small_scene(int samples = 8) {
  return Scene::load(SMALL_SCENE, {}, {.samples = samples});
}

inline SessionOptions on_cpu(SessionOptions options = {}) {
  options.device.devices = "cpu";
  return options;
}

inline std::vector<float> pixels_of(const Scene &scene) {
  Session session(scene.copy(), on_cpu());
  EXPECT_TRUE(session.render());
  return session.image().pixels;
}

// Rounding sends a few paths elsewhere.
inline bool are_alike(const std::vector<float> &a, const std::vector<float> &b) {
  std::size_t unlike = 0;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); i++) {
    unlike += std::abs(a[i] - b[i]) <= 1e-3f * std::abs(b[i]) + 1e-5f ? 0 : 1;
  }
  return a.size() == b.size() && unlike < a.size() / 100;
}

inline Value moved_by(double x, double y, double z) {
  return {1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z};
}

} // namespace tandem
