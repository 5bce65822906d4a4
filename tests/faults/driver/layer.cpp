#include "layer.h"

#include <algorithm>
#include <cstring>

__attribute__((visibility("default"))) cl_int clGetLayerInfo(cl_layer_info name, size_t room,
                                                             void *value, size_t *size) {
  constexpr cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (name != CL_LAYER_API_VERSION || (value != nullptr && room < sizeof(version))) {
    return CL_INVALID_VALUE;
  }
  if (value != nullptr) {
    std::memcpy(value, &version, sizeof(version));
  }
  if (size != nullptr) {
    *size = sizeof(version);
  }
  return CL_SUCCESS;
}

__attribute__((visibility("default"))) cl_int clInitLayer(cl_uint count,
                                                          const cl_icd_dispatch *next,
                                                          cl_uint *own_count,
                                                          const cl_icd_dispatch **own) {
  static cl_icd_dispatch table;
  *own_count = std::min<cl_uint>(count, sizeof(table) / sizeof(void *));
  std::memcpy(&faults::driver, next, *own_count * sizeof(void *));
  table = faults::driver;
  faults::hook_calls(table);
  faults::hook_claims(table);
  *own = &table;
  return CL_SUCCESS;
}

// The loader of Intel's 2026 runtime takes no layer without this.
extern "C" __attribute__((visibility("default"))) cl_int
clInitLayerWithProperties(cl_uint count, const cl_icd_dispatch *next, cl_uint *own_count,
                          const cl_icd_dispatch **own, const cl_ulong * /*properties*/) {
  return clInitLayer(count, next, own_count, own);
}
