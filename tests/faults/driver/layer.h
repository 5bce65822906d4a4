// An OpenCL layer that makes a healthy driver misbehave as rules.h describes.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

namespace faults {

// The driver's own functions.
inline cl_icd_dispatch driver;

// Each replaces some functions in the table.
void hook_calls(cl_icd_dispatch &table);
void hook_claims(cl_icd_dispatch &table);

} // namespace faults
