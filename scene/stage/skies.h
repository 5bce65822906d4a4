// The built-in environments. Z is up. Each lights a white surface to a little under white.
#pragma once

#include "scene/model/matrix.h"
#include "util/image/image.h"

#include <functional>

namespace tandem::scene {

// The radiance that comes from a direction.
using Sky = std::function<Vector3(Vector3 direction)>;

Vector3 studio_backdrop(Vector3 direction);
// Three soft lights before that grey, arranged for a camera at this azimuth. From below, all is
// upside down.
Sky studio_sky(float camera_azimuth, bool is_from_below);

// A clear sky over neutral land, without the sun's disc.
Sky daylight_sky(Vector3 to_sun);

// The irradiance of a sun that goes with either.
Vector3 sunlight(Vector3 to_sun);

// As an equirectangular image, for a world that `to_sky` turns into the sky's axes.
util::Raster paint_sky(const Sky &sky, const Matrix &to_sky);

} // namespace tandem::scene
