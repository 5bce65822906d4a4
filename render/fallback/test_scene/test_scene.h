// The scene of the self-test, which uses each feature that its programs have.
#pragma once

#include "kernel/host/flat_scene.h"
#include "util/log.h"

namespace tandem::render {

// A tiny scene that uses every kind of lobe, and exactly these features, which must
// include their kernel::with_test_needs().
kernel::FlatScene compile_test_scene(kernel::Features features, util::Log &log, int side = 32);

} // namespace tandem::render
