// Which OpenCL programs a render needs, and how they are built.
#pragma once

#include "device/worker/protocol.h"

namespace tandem::device {

enum class BuildStyle {
  Fastest,      // With vendor code, where there is any.
  Portable,     // Plain OpenCL C 1.2.
  Conservative, // Also unoptimised, and in small work-groups.
};

struct Variant {
  KernelForm form = KernelForm::Mega;
  BuildStyle style = BuildStyle::Fastest;
  kernel::Features features = 0;
  std::uint32_t page_count = 0;
  bool counts_steps = false; // For a profile. It takes vendor code.

  bool operator==(const Variant &) const = default;
  // Whether its programs can render whatever the other's can, and in the same way.
  [[nodiscard]] bool covers(const Variant &other) const {
    return Variant{form, style, features & other.features, page_count, counts_steps} == other;
  }
};

const char *name_of(KernelForm form);

// The form that was measured to be faster on this kind of device.
KernelForm preferred_form(const DeviceInfo &device);

// The most that a program is built with, unless a scene needs more and there is no other way.
kernel::Features affordable_features(const DeviceInfo &device, KernelForm form);
bool uses_ptx(const DeviceInfo &device, BuildStyle style);
// Whether the kernels that trace and track refill idle lanes, through PTX or sub-groups.
bool uses_warps(const DeviceInfo &device, BuildStyle style);

// With their sources. Each is specialised only by the features that it depends on.
std::vector<Program> programs_for(const DeviceInfo &device, const Variant &variant);

Program probe_program();

// The MD5 of the source, the options, the platform, the device and the driver's version.
std::string cache_key(const DeviceInfo &device, const Program &program);
// For faults that belong to a variant's programs together, rather than to the build of one.
std::string joint_key(const char *purpose, const DeviceInfo &device, const Variant &variant);

} // namespace tandem::device
