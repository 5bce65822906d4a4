// The load options that the panels offer. A change of any but the frame reads the file again.
#pragma once

#include "cli/arguments.h"

namespace tandem::viewer {

struct Staging {
  static Staging of(const LoadOptions &load);

  void apply_to(LoadOptions &load) const;
  // The light and the ground stay from file to file.
  [[nodiscard]] Staging for_another_file() const;
  // All that it may give are listed, those that it does not need with no word.
  [[nodiscard]] cli::GivenFlags flags() const;

  std::string environment;
  float strength = 1;
  float rotation = 0; // In degrees.
  bool ground = false;
  std::string camera;
  std::string animation;
  std::optional<double> frame;
};

} // namespace tandem::viewer
