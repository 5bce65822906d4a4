// Flags that several commands share.
#pragma once

#include "arguments.h"
#include "flag_values.h"

namespace tandem::cli {

// What stands for the value of a flag that may go without one.
inline constexpr std::string_view usual_value = "auto";

std::array<int, 2> parse_size(std::string_view text);

void add_load_flags(CLI::App &app, LoadOptions &load);
void add_device_timeout(CLI::App &app, DeviceOptions &options);
void add_device_flags(CLI::App &app, DeviceOptions &options);
void add_threads_flag(CLI::App &app, SessionOptions &session);
void add_colour_flags(CLI::App &app, OutputOptions &image);
// With the image's name.
void add_output_flags(CLI::App &app, Arguments &arguments);
// All of 'render' but the scene's.
void add_render_flags(CLI::App &app, Arguments &arguments);
void add_views_flags(CLI::App &app, Arguments &arguments);

} // namespace tandem::cli
