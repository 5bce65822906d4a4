// The commands, each of which takes the parsed command line.
#pragma once

#include "arguments.h"
#include "console.h"

namespace tandem::cli {

// Failures are thrown.
void run_command(const Arguments &arguments, Console &console);

void render(const Arguments &arguments, Console &console);
void merge(const Arguments &arguments, Console &console);
void render_model_views(const Arguments &arguments, Console &console);
void serve(const Arguments &arguments);
void submit(const Arguments &arguments, Console &console);

} // namespace tandem::cli
