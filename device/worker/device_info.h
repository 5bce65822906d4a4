// What a driver says about a device.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>

namespace tandem::device {

enum class DeviceType : std::uint32_t { Gpu, Cpu, Other };

// PCI vendor ids.
inline constexpr std::uint32_t vendor_amd = 0x1002;
inline constexpr std::uint32_t vendor_intel = 0x8086;
inline constexpr std::uint32_t vendor_nvidia = 0x10de;

struct DeviceInfo {
  // The one driver to load, if loading all together fails or does not find it; else empty.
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
  std::uint32_t vendor_id = 0;
  DeviceType type = DeviceType::Other;
  std::uint32_t compute_units = 0;
  std::uint64_t max_group_size = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t max_buffer_bytes = 0;
  // The oldest version of OpenCL C in which it has sub-groups, such as 12 for 1.2; or zero.
  std::uint32_t sub_group_language = 0;
  // The fewest lanes that Intel's compiler can be asked for; zero for any other.
  std::uint32_t min_simd_width = 0;
  std::uint32_t has_large_register_file = 0; // Intel's, on request, from Arc on.

  bool operator==(const DeviceInfo &) const = default;
  auto fields() {
    return std::tie(icd, platform_index, device_index, platform, platform_version, name, vendor,
                    version, driver_version, uuid, pci_address, vendor_id, type, compute_units,
                    max_group_size, memory_bytes, max_buffer_bytes, sub_group_language,
                    min_simd_width, has_large_register_file);
  }
};

// About as many as the device keeps running at once. Intel's compute unit is one vector engine,
// with seven or eight threads of 8 or 16 lanes; that of the others is a whole multiprocessor.
inline std::size_t resident_threads(const DeviceInfo &device) {
  const bool is_small = device.type == DeviceType::Cpu || device.vendor_id == vendor_intel;
  return std::size_t{device.compute_units} * (is_small ? 128 : 2048);
}

} // namespace tandem::device
