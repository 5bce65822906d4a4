// Checks of what a GPU's denoiser gives. Each throws a device::Fault.
#pragma once

#include "render/denoise/planes.h"

namespace tandem::render {

// A small noisy picture with edges, for comparing a GPU with the CPU.
NoisyImages denoiser_test_images();
// They round differently, so the pictures need only be close.
void check_agreement(const Planes &of_gpu, const Planes &of_cpu);

// For any picture: it must be finite, and each part about as bright as it was.
void check_plausible(const Planes &denoised, const NoisyImages &noisy);

} // namespace tandem::render
