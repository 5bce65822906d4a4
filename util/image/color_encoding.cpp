#include "util/image/color_encoding.h"

#include <fmt/format.h>
#include <lcms2.h>

#include <memory>

namespace tandem::util {
namespace {

std::string profile_name(const ColorEncoding &encoding) {
  if (encoding == ColorEncoding{}) {
    return "sRGB";
  }
  const char *primaries = encoding.primaries == Primaries::Rec709    ? "Rec. 709"
                          : encoding.primaries == Primaries::Rec2020 ? "Rec. 2020"
                          : encoding.primaries == Primaries::P3      ? "P3"
                                                                     : "Adobe RGB";
  return encoding.transfer == Transfer::Srgb
             ? fmt::format("{}, sRGB curve", primaries)
             : fmt::format("{}, gamma {:.3g}", primaries, encoding.gamma);
}

// Little CMS fails only for want of memory here.
template <class Object> auto owned(Object *object, auto release) {
  if (object == nullptr) {
    throw std::bad_alloc();
  }
  return std::unique_ptr<Object, decltype(release)>(object, release);
}

} // namespace

std::array<double, 8> chromaticities(Primaries primaries) {
  switch (primaries) {
  case Primaries::Rec2020:
    return {0.3127, 0.3290, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046};
  case Primaries::P3:
    return {0.3127, 0.3290, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060};
  case Primaries::AdobeRgb:
    return {0.3127, 0.3290, 0.640, 0.330, 0.210, 0.710, 0.150, 0.060};
  default:
    return {0.3127, 0.3290, 0.640, 0.330, 0.300, 0.600, 0.150, 0.060};
  }
}

std::string icc_profile(const ColorEncoding &encoding) {
  // IEC 61966-2-1, as a parametric curve of ICC's.
  constexpr std::array srgb = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  const auto curve = owned(encoding.transfer == Transfer::Srgb
                               ? cmsBuildParametricToneCurve(nullptr, 4, srgb.data())
                               : cmsBuildGamma(nullptr, encoding.gamma),
                           cmsFreeToneCurve);
  const std::array curves = {curve.get(), curve.get(), curve.get()};
  const std::array<double, 8> xy = chromaticities(encoding.primaries);
  const cmsCIExyY white = {xy[0], xy[1], 1};
  const cmsCIExyYTRIPLE corners = {{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
  const auto profile = owned(cmsCreateRGBProfile(&white, &corners, curves.data()), cmsCloseProfile);
  const auto name = owned(cmsMLUalloc(nullptr, 1), cmsMLUfree);
  cmsUInt32Number size = 0;
  if (cmsMLUsetASCII(name.get(), "en", "US", profile_name(encoding).c_str()) == 0 ||
      cmsWriteTag(profile.get(), cmsSigProfileDescriptionTag, name.get()) == 0 ||
      cmsSaveProfileToMem(profile.get(), nullptr, &size) == 0) {
    throw std::bad_alloc();
  }
  std::string bytes(size, '\0');
  if (cmsSaveProfileToMem(profile.get(), bytes.data(), &size) == 0) {
    throw std::bad_alloc();
  }
  // The header's date becomes 1 January 2000, so that the same picture is the same file.
  return bytes.replace(24, 12, "\x07\xd0\0\1\0\1\0\0\0\0\0\0", 12);
}

} // namespace tandem::util
