#include "device/opencl/devices.h"

#include "util/os/icds.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace tandem::device::opencl {
namespace {

// These texts reach terminals, JSON and cache labels.
std::string tidy(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char letter) { return letter < ' ' || letter > '~'; }, ' ');
  text.erase(0, text.find_first_not_of(' '));
  return text.substr(0, std::min<std::size_t>(text.find_last_not_of(' ') + 1, 256));
}

// For extensions: a driver that lacks the query returns an error.
template <class Value> bool query(const cl::Device &device, cl_device_info name, Value &value) {
  return clGetDeviceInfo(device(), name, sizeof(value), &value, nullptr) == CL_SUCCESS;
}

std::string uuid_of(const cl::Device &device, const std::string &extensions) {
  std::array<cl_uchar, CL_UUID_SIZE_KHR> uuid{};
  const bool known = extensions.find("cl_khr_device_uuid") != std::string::npos &&
                     query(device, CL_DEVICE_UUID_KHR, uuid) && uuid != decltype(uuid){};
  return known ? fmt::format("{:02x}", fmt::join(uuid, "")) : "";
}

std::string pci_address_of(const cl::Device &device, const std::string &extensions) {
  const auto has = [&](const char *name) { return extensions.find(name) != std::string::npos; };
  const auto text = [](cl_uint domain, cl_uint bus, cl_uint slot, cl_uint function) {
    return fmt::format("{:04x}:{:02x}:{:02x}.{}", domain, bus, slot, function);
  };
  if (cl_device_pci_bus_info_khr pci{};
      has("cl_khr_pci_bus_info") && query(device, CL_DEVICE_PCI_BUS_INFO_KHR, pci)) {
    return text(pci.pci_domain, pci.pci_bus, pci.pci_device, pci.pci_function);
  }
  // CL_DEVICE_TOPOLOGY_AMD, which Khronos' headers lack, ends with bus, device and function.
  constexpr cl_device_info topology_amd = 0x4037;
  if (std::array<cl_uchar, 24> topology{}; has("cl_amd_device_attribute_query") &&
                                           query(device, topology_amd, topology) &&
                                           topology[0] == 1) {
    return text(0, topology[21], topology[22], topology[23]);
  }
  return "";
}

// ROCm names a device only by its instruction set, such as gfx1030.
std::string full_name(const cl::Device &device, const std::string &extensions) {
  constexpr cl_device_info board_name_amd = 0x4038;
  std::string name = tidy(device.getInfo<CL_DEVICE_NAME>());
  std::array<char, 256> board{};
  if (extensions.find("cl_amd_device_attribute_query") == std::string::npos ||
      !query(device, board_name_amd, board) || board[0] == 0) {
    return name;
  }
  return fmt::format("{} ({})", tidy({board.begin(), std::ranges::find(board, 0)}), name);
}

std::uint32_t sub_group_language_of(const cl::Device &device, const std::string &extensions) {
  const auto has = [&](const char *name) {
    return (extensions + ' ').find(std::string(name) + ' ') != std::string::npos;
  };
  if (has("cl_intel_subgroups")) {
    return 12;
  }
  if (device.getInfo<CL_DEVICE_OPENCL_C_VERSION>().starts_with("OpenCL C 2")) {
    return has("cl_khr_subgroups") ? 20 : 0;
  }
  // CL_DEVICE_MAX_NUM_SUB_GROUPS, which is zero where OpenCL 3.0 leaves them out.
  constexpr cl_device_info max_sub_groups = 0x105c;
  cl_uint count = 0;
  const bool is_three = device.getInfo<CL_DEVICE_VERSION>().starts_with("OpenCL 3");
  return is_three && query(device, max_sub_groups, count) && count > 0 ? 30 : 0;
}

std::uint32_t min_simd_width_of(const cl::Device &device, const std::string &extensions) {
  std::array<std::size_t, 16> widths{};
  widths.fill(SIZE_MAX);
  const bool is_known = extensions.find("cl_intel_required_subgroup_size") != std::string::npos &&
                        query(device, CL_DEVICE_SUB_GROUP_SIZES_INTEL, widths);
  return is_known && widths[0] != SIZE_MAX ? static_cast<std::uint32_t>(std::ranges::min(widths))
                                           : 0;
}

