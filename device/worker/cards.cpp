#include "device/worker/cards.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::device {
namespace {

// Clover is Mesa's older driver, and lacks OpenCL 1.2.
int mesa_rank(const DeviceInfo &device) {
  return device.platform == "rusticl" ? 1 : device.platform == "Clover" ? 2 : 0;
}

bool have_one_driver(const DeviceInfo &a, const DeviceInfo &b) {
  return a.icd == b.icd && a.platform_index == b.platform_index;
}

// Never by name: twin cards share one.
bool are_one_card(const DeviceInfo &earlier, const DeviceInfo &later) {
  if (!earlier.uuid.empty() && earlier.uuid == later.uuid) {
    return true;
  }
  // The slices of a partitioned card share its address, within one platform.
  if (have_one_driver(earlier, later)) {
    return false;
  }
  if (!earlier.pci_address.empty() && !later.pci_address.empty()) {
    return earlier.pci_address == later.pci_address;
  }
  // Mesa is installed beside other drivers, and an old one does not tell which card it means.
  return mesa_rank(later) > 0 && later.type == DeviceType::Gpu && earlier.type == later.type &&
         earlier.vendor_id == later.vendor_id;
}

} // namespace

void merge_entries(Listing &listing) {
  std::vector<DeviceInfo> entries = std::exchange(listing.devices, {});
  std::ranges::stable_sort(entries, {}, [](const DeviceInfo &device) {
    return std::pair(device.type == DeviceType::Cpu, mesa_rank(device));
  });
  for (const DeviceInfo &entry : entries) {
    std::size_t card = 0;
    const auto is_from_its_driver = [&](const DeviceInfo &spare) {
      return have_one_driver(spare, entry) && entry.uuid.empty();
    };
    while (card < listing.devices.size() &&
           (!are_one_card(listing.devices[card], entry) ||
            std::ranges::any_of(listing.spares[card], is_from_its_driver))) {
      card++;
    }
    if (card == listing.devices.size()) {
      listing.devices.push_back(entry);
      listing.spares.emplace_back();
      continue;
    }
    listing.spares[card].push_back(entry);
    listing.notes.push_back(
        fmt::format("{} is listed twice; the entry of {} is used, and that of {} if it fails",
                    listing.devices[card].name, listing.devices[card].platform, entry.platform));
  }
}

std::vector<std::string> advice_on_drivers(const Listing &listing,
                                           std::span<const std::uint32_t> vendors) {
  struct Maker {
    std::uint32_t id;
    const char *name;
    const char *packages;
  };
  std::vector<std::string> advice;
  const bool has_gpu = std::ranges::count(listing.devices, DeviceType::Gpu, &DeviceInfo::type) > 0;
  for (const Maker maker : {Maker{vendor_amd, "AMD", "mesa-opencl-icd, from Mesa 23.1 on, or ROCm"},
                            Maker{vendor_intel, "Intel", "intel-opencl-icd"},
                            Maker{vendor_nvidia, "NVIDIA", "nvidia-opencl-icd"}}) {
    if (!has_gpu && listing.faults.empty() && std::ranges::count(vendors, maker.id) > 0) {
      advice.push_back(
          fmt::format("this machine has an {} GPU that no OpenCL driver lists. Install "
                      "one: on Windows its maker's graphics driver, and on Debian {}",
                      maker.name, maker.packages));
    }
  }
  return advice;
}

} // namespace tandem::device
