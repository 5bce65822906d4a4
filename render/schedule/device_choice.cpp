#include "render/schedule/device_choice.h"

#include "util/os/machine.h"
#include "util/text.h"

#include <fmt/format.h>
#include <tandem/error.h>

namespace tandem::render {

DeviceChoice DeviceChoice::parse(const std::string &text) {
  const std::vector<std::string> words = util::split(util::lower_case(text), ", ");
  if (words == std::vector<std::string>{"auto"}) {
    return {.automatic = true, .cpu = true};
  }
  DeviceChoice choice;
  bool understood = !words.empty();
  const std::string prefix = "opencl:";
  for (const std::string &word : words) {
    const auto index = word.starts_with(prefix)
                           ? util::parse_number<std::size_t>(word.substr(prefix.size()))
                           : std::nullopt;
    if (index) {
      choice.opencl_indices.insert(*index);
    }
    choice.cpu = choice.cpu || word == "cpu";
    choice.any_opencl = choice.any_opencl || word == "opencl";
    understood = understood && (index || word == "cpu" || word == "opencl");
  }
  if (!understood) {
    throw UsageError(fmt::format("'{}' is not a device: use auto, or any of cpu, opencl and "
                                 "opencl:N with commas between",
                                 text));
  }
  return choice;
}

std::set<std::size_t> DeviceChoice::pick(const std::vector<device::DeviceInfo> &devices) const {
  std::set<std::size_t> picked = opencl_indices;
  for (std::size_t i = 0; i < devices.size(); i++) {
    // GPUs are listed first, so the first device is of another kind only if there is no GPU.
    if (((automatic || any_opencl) && is_used_by_auto(devices[i])) || (any_opencl && i == 0)) {
      picked.insert(i);
    }
  }
  return picked;
}

bool is_used_by_auto(const device::DeviceInfo &device) {
  return device.type != device::DeviceType::Cpu;
}

std::string opencl_id(std::size_t index) {
  return fmt::format("opencl:{}", index);
}

device::DriverLimits limits_of(const DeviceOptions &options) {
  const double bytes = options.build_memory_mebibytes * 0x1p20;
  return {options.build_timeout_seconds, options.device_timeout_seconds,
          bytes > 0 ? bytes : util::usable_memory_bytes() / 2};
}

device::KernelForm form_for(const DeviceOptions &options, const device::DeviceInfo &device) {
  if (options.kernel == Kernel::Automatic) {
    return preferred_form(device);
  }
  return options.kernel == Kernel::Mega ? device::KernelForm::Mega : device::KernelForm::Split;
}

device::BuildStyle style_for(const DeviceOptions &options) {
  return options.vendor_code ? device::BuildStyle::Fastest : device::BuildStyle::Portable;
}

std::string describe(const device::Fault &fault) {
  return fmt::format("{} failed{}: {}", name_of(fault.phase),
                     fault.remembered ? " in an earlier run" : "", fault.what());
}

} // namespace tandem::render
