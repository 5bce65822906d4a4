// The fits to the CIE observer, against the standard's facts and against each other.
#include "scene/shader/nodes/observer.h"

#include "kernel/closure/optics.h"
#include "kernel/math/color.h"
#include "varying.h"

#include <cmath>

namespace tandem::test {
namespace {

template <class Spectrum> Vector3 color_of_spectrum(const Spectrum &power) {
  Vector3 sum{};
  for (int wavelength = 360; wavelength <= 830; wavelength++) {
    sum +=
        observer_response(static_cast<float>(wavelength)) * static_cast<float>(power(wavelength));
  }
  return sum;
}

Vector3 equal_energy() {
  return color_of_spectrum([](double) { return 1; });
}

TEST(Observer, SeesEqualEnergyAsIlluminantE) {
  // X = Y = Z = 106.857, in Rec. 709.
  EXPECT_TRUE(agrees(equal_energy(), Vector3{1.2050f, 0.9483f, 0.9086f} * 106.857f, 0.003f));
}

TEST(Observer, SeesPlancksLawAsTheBlackbodyNodeGivesIt) {
  for (const double kelvin : {1500.0, 2856.0, 5000.0, 12000.0}) {
    const Vector3 color = color_of_spectrum([&](double wavelength) {
      return std::pow(560 / wavelength, 5) / std::expm1(1.4388e7 / (wavelength * kelvin));
    });
    const Compiled compiled(scene_with_world(Recipe("blackbody").with("temperature", kelvin)));
    EXPECT_TRUE(agrees(world_value(compiled, {}),
                       non_negative(color) / dot(color, luminance_weights()), 0.01f))
        << kelvin;
  }
}

TEST(Observer, SeesInterferenceAsThinFilmsGiveIt) {
  for (int path = 0; path < 3000; path += 70) {
    const Vector3 color =
        color_of_spectrum([&](double wavelength) { return std::cos(TWO_PI * path / wavelength); });
    EXPECT_TRUE(agrees(interference_color(static_cast<float>(path) / 1000).real,
                       color / equal_energy(), 0.006f))
        << path;
  }
}

} // namespace
} // namespace tandem::test
