// The memory of one job, which is shared with the denoiser.
#pragma once

#include "kernel/math/vector.h"
#include "render/denoise/job.h"
#include "util/os/channel.h"

#include <functional>

namespace tandem::render {

using PixelSource = std::function<kernel::float3(std::size_t pixel)>;

// The guides, if there are any, and then the images.
struct NoisyImages {
  DenoiseShape shape;
  std::vector<PixelSource> sources;
};

class Planes {
public:
  explicit Planes(const DenoiseShape &shape);

  // They must be of its shape.
  void fill(const NoisyImages &images);
  [[nodiscard]] kernel::float3 at(std::size_t plane, std::size_t pixel) const {
    const float *values = floats(plane, pixel);
    return {values[0], values[1], values[2]};
  }

  // The host's own copy: the denoiser could change that in the job.
  [[nodiscard]] const DenoiseShape &shape() const { return shape_; }
  [[nodiscard]] DenoiseJob &job() const {
    return *reinterpret_cast<DenoiseJob *>(memory_.bytes().data());
  }
  [[nodiscard]] const util::SharedMemory &memory() const { return memory_; }

private:
  [[nodiscard]] float *floats(std::size_t plane, std::size_t pixel) const {
    return reinterpret_cast<float *>(memory_.bytes().data() + sizeof(DenoiseJob)) +
           3 * (plane * shape_.pixels() + pixel);
  }

  DenoiseShape shape_;
  util::SharedMemory memory_;
};

} // namespace tandem::render
