#include "device/cpu/cpu_device.h"
#include "render/api/boundary.h"
#include "render/fallback/doctor.h"
#include "render/schedule/device_choice.h"
#include "util/os/machine.h"

#include <tandem/version.h>

namespace tandem {

const char *version() {
  return TANDEM_VERSION;
}

void DeviceOptions::check() const {
  render::DeviceChoice::parse(devices);
  constexpr double longest = 1e9;
  for (const double seconds : {build_timeout_seconds, device_timeout_seconds}) {
    if (!(seconds > 0 && seconds <= longest)) {
      throw UsageError("a timeout must be a number of seconds above 0, and at most 1e9");
    }
  }
  if (!(build_memory_mebibytes >= 0)) {
    throw UsageError("the memory for a build must not be negative");
  }
  if (!(texture_memory_mebibytes >= 0 && texture_memory_mebibytes <= 1e9)) {
    throw UsageError("the memory for textures must be from 0 to 1e9 MiB");
  }
}

std::vector<DeviceDescription> list_devices(const DeviceOptions &options, const LogCallback &log) {
  options.check();
  util::Log messages(to_sink(log));
  std::vector<DeviceDescription> devices = {
      {"cpu", util::processor_name(), "cpu", "Embree", name_of(device::best_instruction_set()),
       static_cast<unsigned>(util::usable_cores()),
       static_cast<std::uint64_t>(util::usable_memory_bytes()), true}};
  device::BinaryCache cache(options.cache_folder, messages);
  const device::Listing listing =
      device::list_devices({render::limits_of(options), messages}, &cache, {});
  for (const device::Fault &fault : listing.faults) {
    messages.warn("OpenCL: " + render::describe(fault) + ". Run 'tandem doctor' for a report.");
  }
  for (const std::string &note : listing.notes) {
    messages.info(note);
  }
  for (const device::DeviceInfo &info : listing.devices) {
    const char *unless_gpu = info.type == device::DeviceType::Cpu ? "cpu" : "other";
    devices.push_back({render::opencl_id(devices.size() - 1), info.name,
                       info.type == device::DeviceType::Gpu ? "gpu" : unless_gpu, info.platform,
                       info.driver_version, info.compute_units, info.memory_bytes,
                       render::is_used_by_auto(info)});
  }
  return devices;
}

Diagnosis diagnose(const DeviceOptions &options, const LogCallback &log) {
  options.check();
  util::Log messages(to_sink(log));
  return with_public_errors([&] { return render::examine_devices(options, messages); });
}

} // namespace tandem
