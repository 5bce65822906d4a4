// The form is that of Wyman, Sloan and Shirley 2013, "Simple Analytic Approximations to the CIE XYZ
// Color Matching Functions". tools/fits/observer.py fits the bells to the standard's values.
#include "scene/shader/nodes/observer.h"

#include <cmath>
#include <span>

namespace tandem::scene {
namespace {

// A Gaussian with one width below its peak and another above.
struct Bell {
  float height, peak, width_below, width_above;
};

constexpr Bell red_bells[] = {
    {0.1317f, 433.64f, 9.69f, 45.81f},   {0.4955f, 458.91f, 21.38f, 16.86f},
    {-0.7032f, 468.24f, 20.61f, 22.13f}, {-1.4898f, 525.22f, 22.04f, 33.78f},
    {0.8467f, 567.64f, 49.59f, 49.37f},  {1.9771f, 606.41f, 26.62f, 25.85f},
    {0.0701f, 648.12f, 8.77f, 22.19f}};
constexpr Bell green_bells[] = {
    {-0.1352f, 433.88f, 10.2f, 16.02f}, {-0.166f, 458.12f, 24.99f, 14.05f},
    {0.4671f, 525.62f, 15.09f, 22.67f}, {1.2409f, 558.98f, 44.01f, 25.03f},
    {-0.1485f, 571.11f, 11.8f, 45.97f}, {-0.092f, 619.08f, 17.42f, 24.47f}};
constexpr Bell blue_bells[] = {{0.8234f, 433.34f, 9.51f, 15.67f},
                               {1.549f, 459.75f, 23.89f, 14.53f},
                               {0.3071f, 488.15f, 12.28f, 29.23f},
                               {-0.234f, 523.7f, 17.39f, 46.73f},
                               {-0.0138f, 575.79f, 14.33f, 21.88f}};

float sum_of_bells(std::span<const Bell> bells, float wavelength) {
  float sum = 0;
  for (const Bell &bell : bells) {
    const float width = wavelength < bell.peak ? bell.width_below : bell.width_above;
    sum += bell.height * std::exp(-0.5f * kernel::square((wavelength - bell.peak) / width));
  }
  return sum;
}

} // namespace

kernel::float3 observer_response(float nanometres) {
  return {sum_of_bells(red_bells, nanometres), sum_of_bells(green_bells, nanometres),
          sum_of_bells(blue_bells, nanometres)};
}

} // namespace tandem::scene
