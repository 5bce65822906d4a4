// Renders on the host's cores, in the calling thread's TBB arena.
#pragma once

#include "device/cpu/cpu_kernel.h"
#include "device/cpu/tracers.h"
#include "device/device.h"

namespace tandem::device {

enum class InstructionSet { Baseline, Avx2 };

InstructionSet best_instruction_set();
const char *name_of(InstructionSet set);

class CpuDevice final : public Device {
public:
  // The scene must outlive the device, and must not change.
  CpuDevice(const kernel::FlatScene &scene, std::shared_ptr<const kernel::HostTracer> tracer,
            InstructionSet set = best_instruction_set());

  [[nodiscard]] BatchLimits limits() const override;
  void submit(const Batch &batch, const std::stop_token &stop) override;
  std::span<const float> collect(const std::stop_token &stop) override;

  // A few pixels anywhere in the image, each with all its channels together.
  [[nodiscard]] std::vector<float> render_pixels(std::span<const std::uint32_t> pixels,
                                                 std::uint32_t first_sample,
                                                 std::uint32_t sample_count,
                                                 const std::stop_token &stop = {}) const;

  [[nodiscard]] const kernel::KernelFilm &film() const { return view_.constants->film; }

private:
  void render_timed(std::uint32_t pixel, float *channels) const;

  std::shared_ptr<const kernel::HostTracer> tracer_;
  kernel::SceneView view_;
  PixelKernel *render_pixel_;
  Batch batch_;
  std::vector<float> result_;
};

} // namespace tandem::device
