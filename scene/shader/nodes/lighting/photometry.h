// Reads the photometric files of luminaires: ANSI/IES LM-63, in all its editions.
#pragma once

#include <string_view>
#include <vector>

namespace tandem::scene {

// The intensities in one half plane through the luminaire's axis.
struct PhotometricPlane {
  float azimuth;
  std::vector<float> candelas; // One for each polar angle.
};

// With symmetries unfolded. Angles are in degrees and rise; there are at least two of each kind.
struct Photometry {
  std::vector<float> polar_angles; // Zero is straight down.
  std::vector<PhotometricPlane> planes;
};

// Throws util::Error with the cause. Types A and B are turned as Cycles turns them.
Photometry parse_photometry(std::string_view text);

// Whether the start of a file has the line that ends the header.
bool has_photometry_header(std::string_view start);

} // namespace tandem::scene
