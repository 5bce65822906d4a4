// What the host and a worker say to each other. Each request gets one reply, in order.
#pragma once

#include "device/batch.h"
#include "device/fault.h"
#include "device/worker/device_info.h"
#include "kernel/host/feature_table.h"

#include <atomic>
#include <optional>
#include <variant>

namespace tandem::device {

// Both programs must come from one build.
inline constexpr std::uint32_t protocol_version = 9;

// In shared memory, so that the host knows where a worker was when it hung or died.
struct WorkerStatus {
  std::atomic<Phase> phase;
  std::atomic<std::uint32_t> steps;     // Each step gets a fresh deadline.
  std::atomic<std::uint32_t> may_build; // Some drivers compile at a kernel's first launch.
  // The host's to set: batches with lower numbers are no longer wanted, and may have any result.
  std::atomic<std::uint64_t> first_wanted;
};

enum class KernelForm : std::uint32_t { Mega, Split };

struct Program {
  std::string name;
  std::string options;
  std::string source;
  std::string binary;           // Used instead of the source, unless empty.
  std::uint32_t group_size = 0; // For kernels that declare none.
  auto fields() { return std::tie(name, options, source, binary, group_size); }
};

// How the host has divided the device's memory.
struct MemoryPlan {
  std::uint32_t page_count = 0; // Zero: each array is one buffer.
  std::uint32_t pool_paths = 0;
  std::uint32_t batch_pixels = 0;
  std::uint64_t spare_up_to = 0; // How large an array may be made, with room to grow.
  auto fields() { return std::tie(page_count, pool_paths, batch_pixels, spare_up_to); }
};

// What one kernel has done since the scene was uploaded.
struct KernelTotals {
  std::string name;
  double seconds = 0;
  std::uint64_t launches = 0;
  std::uint64_t items = 0;      // Paths or rays.
  std::uint64_t warp_steps = 0; // Through the BVH; zero unless the program counts them.
  std::uint64_t busy_steps = 0; // The same, if all lanes had been busy.
  std::uint64_t private_bytes = 0;
  auto fields() {
    return std::tie(name, seconds, launches, items, warp_steps, busy_steps, private_bytes);
  }
};

struct Profile {
  std::vector<KernelTotals> kernels;
  double batch_seconds = 0; // From the start of each batch's first kernel to the end of its last.
  auto fields() { return std::tie(kernels, batch_seconds); }
};

struct Empty {
  static auto fields() { return std::tuple(); }
};

namespace request {

// Comes with the WorkerStatus.
struct Hello {
  std::uint32_t version = protocol_version;
  auto fields() { return std::tie(version); }
};

// Gets reply::Devices.
struct List : Empty {};

struct Open {
  DeviceInfo device;
  auto fields() { return std::tie(device); }
};

// Gets reply::Binary.
struct Build {
  Program program;
  auto fields() { return std::tie(program); }
};

// Builds and runs kernel/opencl/probe.cl.
struct Probe {
  Program program;
  auto fields() { return std::tie(program); }
};

// Adds a set of programs to those that the worker holds. They are numbered from 0.
struct Load {
  KernelForm form = KernelForm::Mega;
  std::vector<Program> programs;
  std::uint32_t has_warps = 0; // The kernels that trace and track then fetch their own rays.
  std::uint32_t profile = 0;
  auto fields() { return std::tie(form, programs, has_warps, profile); }
};

// Those that decide the size of a path's state, or which kernels are launched. An edit that changes
// only others keeps the room.
inline constexpr kernel::Features room_features =
    kernel::FEATURE_TRANSPARENCY | kernel::FEATURE_VISIBILITY | kernel::FEATURE_SUBSURFACE |
    kernel::FEATURE_VOLUMES | kernel::FEATURE_TRACKING | kernel::FEATURE_PASSES |
    kernel::FEATURE_LIGHT_PASSES | kernel::FEATURE_HISTORY | kernel::FEATURE_RICH_SHADERS |
    kernel::FEATURE_RARE_SHADERS | kernel::FEATURE_LINKS | kernel::FEATURE_AMBIENT;

// Makes room for a scene, with the buffers of DeviceArrays, and for rendering it.
struct Allocate {
  std::vector<std::uint64_t> sizes;
  MemoryPlan plan;
  kernel::Features features = 0; // The scene's room_features.
  std::uint32_t channels = 0;    // Of the film.
  std::uint32_t replaces = 0;    // Whether to release the last scene's room first.
  std::uint32_t programs = 0;    // The set that renders it.
  std::uint32_t interactive =
      0; // Little is queued at a time, so that a batch can be given up soon.
  auto fields() {
    return std::tie(sizes, plan, features, channels, replaces, programs, interactive);
  }
};

// Gives larger buffers, with nothing in them, to those arrays of an unpaged scene that need them.
struct Grow {
  std::vector<std::uint64_t> sizes;
  auto fields() { return std::tie(sizes); }
};

// Comes with the bytes of DeviceArrays from `start` on.
struct Fill {
  std::uint64_t start = 0;
  std::uint64_t length = 0;
  auto fields() { return std::tie(start, length); }
};

// Comes with room for `result_slots` results of the largest batch, which are used in turn.
// It serves later scenes too.
struct ShareResults : Empty {};
// Makes reading into that memory quicker, where a driver gains by it.
struct PinResults : Empty {};
inline constexpr std::size_t result_slots = 2;

// Gets reply::Rendered.
struct Render {
  Batch batch;
  std::uint32_t width = 0; // Of the image.
  std::uint64_t number = 0;
  auto fields() { return std::tie(batch, width, number); }
};

// Gives back the device's memory, but keeps the context and the programs.
struct FreeRoom : Empty {};

struct Release : Empty {};

} // namespace request

namespace reply {

struct Done : Empty {};

struct Failed {
  FaultKind kind = FaultKind::Error;
  std::string reason;
  std::string log;
  auto fields() { return std::tie(kind, reason, log); }
};

struct Devices {
  std::vector<DeviceInfo> devices;
  std::vector<std::string> problems; // With platforms that are left out.
  auto fields() { return std::tie(devices, problems); }
};

struct Binary {
  std::string bytes; // Empty if the driver gives none.
  std::string log;
  auto fields() { return std::tie(bytes, log); }
};

struct Rendered {
  Profile profile; // Empty unless it was asked for.
  auto fields() { return std::tie(profile); }
};

} // namespace reply

using Request = std::variant<request::Hello, request::List, request::Open, request::Build,
                             request::Probe, request::Load, request::Allocate, request::Grow,
                             request::Fill, request::ShareResults, request::PinResults,
                             request::Render, request::FreeRoom, request::Release>;
using Reply =
    std::variant<reply::Done, reply::Failed, reply::Devices, reply::Binary, reply::Rendered>;

template <class Message> std::string encode(Message message);

// Removes one message from the front of `bytes`, if all of it is there. The bytes are not trusted:
// anything malformed throws util::Error, and costs memory only in proportion to its length.
template <class Message> std::optional<Message> take_message(std::string &bytes);

} // namespace tandem::device
