// What the numbers in a picture mean, and how a file says so.
#pragma once

#include <array>
#include <optional>
#include <string>

namespace tandem::util {

// All with the white of D65. The values are the code points of ITU-T H.273, which lacks Adobe RGB.
enum class Primaries { Rec709 = 1, Rec2020 = 9, P3 = 12, AdobeRgb = 256 };
enum class Transfer { Srgb = 13, Pq = 16, Hlg = 18, Power = 256 };

struct ColorEncoding {
  Primaries primaries = Primaries::Rec709;
  Transfer transfer = Transfer::Srgb;
  double gamma = 2.2; // Light is the number to this power: exactly for Power, roughly for Srgb.

  [[nodiscard]] bool is_hdr() const {
    return transfer == Transfer::Pq || transfer == Transfer::Hlg;
  }
  bool operator==(const ColorEncoding &) const = default;
};

// The x and y of white, red, green and blue.
std::array<double, 8> chromaticities(Primaries primaries);

// Not for HDR.
std::string icc_profile(const ColorEncoding &encoding);

struct ImageTags {
  std::optional<ColorEncoding> encoding; // None if it is not known.
  std::string comment;                   // It goes before the pixels, as plain text.
};

} // namespace tandem::util
