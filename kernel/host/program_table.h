// The table of OpenCL programs that render. Each is kernel/opencl/NAME.cl.
#pragma once

#include "kernel/host/feature_table.h"

namespace tandem::kernel {

struct ProgramRow {
  std::string_view name;
  unsigned bit;   // IN_*, by which the table of features refers to it.
  Features needs; // A scene without these has no work for it.
  std::uint32_t group_size;
  std::uint32_t registers; // The most on NVIDIA, where more threads at once beat fewer spills.
  Features hungry = 0;     // With any of these, it gets more.
  std::uint32_t more_registers = 0;

  // Those of a scene's features that it is built with.
  [[nodiscard]] constexpr Features features_of(Features scene) const {
    return scene & features_with(&FeatureRow::programs, bit);
  }
};

// The slowest to build come first.
inline constexpr std::array program_table = {
    ProgramRow{"mega", IN_MEGA, 0, 128, 64},
    ProgramRow{"split_rare", IN_RARE, FEATURE_RARE_SHADERS, 128, 128},
    ProgramRow{"split_rich", IN_RICH, FEATURE_RICH_SHADERS, 128, 128},
    ProgramRow{"split_volume", IN_VOLUME, FEATURE_VOLUMES, 128, 168},
    ProgramRow{"split_shade", IN_SHADE, 0, 128, 128},
    ProgramRow{"split_transparent", IN_TRANSPARENT, FEATURE_TRANSPARENCY, 128, 96, FEATURE_VOLUMES,
               128},
    ProgramRow{"split_subsurface", IN_SUBSURFACE, FEATURE_SUBSURFACE, 128, 80},
    ProgramRow{"split_trace", IN_TRACE, 0, 128, 64, FEATURE_INSTANCES, 72},
    ProgramRow{"split_queue", IN_QUEUE, 0, 256, 0},
};

} // namespace tandem::kernel
