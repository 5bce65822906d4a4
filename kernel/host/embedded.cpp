#include "kernel/host/embedded.h"

#include "kernel/layout/shading.h"

#include <array>
#include <stdexcept>
#include <string>

namespace tandem::kernel {
namespace {

using namespace std::string_view_literals;

struct Program {
  std::string_view name;
  std::string_view source;
};

constexpr std::array programs = {
#include "programs.inc"
};

constexpr std::array<float, GGX_TABLES_SIZE> tables = {
#include "ggx_tables.inc"
};

} // namespace

std::span<const float> ggx_tables() {
  return tables;
}

std::string_view program_source(std::string_view name) {
  for (const Program &program : programs) {
    if (program.name == name) {
      return program.source;
    }
  }
  throw std::invalid_argument("there is no OpenCL program named " + std::string(name));
}

} // namespace tandem::kernel
