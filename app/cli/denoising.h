// Whether 'render' denoises a picture when no flag says.
#pragma once

#include "arguments.h"

namespace tandem::cli {

// A whole still that is for display. Denoised alone, frames would flicker and regions show seams;
// and a checkpoint must hold the same passes on machines with and without a denoiser.
bool is_denoised_by_default(const Arguments &arguments);

// An export from Blender says for itself whether it is to be denoised.
bool leaves_denoising_open(const Scene &scene);

// Says in the debug log why not.
bool finds_denoiser(const LogCallback &log);

} // namespace tandem::cli
