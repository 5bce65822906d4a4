#include "render/denoise/planes.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

namespace tandem::render {

Planes::Planes(const DenoiseShape &shape)
    : shape_(shape),
      memory_(sizeof(DenoiseJob) + shape.plane_bytes() * (shape.guides + shape.images)) {}

void Planes::fill(const NoisyImages &images) {
  job().shape = shape_;
  for (std::size_t plane = 0; plane < images.sources.size(); plane++) {
    tbb::parallel_for(std::size_t{0}, shape_.pixels(), [&](std::size_t pixel) {
      const kernel::float3 value = images.sources[plane](pixel);
      std::ranges::copy(std::array{value.x, value.y, value.z}, floats(plane, pixel));
    });
  }
}

} // namespace tandem::render
