// What a driver says about a device.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>

namespace tandem::device {

enum class DeviceType : std::uint32_t { Gpu, Cpu, Other };

struct DeviceInfo {
  // The one driver to load, if loading all of them together fails; else empty.
  std::string icd;
  std::uint32_t platform_index = 0;
  std::uint32_t device_index = 0;

  std::string platform;
  std::string platform_version;
  std::string name;
  std::string vendor;
  std::string version;
  std::string driver_version;
  // Each is the same for two entries only if they are one card, and empty if unknown.
  std::string uuid;
  std::string pci_address;
  DeviceType type = DeviceType::Other;
  std::uint32_t compute_units = 0;
  std::uint64_t max_group_size = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t max_buffer_bytes = 0;

  bool operator==(const DeviceInfo &) const = default;
  auto fields() {
    return std::tie(icd, platform_index, device_index, platform, platform_version, name, vendor,
                    version, driver_version, uuid, pci_address, type, compute_units, max_group_size,
                    memory_bytes, max_buffer_bytes);
  }
};

} // namespace tandem::device
