#include "device/worker/programs.h"

#include "kernel/host/embedded.h"
#include "kernel/host/program_table.h"
#include "kernel/host/short_names.h"
#include "kernel/host/specialise.h"
#include "util/files.h"
#include "util/md5.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>

namespace tandem::device {
namespace {

using namespace kernel;

// A render asks for the same sources several times, since the cache's keys are made of them.
std::string source_for(const ProgramRow &row, Features features) {
  constexpr std::size_t max_kept = 64;
  static std::mutex mutex;
  static std::map<std::tuple<unsigned, Features, bool>, std::string> kept;
  const bool keeps_names = util::environment_variable("TANDEM_KERNEL_NAMES") == "1";
  const std::tuple key = {row.bit, row.features_of(features), keeps_names};
  std::unique_lock lock(mutex);
  if (const auto found = kept.find(key); found != kept.end()) {
    return found->second;
  }
  lock.unlock();
  std::string source = specialise(program_source(row.name), row.features_of(features));
  source = keeps_names ? source : with_short_names(source);
  lock.lock();
  if (kept.size() >= max_kept) {
    kept.clear();
  }
  return kept[key] = source;
}

// For the compilers of Intel's and AMD's own drivers.
std::string register_options(const DeviceInfo &device, const ProgramRow &row) {
  std::string options;
  if ((row.bit & IN_ONE_LOBE) != 0 && device.vendor_id == vendor_amd) {
    options += fmt::format(" -DKERNEL_MAX_VGPRS={}", row.registers);
    // The limit does not hold in a function that is called.
    options += row.bit == IN_SHADE ? " -DKERNEL_INLINES_ALL" : "";
  }
  if ((row.bit & IN_SHADERS) != 0 && device.min_simd_width > 0) {
    options += fmt::format(" -DKERNEL_STACK_CALLS -DKERNEL_SIMD_WIDTH={}", device.min_simd_width);
  }
  if ((row.bit & IN_LIGHTING) != 0 && device.has_large_register_file != 0) {
    options += " -cl-intel-256-GRF-per-thread";
  }
  return options;
}

// Whether it would take too long to build without calls.
bool is_large(const DeviceInfo &device, const Variant &variant, const ProgramRow &row) {
  const bool is_common = (row.features_of(variant.features) & ~FEATURES_COMMON) == 0;
  if (device.min_simd_width > 0) {
    return (row.bit & IN_SHADERS) != 0 && !(is_common && row.bit == IN_SHADE);
  }
  return !is_common && (row.bit & (IN_MEGA | IN_RARE | IN_VOLUME)) != 0;
}

// Only integers go into options: some compilers read numbers by the locale.
Program program_for(const DeviceInfo &device, const Variant &variant, const ProgramRow &row) {
  const bool conservative = variant.style == BuildStyle::Conservative;
  const bool is_nvidia = uses_ptx(device, variant.style);
  const std::uint64_t wanted = conservative || device.type == DeviceType::Cpu ? 32 : row.group_size;
  const std::uint64_t group_size =
      std::bit_floor(std::clamp<std::uint64_t>(device.max_group_size, 2, wanted));
  const bool has_warps = (row.bit & IN_WARPS) != 0 && uses_warps(device, variant.style);
  const std::uint32_t language = has_warps && !is_nvidia ? device.sub_group_language : 12;
  std::string options =
      fmt::format("-cl-std=CL{}.{} -DGROUP_SIZE={}", language / 10, language % 10, group_size);
  options += conservative ? " -cl-opt-disable" : " -cl-mad-enable -cl-denorms-are-zero";
  options += has_warps ? " -DKERNEL_WARPS" : "";
  options += is_nvidia ? " -DKERNEL_NVIDIA -cl-nv-verbose" : "";
  options += variant.style == BuildStyle::Fastest ? register_options(device, row) : "";
  options += !is_nvidia && is_large(device, variant, row) ? " -DKERNEL_IS_LARGE" : "";
  options += variant.counts_steps && row.name == "split_trace" ? " -DKERNEL_PROFILE" : "";
  options += variant.page_count > 0 ? fmt::format(" -DKERNEL_PAGES={}", variant.page_count) : "";
  Program program = {std::string(row.name), options, source_for(row, variant.features)};
  if (is_nvidia && row.registers > 0) {
    const bool needs_more = (variant.features & row.hungry) != 0;
    program.options += fmt::format(" -DKERNEL_LIMITS_REGISTERS -cl-nv-maxrregcount={}",
                                   needs_more ? row.more_registers : row.registers);
    program.group_size = static_cast<std::uint32_t>(group_size);
  }
  return program;
}

} // namespace

const char *name_of(KernelForm form) {
  return form == KernelForm::Mega ? "mega" : "split";
}

KernelForm preferred_form(const DeviceInfo &device) {
  return device.type == DeviceType::Cpu ? KernelForm::Mega : KernelForm::Split;
}

Features affordable_features(const DeviceInfo &device, KernelForm form) {
  // With every feature, these take minutes and gigabytes. Mesa inlines every call.
  const bool is_slow =
      device.platform == "rusticl" || (device.min_simd_width > 0 && form == KernelForm::Mega);
  return is_slow ? FEATURES_COMMON : FEATURE_ALL;
}

bool uses_ptx(const DeviceInfo &device, BuildStyle style) {
  // By platform: other drivers for the same cards do not take inline PTX.
  return style == BuildStyle::Fastest && device.platform == "NVIDIA CUDA";
}

bool uses_warps(const DeviceInfo &device, BuildStyle style) {
  return uses_ptx(device, style) || (style == BuildStyle::Fastest && device.sub_group_language > 0);
}

std::vector<Program> programs_for(const DeviceInfo &device, const Variant &variant) {
  std::vector<Program> programs;
  for (const ProgramRow &row : program_table) {
    const KernelForm form = row.bit == IN_MEGA ? KernelForm::Mega : KernelForm::Split;
    if (form == variant.form && (row.needs & ~variant.features) == 0) {
      programs.push_back(program_for(device, variant, row));
    }
  }
  return programs;
}

Program probe_program() {
  return {"probe", "-cl-std=CL1.2", std::string(program_source("probe"))};
}

std::string cache_key(const DeviceInfo &device, const Program &program) {
  return util::md5_of_fields({program.source, program.options, device.platform,
                              device.platform_version, device.name, device.version,
                              device.driver_version});
}

std::string joint_key(const char *purpose, const DeviceInfo &device, const Variant &variant) {
  std::string keys = purpose;
  for (const Program &program : programs_for(device, variant)) {
    keys += cache_key(device, program);
  }
  return util::md5(keys);
}

} // namespace tandem::device
