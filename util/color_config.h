// An OpenColorIO configuration, seen from linear Rec. 709. Failures are util::Error.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tandem::util {

// Changes R G B A pixels in place, but for their alpha. Any number of threads may call it.
using ColorTransform = std::function<void(std::span<float> pixels)>;

// Looks R, G and B, from 0 to 1, up in a cube of so many colours a side. In the table, blue changes
// fastest and 65535 is one.
ColorTransform lookup_transform(std::span<const std::uint16_t> table, std::size_t side);

class ColorConfig {
public:
  // The one that $OCIO names, if any.
  static std::optional<ColorConfig> from_environment();

  [[nodiscard]] bool has_space(const std::string &name) const;
  [[nodiscard]] bool is_data(const std::string &name) const;
  [[nodiscard]] ColorTransform to_linear(const std::string &space) const;

  // In the first two, the default comes first.
  [[nodiscard]] std::vector<std::string> displays() const;
  [[nodiscard]] std::vector<std::string> views(const std::string &display) const;
  [[nodiscard]] std::vector<std::string> looks() const;
  // The name of the colour space in which a view leaves a picture.
  [[nodiscard]] std::string space_of(const std::string &display, const std::string &view) const;
  // A look, if one is given, replaces the view's own.
  [[nodiscard]] ColorTransform to_display(const std::string &display, const std::string &view,
                                          const std::string &look) const;

private:
  struct Loaded;
  std::shared_ptr<const Loaded> loaded_;
};

} // namespace tandem::util
