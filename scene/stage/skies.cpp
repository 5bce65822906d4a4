#include "scene/stage/skies.h"

#include "kernel/math/projection.h"
#include "scene/stage/framing.h"

#include <cmath>
#include <cstring>

namespace tandem::scene {
namespace {

float smooth_between(float from, float to, float value) {
  const float t = kernel::saturate((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}

Vector3 blend(Vector3 from, Vector3 to, float amount) {
  return from + (to - from) * amount;
}

struct Softbox {
  Matrix axes;
  float half_width; // Tangents.
  float half_height;
  Vector3 radiance;

  [[nodiscard]] Vector3 towards(Vector3 direction) const {
    const float depth = dot(direction, axes.column(2));
    if (depth <= 0) {
      return {0, 0, 0};
    }
    const auto inside = [&](int axis, float half) {
      return smooth_between(1.1f, 0.9f,
                            std::abs(dot(direction, axes.column(axis))) / (depth * half));
    };
    return radiance * (inside(0, half_width) * inside(1, half_height));
  }
};

} // namespace

Vector3 studio_backdrop(Vector3 direction) {
  return blend({0.12f, 0.124f, 0.132f}, {0.37f, 0.38f, 0.4f},
               smooth_between(-0.8f, 0.6f, direction.z));
}

Sky studio_sky(float camera_azimuth, bool is_from_below) {
  const auto facing = [&](float azimuth, float elevation) {
    return looking({0, 0, 0}, direction_from_angles(camera_azimuth + azimuth, elevation));
  };
  const std::array<Softbox, 3> lights = {{
      {facing(-0.75f, 0.7f), 0.36f, 0.27f, {5.2f, 5.0f, 4.7f}}, // Key.
      {facing(1.15f, 0.3f), 0.3f, 0.42f, {0.95f, 1.0f, 1.1f}},  // Fill.
      {facing(2.6f, 0.95f), 0.45f, 0.12f, {3.2f, 3.2f, 3.3f}},  // Rim.
  }};
  return [lights, is_from_below](Vector3 direction) {
    direction.z *= is_from_below ? -1.0f : 1.0f;
    Vector3 radiance = studio_backdrop(direction);
    for (const Softbox &light : lights) {
      radiance += light.towards(direction);
    }
    return radiance;
  };
}

Sky daylight_sky(Vector3 to_sun) {
  return [to_sun](Vector3 direction) {
    const float height = std::sqrt(std::max(direction.z, 0.0f));
    const Vector3 blue = blend({0.66f, 0.72f, 0.78f}, {0.24f, 0.36f, 0.62f}, height);
    const float halo = std::exp(12 * (dot(direction, to_sun) - 1));
    return blend({0.24f, 0.23f, 0.21f}, blue + sunlight(to_sun) * (0.25f * halo),
                 smooth_between(-0.06f, 0.01f, direction.z));
  };
}

Vector3 sunlight(Vector3 to_sun) {
  return blend({2.3f, 1.3f, 0.6f}, {2.7f, 2.5f, 2.15f}, smooth_between(0.0f, 0.5f, to_sun.z));
}

util::Raster paint_sky(const Sky &sky, const Matrix &to_sky) {
  constexpr int width = 512;
  constexpr int height = width / 2;
  constexpr std::size_t pixel_bytes = 3 * sizeof(float);
  util::Raster image = {width, height,
                        3,     util::ChannelType::Float,
                        true,  std::vector<std::byte>(pixel_bytes * width * height)};
  std::byte *pixel = image.bytes.data();
  for (int row = 0; row < height; row++) {
    for (int column = 0; column < width; column++, pixel += pixel_bytes) {
      const Vector3 direction =
          kernel::equirectangular_to_direction((static_cast<float>(column) + 0.5f) / width,
                                               1 - (static_cast<float>(row) + 0.5f) / height);
      const Vector3 radiance = sky(to_sky.apply(direction));
      std::memcpy(pixel, &radiance, pixel_bytes);
    }
  }
  return image;
}

} // namespace tandem::scene
