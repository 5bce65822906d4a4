// The phase function of water droplets, as a mix of a Henyey-Greenstein and a Draine lobe:
// Jendersie and d'Eon 2023, "An Approximate Mie Scattering Function for Fog and Cloud Rendering".
#pragma once

#include "scene/shader/node_compiler.h"

namespace tandem::scene {

struct DropletLobes {
  SvmFloat peak_anisotropy, bulk_anisotropy, bulk_alpha, bulk_share;
};

// `diameter` is in micrometres.
DropletLobes emit_droplet_lobes(NodeCompiler &node, SvmFloat diameter);

} // namespace tandem::scene
