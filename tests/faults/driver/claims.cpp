// What the driver says about its devices.
#include "layer.h"
#include "rules.h"

#include <array>
#include <cstring>

namespace faults {
namespace {

// Where the answer to a query goes.
struct Answer {
  size_t room;
  void *value;
  size_t *size;

  cl_int give(const void *bytes, size_t count) const {
    if (value != nullptr && room < count) {
      return CL_INVALID_VALUE;
    }
    if (value != nullptr) {
      std::memcpy(value, bytes, count);
    }
    if (size != nullptr) {
      *size = count;
    }
    return CL_SUCCESS;
  }
  [[nodiscard]] cl_int text(const std::string &words) const {
    return give(words.c_str(), words.size() + 1);
  }
  template <class Value> [[nodiscard]] cl_int plain(Value content) const {
    return give(&content, sizeof(content));
  }
};

cl_int device_info(cl_device_id device, cl_device_info name, size_t room, void *value,
                   size_t *size) {
  const Answer answer = {room, value, size};
  const auto claim = [&](cl_device_info query, const char *trait) {
    return name == query ? device_trait(trait) : std::nullopt;
  };
  if (claim(CL_DEVICE_TYPE, "gpu")) {
    return answer.plain<cl_device_type>(CL_DEVICE_TYPE_GPU);
  }
  // Work-groups as small as a CPU gets, so that the false GPU shares its builds.
  if (claim(CL_DEVICE_MAX_WORK_GROUP_SIZE, "gpu")) {
    return answer.plain<size_t>(32);
  }
  if (claim(CL_DEVICE_EXTENSIONS, "one-uuid")) {
    return answer.text("cl_khr_device_uuid");
  }
  if (claim(CL_DEVICE_UUID_KHR, "one-uuid")) {
    return answer.plain(std::array<cl_uchar, CL_UUID_SIZE_KHR>{1, 2, 3});
  }
  if (const auto version = claim(CL_DRIVER_VERSION, "version")) {
    return answer.text(*version);
  }
  if (const auto bytes = claim(CL_DEVICE_MAX_MEM_ALLOC_SIZE, "buffer-limit")) {
    return answer.plain<cl_ulong>(std::stoull(*bytes));
  }
  if (const auto bytes = claim(CL_DEVICE_GLOBAL_MEM_SIZE, "memory")) {
    return answer.plain<cl_ulong>(std::stoull(*bytes));
  }
  return driver.clGetDeviceInfo(device, name, room, value, size);
}

cl_int kernel_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                         size_t room, void *value, size_t *size) {
  if (const auto most = device_trait("kernel-group"); most && name == CL_KERNEL_WORK_GROUP_SIZE) {
    return Answer{room, value, size}.plain<size_t>(std::stoull(*most));
  }
  return driver.clGetKernelWorkGroupInfo(kernel, device, name, room, value, size);
}

cl_int first_platform_twice(cl_uint room, cl_platform_id *platforms, cl_uint *count) {
  cl_platform_id first = nullptr;
  const cl_int code = driver.clGetPlatformIDs(1, &first, nullptr);
  for (cl_uint i = 0; i < room && i < 2; i++) {
    platforms[i] = first;
  }
  if (count != nullptr) {
    *count = 2;
  }
  return code;
}

} // namespace

void hook_claims(cl_icd_dispatch &table) {
  table.clGetDeviceInfo = device_info;
  table.clGetKernelWorkGroupInfo = kernel_group_info;
  if (device_trait("listed-twice")) {
    table.clGetPlatformIDs = first_platform_twice;
  }
}

} // namespace faults
