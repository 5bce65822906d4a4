// The images that one 'render' is to make, and their files.
#pragma once

#include "arguments.h"
#include "console.h"

namespace tandem::cli {

struct Shot {
  std::optional<double> frame;
  std::string output;
  std::string checkpoint; // Or empty.
  std::string report;     // Empty unless each frame has its own.
};

// Fills in what follows from other flags. Throws UsageError if they contradict one another.
Arguments settled(Arguments arguments);

std::vector<Shot> shots_of(const Arguments &arguments);

// Makes the folders of a sequence. Throws if any of the files could not be written.
void prepare_files(const Arguments &arguments, const Shot &shot);

// Warns of flags that the image's format cannot honour.
void warn_of_unused_flags(const Arguments &arguments, Console &console);

// Whether its image is there already and is to be left, which this then tells.
bool skips(const Arguments &arguments, const Shot &shot, Console &console);

// `roles` is such as "the image and the scene".
void refuse_same_file(const std::filesystem::path &a, const std::filesystem::path &b,
                      const char *roles);

} // namespace tandem::cli
