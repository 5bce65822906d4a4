// From a film to its denoised layers. Failures are util::Error.
#pragma once

#include "render/denoise/denoiser.h"
#include "render/output/layers.h"
#include "render/standby/worker_pool.h"

namespace tandem::render {

void check_denoiser();

// The denoiser keeps to the devices that render: where those go by number, to the first of them.
DenoiserSetup denoiser_setup(const DeviceOptions &options, int threads, WorkerPool &workers,
                             const std::stop_token &stop);

// Whether the CPU would take longer over the picture than a GPU takes to start.
bool repays_starting_gpu(const Film &film, int threads);

// As layers_of(), with the picture and the shadow catcher's pass denoised, and the noisy picture
// last. Throws util::Cancelled once `should_stop`, if there is one, returns true.
std::vector<Layer> denoise_layers(const Film &film, Denoiser &denoiser, const DenoiserSetup &setup,
                                  util::Log &log, const Denoiser::ShouldStop &should_stop);

} // namespace tandem::render
