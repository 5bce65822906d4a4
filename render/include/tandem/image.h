// Linear pixels, and turning them into files or into colours for a display.
#pragma once

#include <tandem/export.h>
#include <tandem/value.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace tandem {

// How linear light becomes a file. The first three are from the configuration that $OCIO names, or
// else built in; they do not apply to an EXR. Empty: the default.
struct OutputOptions {
  std::string display;
  std::string view;   // Built in: "Standard" (plain sRGB), "Filmic" and "Raw".
  std::string look;   // Built in: "Low Contrast" and "High Contrast".
  float exposure = 0; // In stops.
  int depth = 0;      // Bits a channel: 8 or 16 for PNG, 32 or 16 for EXR. Zero: the first of them.

  // As LoadOptions::update().
  TANDEM_API void update(const Value &fields);

  // What there is to choose from, the default first. They throw FileError for a bad $OCIO.
  [[nodiscard]] TANDEM_API std::vector<std::string> views() const;
  [[nodiscard]] TANDEM_API static std::vector<std::string> looks();
};

// Linear Rec. 709, premultiplied R G B A, rows from the top down.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<float> pixels;

  // By the extension: .exr linear; .png and .jpg through the view, the latter over black.
  // An existing file is replaced whole or not at all. Throws as check_writable() does.
  TANDEM_API void write(const std::filesystem::path &path, const OutputOptions &options = {}) const;

  // What a PNG would hold: four bytes a pixel, not premultiplied.
  [[nodiscard]] TANDEM_API std::vector<std::uint8_t>
  to_display(const OutputOptions &options = {}) const;

  // To learn before a long render that write() would fail: throws UsageError for an unknown
  // extension or option, and FileError for a place that cannot be written.
  TANDEM_API static void check_writable(const std::filesystem::path &path,
                                        const OutputOptions &options = {});

  // Loads the codecs for textures other than PNG, JPEG and WebP, which takes about half a second,
  // now rather than on first use. Throws Error if they are not installed.
  TANDEM_API static void load_codecs();
};

} // namespace tandem
