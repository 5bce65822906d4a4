#pragma once

#include "kernel/host/flat_scene.h"
#include "util/log.h"

namespace tandem::render {

// A tiny scene that uses every kind of lobe, and exactly these of kernel::FEATURE_*.
kernel::FlatScene compile_test_scene(std::uint32_t features, util::Log &log);

} // namespace tandem::render
