#include "device/worker/programs.h"

#include "kernel/host/embedded.h"
#include "kernel/host/specialise.h"
#include "kernel/layout/wavefront.h"
#include "util/md5.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace tandem::device {
namespace {

using namespace kernel;

struct Recipe {
  const char *name;
  std::uint32_t features; // Those that change its code.
  std::uint32_t group_size;
  std::uint32_t registers = 0; // The most on NVIDIA, where more threads at once beat fewer spills.
};

std::vector<Recipe> recipes_for(const Variant &variant) {
  if (variant.form == KernelForm::Mega) {
    return {{"mega", FEATURE_ALL, 128, 64}};
  }
  // The slowest to build comes first.
  constexpr std::uint32_t layout =
      FEATURE_INSTANCES | FEATURE_PATH_STATE | FEATURE_VOLUMES | FEATURE_MOTION | FEATURE_PASSES;
  constexpr std::uint32_t tracing = layout | FEATURE_TRANSPARENCY | FEATURE_VISIBILITY;
  constexpr std::uint32_t starting = layout | HISTORY_FEATURES | FEATURE_CAMERAS;
  constexpr std::uint32_t lighting = FEATURE_LAMPS | FEATURE_MESH_LIGHTS | FEATURE_WORLD_LIGHT |
                                     FEATURE_SHADED_LIGHTS | FEATURE_LIGHT_TREE | FEATURE_PORTALS;
  std::vector<Recipe> recipes = {{"split_shade", FEATURE_ALL, 128, 128}};
  if ((variant.features & FEATURE_VOLUMES) != 0) {
    recipes.push_back({"split_volume", FEATURE_ALL & ~FEATURE_MANY_LOBES, 128, 80});
  }
  if ((variant.features & FEATURE_TRANSPARENCY) != 0) {
    recipes.push_back(
        {"split_transparent", FEATURE_ALL & ~(lighting | FEATURE_MANY_LOBES), 128, 80});
  }
  recipes.push_back({"split_trace", tracing, 128, 64});
  recipes.push_back({"split_queue", starting, 256});
  return recipes;
}

// Only integers go into options: some compilers read numbers by the locale.
Program program_for(const DeviceInfo &device, const Variant &variant, const Recipe &recipe) {
  const bool conservative = variant.style == BuildStyle::Conservative;
  const std::uint64_t wanted =
      conservative || device.type == DeviceType::Cpu ? 32 : recipe.group_size;
  const std::uint64_t group_size =
      std::bit_floor(std::clamp<std::uint64_t>(device.max_group_size, 2, wanted));
  std::string options = fmt::format("-cl-std=CL1.2 -DKERNEL_FEATURES={} -DGROUP_SIZE={}",
                                    variant.features & recipe.features, group_size);
  options += conservative ? " -cl-opt-disable" : " -cl-mad-enable -cl-denorms-are-zero";
  options += uses_vendor_code(device, variant.style) ? " -DKERNEL_NVIDIA -cl-nv-verbose" : "";
  options += variant.counts_steps && recipe.name == std::string_view("split_trace")
                 ? " -DKERNEL_PROFILE"
                 : "";
  options += variant.page_count > 0 ? fmt::format(" -DKERNEL_PAGES={}", variant.page_count) : "";
  Program program = {
      recipe.name, options,
      squeeze(specialise(program_source(recipe.name), variant.features & recipe.features))};
  if (uses_vendor_code(device, variant.style) && recipe.registers > 0) {
    program.options +=
        fmt::format(" -DKERNEL_LIMITS_REGISTERS -cl-nv-maxrregcount={}", recipe.registers);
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

bool uses_vendor_code(const DeviceInfo &device, BuildStyle style) {
  // By platform: other drivers for the same cards do not take inline PTX.
  return style == BuildStyle::Fastest && device.platform == "NVIDIA CUDA";
}

std::vector<Program> programs_for(const DeviceInfo &device, const Variant &variant) {
  std::vector<Program> programs;
  for (const Recipe &recipe : recipes_for(variant)) {
    programs.push_back(program_for(device, variant, recipe));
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

} // namespace tandem::device
