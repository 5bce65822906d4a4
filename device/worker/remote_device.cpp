#include "device/worker/remote_device.h"

#include "device/worker/pages.h"

#include <algorithm>
#include <utility>

namespace tandem::device {
namespace {

// A scene goes to the device piece by piece, so that the host never holds it twice.
constexpr std::uint64_t upload_window_bytes = 16 << 20;
// Sending this much costs about as much as one more message.
constexpr std::size_t cheap_bytes = 1 << 16;
// An array of less than this always gets spare room, since one that outgrows its own makes the
// device take the whole scene again.
constexpr std::uint64_t small_bytes = 16 << 20;
// At the end of an array that may grow, beyond a share of its size.
constexpr std::uint64_t spare_bytes = 1 << 15;

util::SharedMemory share(std::size_t bytes) {
  try {
    return util::SharedMemory(bytes);
  } catch (const util::Error &error) {
    throw Fault(Phase::Allocate, FaultKind::Busy, error.what());
  }
}

request::Allocate room_for(const kernel::FlatScene &scene, const DeviceArrays &arrays,
                           const MemoryPlan &plan) {
  return {arrays.sizes(), plan, scene.constants.features & request::room_features,
          scene.constants.film.channels};
}

// Its plan need only be close: that depends on the size of every array.
bool serves(const request::Allocate &room, const request::Allocate &wanted) {
  return std::tie(room.features, room.channels, room.plan.page_count) ==
             std::tie(wanted.features, wanted.channels, wanted.plan.page_count) &&
         room.plan.batch_pixels > wanted.plan.batch_pixels / 2 &&
         std::ranges::equal(room.sizes, wanted.sizes, std::greater_equal());
}

} // namespace

RemoteDevice::RemoteDevice(const DriverContext &context, const DeviceInfo &device,
                           request::Load programs, const std::stop_token &stop)
    : worker_(context, device, stop) {
  worker_.call(std::move(programs), stop);
}

void RemoteDevice::allocate(request::Allocate request, const std::stop_token &stop) {
  room_ = std::move(request);
  worker_.call(room_, stop);
  collected_ = 0;
  results_ =
      share(request::result_slots * room_.plan.batch_pixels * room_.channels * sizeof(float));
  worker_.call(request::ShareResults{}, stop, &*results_);
}

void RemoteDevice::fill(const DeviceArrays &arrays, std::uint64_t start, std::uint64_t end,
                        const std::stop_token &stop) {
  const util::SharedMemory window = share(std::min(end - start, upload_window_bytes));
  for (; start < end; start += upload_window_bytes) {
    const std::uint64_t length = std::min(end - start, upload_window_bytes);
    arrays.copy(start, window.bytes().first(length));
    worker_.call(request::Fill{start, length}, stop, &window);
  }
}

void RemoteDevice::upload(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh,
                          const MemoryPlan &plan, const std::stop_token &stop) {
  const DeviceArrays arrays(scene, bvh);
  sent_ = 0;
  width_ = scene.constants.camera.width;
  allocate(room_for(scene, arrays, plan), stop);
  fill(arrays, 0, arrays.total_bytes(), stop);
}

void RemoteDevice::update(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh,
                          const MemoryPlan &plan, bool expects_growth,
                          const std::stop_token &stop) {
  DeviceArrays arrays(scene, bvh);
  request::Allocate wanted = room_for(scene, arrays, plan);
  width_ = scene.constants.camera.width;
  const bool is_first = sent_ == 0;
  kernel::Revision seen = std::exchange(sent_, 0);
  if (is_first || !serves(room_, wanted) || room_.plan.batch_pixels < width_) {
    // An array that has grown may grow again. The constants, which come first, never do.
    for (std::size_t i = 1; i < wanted.sizes.size(); i++) {
      std::uint64_t &size = wanted.sizes[i];
      const std::uint64_t roomy =
          std::max(size, std::min(size + size / 4 + spare_bytes, plan.spare_up_to));
      const std::uint64_t had = is_first ? size : room_.sizes[i];
      size = expects_growth || size < small_bytes || size > had ? roomy : std::min(roomy, had);
    }
    wanted.replaces = is_first ? 0 : 1;
    allocate(std::move(wanted), stop);
    seen = 0;
  }
  arrays.set_rooms(room_.sizes);
  for (const auto &[start, end] : arrays.written_since(seen, cheap_bytes)) {
    fill(arrays, start, end, stop);
  }
  sent_ = kernel::next_revision();
}

BatchLimits RemoteDevice::limits() const {
  return {.max_pixels = room_.plan.batch_pixels,
          .max_pending = request::result_slots,
          .first_paths = room_.plan.pool_paths / 2};
}

void RemoteDevice::submit(const Batch &batch, const std::stop_token &stop) {
  // A driver that says it has read back, and has not, must not pass off an older batch's counts.
  const std::size_t slot = (collected_ + pending_.size()) % request::result_slots;
  const std::size_t pixels = batch.pixel_count(width_);
  float *result = reinterpret_cast<float *>(results_->bytes().data()) +
                  slot * room_.plan.batch_pixels * room_.channels;
  result[kernel::SAMPLE_COUNT_START * pixels] = -1;
  result[(kernel::SAMPLE_COUNT_START + 1) * pixels - 1] = -1;
  worker_.send(request::Render{batch, width_, submitted_++}, stop);
  pending_.emplace_back().pixels = pixels;
}

void RemoteDevice::give_up_on(const std::stop_token &abandoned) {
  pending_.back().on_abandoned.emplace(abandoned,
                                       [this, end = submitted_] { worker_.give_up_before(end); });
}

std::span<const float> RemoteDevice::collect(const std::stop_token &stop) {
  profile_ = worker_.receive<reply::Rendered>(stop).profile;
  const std::size_t slot = collected_++ % request::result_slots;
  const std::size_t pixels = pending_.front().pixels;
  pending_.pop_front();
  const auto *floats = reinterpret_cast<const float *>(results_->bytes().data());
  return {floats + slot * room_.plan.batch_pixels * room_.channels, pixels * room_.channels};
}

} // namespace tandem::device