DeviceInfo describe_device(const cl::Platform &platform, const cl::Device &device) {
  const std::string extensions = device.getInfo<CL_DEVICE_EXTENSIONS>();
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  const auto unless_cpu = (type & CL_DEVICE_TYPE_GPU) != 0 ? DeviceType::Gpu : DeviceType::Other;
  const std::string name = full_name(device, extensions);
  // Mesa calls its software rasteriser a GPU in some versions.
  const bool is_cpu = (type & CL_DEVICE_TYPE_CPU) != 0 || name.starts_with("llvmpipe");
  return {.platform = tidy(platform.getInfo<CL_PLATFORM_NAME>()),
          .platform_version = tidy(platform.getInfo<CL_PLATFORM_VERSION>()),
          .name = name,
          .vendor = tidy(device.getInfo<CL_DEVICE_VENDOR>()),
          .version = tidy(device.getInfo<CL_DEVICE_VERSION>()),
          .driver_version = tidy(device.getInfo<CL_DRIVER_VERSION>()),
          .uuid = uuid_of(device, extensions),
          .pci_address = pci_address_of(device, extensions),
          .vendor_id = device.getInfo<CL_DEVICE_VENDOR_ID>(),
          .type = is_cpu ? DeviceType::Cpu : unless_cpu,
          .compute_units = std::max(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(), 1U),
          .max_group_size = std::min(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                     device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0)),
          .memory_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
          .max_buffer_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
          .sub_group_language = sub_group_language_of(device, extensions),
          .min_simd_width = is_cpu ? 0 : min_simd_width_of(device, extensions),
          // No query tells that, but every card with matrix units has it.
          .has_large_register_file =
              extensions.find("cl_intel_subgroup_matrix_multiply_accumulate") != std::string::npos
                  ? 1U
                  : 0U};
}

std::vector<cl::Platform> all_platforms() {
  std::vector<cl::Platform> platforms;
  if (const auto chosen = util::platforms_of_chosen_icd()) {
    for (void *platform : *chosen) {
      platforms.emplace_back(static_cast<cl_platform_id>(platform));
    }
    return platforms;
  }
  try {
    cl::Platform::get(&platforms);
  } catch (const cl::Error &error) {
    if (error.err() != CL_PLATFORM_NOT_FOUND_KHR) {
      throw;
    }
  }
  return platforms;
}

std::vector<cl::Device> devices_of(const cl::Platform &platform) {
  std::vector<cl::Device> devices;
  platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
  return devices;
}

} // namespace

reply::Devices list_devices(Announcer announce) {
  announce.step(Phase::List);
  reply::Devices found;
  // One driver under two ICD files gives the same handles twice.
  std::set<cl_device_id> seen;
  const std::vector<cl::Platform> platforms = all_platforms();
  for (std::uint32_t p = 0; p < platforms.size(); p++) {
    announce.step(Phase::List);
    try {
      const std::vector<cl::Device> devices = devices_of(platforms[p]);
      for (std::uint32_t d = 0; d < devices.size(); d++) {
        if (seen.insert(devices[d]()).second) {
          found.devices.push_back(describe_device(platforms[p], devices[d]));
          found.devices.back().platform_index = p;
          found.devices.back().device_index = d;
        }
      }
    } catch (const cl::Error &error) {
      found.problems.push_back(describe(error, Phase::List).reason);
    }
  }
  return found;
}

Driver open_device(Announcer announce, const DeviceInfo &wanted) {
  announce.step(Phase::List);
  const std::vector<cl::Platform> platforms = all_platforms();
  if (wanted.platform_index < platforms.size()) {
    const cl::Platform &platform = platforms[wanted.platform_index];
    const std::vector<cl::Device> devices = devices_of(platform);
    if (wanted.device_index < devices.size()) {
      const cl::Device &device = devices[wanted.device_index];
      const DeviceInfo info = describe_device(platform, device);
      // Otherwise binaries would be stored under another driver's key.
      if (info.name == wanted.name && info.driver_version == wanted.driver_version) {
        announce.step(Phase::Context);
        const std::array<cl_context_properties, 3> properties = {
            CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform()), 0};
        return {announce, info, device, cl::Context(device, properties.data())};
      }
    }
  }
  throw Fault(Phase::List, FaultKind::Busy, "the device is no longer listed as it was");
}

} // namespace tandem::device::opencl
