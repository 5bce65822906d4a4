// Building programs, and loading them back.
#pragma once

#include "device/opencl/driver.h"

#include <map>

namespace tandem::device::opencl {

struct Kernel {
  cl::Kernel handle;
  std::size_t group_size = 0; // Zero if neither the kernel nor its program has one.
};
using Kernels = std::map<std::string, Kernel>;

struct LoadedProgram {
  cl::Program program;
  Kernels kernels; // Made at once, because some drivers compile only then.
  std::string log;
};

// From the binary if there is one, else from the source.
LoadedProgram load_program(const Driver &driver, const Program &program);

reply::Binary binary_of(const Driver &driver, const LoadedProgram &loaded);

// Runs kernel/opencl/probe.cl, and checks what it wrote.
void run_probe(const Driver &driver, LoadedProgram &probe);

} // namespace tandem::device::opencl
