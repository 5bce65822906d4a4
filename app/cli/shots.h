// The images that one 'render' is to make.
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

// Warns of flags that the image's format cannot honour.
void warn_of_unused_flags(const Arguments &arguments, Console &console);

// Throws if the flags do not fit the scene, or this machine lacks what the scene asks for.
void check_against_scene(const Arguments &arguments, const Scene &scene, Console &console);

// Whether its image is there already and is to be left. The second also tells the user.
bool is_done(const Arguments &arguments, const Shot &shot);
bool skips(const Arguments &arguments, const Shot &shot, Console &console);

} // namespace tandem::cli
