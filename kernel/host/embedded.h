// What the build computes from the kernel's source and embeds in the library.
#pragma once

#include <span>
#include <string_view>

namespace tandem::kernel {

// See GGX_TABLES_SIZE.
std::span<const float> ggx_tables();

// The flattened text of kernel/opencl/NAME.cl.
std::string_view program_source(std::string_view name);

} // namespace tandem::kernel
