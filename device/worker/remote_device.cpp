#include "device/worker/remote_device.h"

#include "device/worker/device_arrays.h"

#include <algorithm>

namespace tandem::device {
namespace {

// A scene goes to the device piece by piece, so that the host never holds it twice.
constexpr std::uint64_t upload_window_bytes = 16 << 20;

util::SharedMemory share(std::size_t bytes) {
  try {
    return util::SharedMemory(bytes);
  } catch (const util::Error &error) {
    throw Fault(Stage::Allocate, FaultKind::Busy, error.what());
  }
}

} // namespace

RemoteDevice::RemoteDevice(const DriverContext &context, const DeviceInfo &device,
                           request::Load programs, const std::stop_token &stop)
    : worker_(context, device, stop) {
  worker_.call(std::move(programs), stop);
}

void RemoteDevice::upload(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh,
                          const MemoryPlan &plan, const std::stop_token &stop) {
  const DeviceArrays arrays(scene, bvh);
  const std::uint64_t total = arrays.total_bytes();
  worker_.call(request::Allocate{arrays.sizes(), plan, scene.constants.camera.width,
                                 scene.constants.features},
               stop);
  const util::SharedMemory window = share(std::min(total, upload_window_bytes));
  for (std::uint64_t start = 0; start < total; start += upload_window_bytes) {
    arrays.copy(start, window.bytes());
    worker_.call(request::Fill{start}, stop, &window);
  }

  width_ = scene.constants.camera.width;
  batch_pixels_ = plan.batch_pixels;
  pool_paths_ = plan.pool_paths;
  collected_ = 0;
  results_ = share(request::result_slots * batch_pixels_ * kernel::FILM_CHANNELS * sizeof(float));
  worker_.call(request::ShareResults{}, stop, &*results_);
}

BatchLimits RemoteDevice::limits() const {
  return {.most_pixels = batch_pixels_,
          .most_pending = request::result_slots,
          .first_paths = pool_paths_ / 2};
}

void RemoteDevice::submit(const Batch &batch, const std::stop_token &stop) {
  // A driver that says it has read back, and has not, must not pass off an older batch's counts.
  const std::size_t slot = (collected_ + pending_pixels_.size()) % request::result_slots;
  const std::size_t pixels = batch.pixel_count(width_);
  float *result = reinterpret_cast<float *>(results_->bytes().data()) +
                  slot * batch_pixels_ * kernel::FILM_CHANNELS;
  result[kernel::PASS_SAMPLE_COUNT * pixels] = -1;
  result[(kernel::PASS_SAMPLE_COUNT + 1) * pixels - 1] = -1;
  worker_.send(request::Render{batch}, stop);
  pending_pixels_.push_back(pixels);
}

std::span<const float> RemoteDevice::collect(const std::stop_token &stop) {
  profile_ = worker_.receive<reply::Rendered>(stop).profile;
  const std::size_t slot = collected_++ % request::result_slots;
  const std::size_t pixels = pending_pixels_.front();
  pending_pixels_.pop_front();
  const auto *floats = reinterpret_cast<const float *>(results_->bytes().data());
  return {floats + slot * batch_pixels_ * kernel::FILM_CHANNELS, pixels * kernel::FILM_CHANNELS};
}

} // namespace tandem::device
