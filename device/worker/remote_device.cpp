#include "device/worker/remote_device.h"

#include "device/render_time.h"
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
// Room for results comes in steps, so that the next scene's is seldom a little too large for it.
constexpr std::size_t results_step_bytes = 16 << 20;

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

std::uint64_t with_spare_room(std::uint64_t size, const MemoryPlan &plan) {
  return std::max(size, std::min(size + size / 4 + spare_bytes, plan.spare_up_to));
}

// Its plan need only be close: that depends on the size of every array.
bool serves(const request::Allocate &room, const request::Allocate &wanted) {
  return std::tie(room.features, room.channels, room.plan.page_count) ==
             std::tie(wanted.features, wanted.channels, wanted.plan.page_count) &&
         room.plan.batch_pixels > wanted.plan.batch_pixels / 2 &&
         std::ranges::equal(room.sizes, wanted.sizes, std::greater_equal());
}

} // namespace

RemoteDevice::RemoteDevice(const DriverLimits &limits, DeviceInfo device,
                           const std::stop_token &stop)
    : info_(std::move(device)), worker_(limits, info_, stop) {}

void RemoteDevice::keep_for_later_scenes() {
  is_kept_ = true;
  worker_.spare_when_stopped();
}

void RemoteDevice::load(const Variant &variant, std::vector<Program> programs, bool profiles,
                        const std::stop_token &stop) {
  const bool has_warps = uses_warps(info_, variant.style);
  worker_.call(
      request::Load{variant.form, std::move(programs), has_warps ? 1U : 0U, profiles ? 1U : 0U},
      stop);
  set_ = sets_.size();
  sets_.push_back({variant, profiles});
}

bool RemoteDevice::use(const Variant &variant, bool profiles) {
  const auto found = std::ranges::find_if(sets_, [&](const ProgramSet &set) {
    return set.is_approved && set.variant == variant && set.profiles == profiles;
  });
  set_ = found != sets_.end() ? found - sets_.begin() : set_;
  return found != sets_.end();
}

std::vector<Variant> RemoteDevice::approved_variants() const {
  std::vector<Variant> variants;
  for (const ProgramSet &set : sets_) {
    if (set.is_approved) {
      variants.push_back(set.variant);
    }
  }
  return variants;
}

void RemoteDevice::allocate(request::Allocate request, const std::stop_token &stop) {
  room_ = std::move(request);
  room_.programs = static_cast<std::uint32_t>(set_);
  worker_.call(room_, stop);
  collected_ = 0;
  const std::size_t bytes =
      request::result_slots * room_.plan.batch_pixels * room_.channels * sizeof(float);
  const bool is_reused = results_ && results_->bytes().size() >= bytes;
  if (!is_reused) {
    results_.reset();
    are_results_pinned_ = false;
    util::SharedMemory results = share((bytes / results_step_bytes + 1) * results_step_bytes);
    worker_.call(request::ShareResults{}, stop, &results);
    results_ = std::move(results);
  }
  // One long render reads back beside its kernels, and would not repay the time that this takes.
  if ((is_reused || is_kept_ || room_.interactive != 0) && !are_results_pinned_ &&
      uses_ptx(info_, sets_.at(set_).variant.style)) {
    worker_.call(request::PinResults{}, stop);
    are_results_pinned_ = true;
  }
}

void RemoteDevice::hurry(const std::function<void()> &calls) {
  constexpr double longest_seconds = 2;
  const DriverLimits usual = worker_.limits();
  DriverLimits hurried = usual;
  hurried.call_seconds = std::min(usual.call_seconds, longest_seconds);
  worker_.set_limits(hurried);
  calls();
  worker_.set_limits(usual);
}

void RemoteDevice::free_room() {
  hurry([&] {
    worker_.give_up_before(submitted_);
    while (!pending_.empty()) {
      collect({});
    }
    worker_.call(request::FreeRoom{}, {});
  });
  sent_ = 0;
  profile_ = {};
}

void RemoteDevice::release() {
  hurry([&] { worker_.call(request::Release{}, {}); });
  worker_.kill();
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
  time_channel_ = scene.constants.film.starts[kernel::PASS_RENDER_TIME];
  allocate(room_for(scene, arrays, plan), stop);
  fill(arrays, 0, arrays.total_bytes(), stop);
}

void RemoteDevice::update(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh,
                          const MemoryPlan &plan, bool is_interactive,
                          const std::stop_token &stop) {
  DeviceArrays arrays(scene, bvh);
  request::Allocate wanted = room_for(scene, arrays, plan);
  width_ = scene.constants.camera.width;
  time_channel_ = scene.constants.film.starts[kernel::PASS_RENDER_TIME];
  const bool is_first = sent_ == 0;
  kernel::Revision seen = std::exchange(sent_, 0);
  if (is_first || !serves(room_, wanted) || room_.plan.batch_pixels < width_) {
    // An array that has grown may grow again. The constants, which come first, never do.
    for (std::size_t i = 1; i < wanted.sizes.size(); i++) {
      std::uint64_t &size = wanted.sizes[i];
      const std::uint64_t roomy = with_spare_room(size, plan);
      const std::uint64_t had = is_first ? size : room_.sizes[i];
      size = is_interactive || size < small_bytes || size > had ? roomy : std::min(roomy, had);
    }
    wanted.replaces = is_first ? 0 : 1;
    wanted.interactive = is_interactive ? 1 : 0;
    allocate(std::move(wanted), stop);
    seen = 0;
  }
  arrays.set_rooms(room_.sizes);
  for (const auto &[start, end] : arrays.written_since(seen, cheap_bytes)) {
    fill(arrays, start, end, stop);
  }
  sent_ = kernel::next_revision();
}

void RemoteDevice::add_bvh(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh,
                           const std::stop_token &stop) {
#define COUNT(type, name) +1 // NOLINT(bugprone-macro-parentheses): a term of a sum.
  constexpr std::size_t bvh_arrays = 0 BVH_ARRAY_LIST(COUNT);
#undef COUNT
  DeviceArrays arrays(scene, bvh);
  const bool may_change = std::exchange(sent_, 0) != 0;
  // They follow the constants.
  const std::uint64_t start = aligned_size(room_.sizes[0]);
  std::uint64_t end = start;
  for (std::size_t i = 1; i <= bvh_arrays; i++) {
    const std::uint64_t size = arrays.sizes()[i];
    const bool gets_spare = may_change && (room_.interactive != 0 || size < small_bytes);
    room_.sizes[i] =
        std::max(room_.sizes[i], gets_spare ? with_spare_room(size, room_.plan) : size);
    end += aligned_size(room_.sizes[i]);
  }
  worker_.call(request::Grow{room_.sizes}, stop);
  arrays.set_rooms(room_.sizes);
  fill(arrays, start, end, stop);
  sent_ = may_change ? kernel::next_revision() : 0;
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
  if (pending_.empty()) {
    on_batch_.lap();
  }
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
  float *result = reinterpret_cast<float *>(results_->bytes().data()) +
                  slot * room_.plan.batch_pixels * room_.channels;
  if (const double seconds = on_batch_.lap(); time_channel_ < room_.channels) {
    rays_to_milliseconds({result + time_channel_ * pixels, pixels}, seconds);
  }
  return {result, pixels * room_.channels};
}

} // namespace tandem::device
