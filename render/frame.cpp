#include "render/frame.h"

#include "render/batch_check.h"
#include "scene/compile/bvh.h"
#include "util/text.h"

#include <fmt/core.h>
#include <oneapi/tbb/task_arena.h>
#include <tandem/error.h>

namespace tandem::render {
namespace {

using device::Fault;
using device::FaultKind;
using device::Stage;

constexpr const char *cpu_id = "cpu";
constexpr double tick_seconds = 0.1;
constexpr double poll_seconds = 0.01;
// A shorter render is not worth a compiler running beside it.
constexpr std::chrono::seconds specialise_after(5);

// Closes the lane however its device ends.
class OpenLane {
public:
  OpenLane(WorkQueue &queue, const device::BatchLimits &limits, bool fixed_layers)
      : id(queue.open_lane(limits, fixed_layers)), queue_(queue) {}
  OpenLane(const OpenLane &) = delete;
  OpenLane &operator=(const OpenLane &) = delete;
  ~OpenLane() { queue_.close_lane(id); }

  const WorkQueue::LaneId id;

private:
  WorkQueue &queue_;
};

std::jthread specialise_later(Ladder &ladder) {
  return std::jthread([&ladder](const std::stop_token &stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    if (!std::condition_variable_any().wait_for(lock, stop, specialise_after,
                                                [&] { return stop.stop_requested(); })) {
      ladder.specialise(stop);
    }
  });
}

void set_profile(const device::Profile &profile, DeviceReport &report) {
  constexpr double lanes_in_warp = 32;
  const auto ratio = [](std::uint64_t a, std::uint64_t b) {
    return b > 0 ? static_cast<double>(a) / static_cast<double>(b) : 0;
  };
  report.batch_seconds = profile.batch_seconds;
  for (const device::KernelTotals &totals : profile.kernels) {
    report.profile.push_back({totals.name, totals.seconds, totals.launches, totals.items,
                              totals.private_bytes,
                              lanes_in_warp * ratio(totals.busy_steps, totals.items),
                              ratio(totals.busy_steps, totals.warp_steps)});
  }
}

} // namespace

Frame::Frame(const SessionOptions &options, FrameResults &results, util::Log &log)
    : options_(options), choice_(DeviceChoice::parse(options.device.devices)), results_(results),
      log_(log),
      cache_(options.device.cache_folder, log), ladder_context_{options.device,
                                                                {limits_of(options.device), log},
                                                                cache_,
                                                                results.journal,
                                                                options.profile} {
  if (choice_.wants_opencl()) {
    pending_listing_ = std::async(std::launch::async, [this] {
      return list_devices(ladder_context_.driver, &cache_, stop_.get_token());
    });
  }
}

Frame::~Frame() {
  stop_and_join();
}

void Frame::stop_and_join() {
  stop_.request_stop();
  threads_.clear();
  pending_listing_ = {};
}

bool Frame::render(kernel::FlatScene scene, const std::stop_token &cancel,
                   const std::function<void()> &tick) {
  scene_ = std::move(scene);
  if (choice_.cpu) {
    start_cpu();
  }
  util::Stopwatch since_tick;
  bool done = false;
  while (!cancel.stop_requested() && !(done = results_.queue.wait_until_done(poll_seconds))) {
    if (pending_listing_.valid() &&
        pending_listing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
      listing_ = pending_listing_.get();
      start_listed_devices();
    }
    std::unique_lock lock(news_mutex_);
    const std::vector<std::string> lost = std::exchange(lost_devices_, {});
    if (failure_) {
      std::rethrow_exception(failure_);
    }
    lock.unlock();
    for (const std::string &id : lost) {
      replace_device(id);
    }
    if (since_tick.seconds() >= tick_seconds) {
      since_tick.lap();
      tick();
    }
  }
  stop_and_join();
  results_.journal.warn_of_the_rest("the render went on without it");
  return done;
}

void Frame::start_thread(std::function<void()> work) {
  threads_.emplace_back([this, work = std::move(work)] {
    try {
      // An arena each, so that a thread that waits for a GPU never holds one of the CPU's slots.
      tbb::task_arena(options_.threads).execute(work);
    } catch (const util::Cancelled &) {
      // The frame is over.
    } catch (...) {
      const std::scoped_lock lock(news_mutex_);
      failure_ = std::current_exception();
    }
  });
}

void Frame::start_cpu() {
  working_.insert(cpu_id);
  start_thread([this] { run_cpu(); });
}

void Frame::start_opencl(std::size_t index) {
  started_.insert(opencl_id(index));
  working_.insert(opencl_id(index));
  start_thread([this, index] { run_opencl(index); });
}

void Frame::start_listed_devices() {
  Journal &journal = results_.journal;
  for (const std::string &note : listing_.notes) {
    log_.info(note);
  }
  for (const Fault &fault : listing_.faults) {
    // With no worker or no loader there is no OpenCL to be had, which is no fault unless it was
    // asked for.
    if (choice_.automatic && fault.stage == Stage::Start) {
      log_.info(fmt::format("OpenCL is not available: {}", fault.what()));
    } else {
      journal.record_fault("opencl", fault, "going on with the drivers that answer");
    }
  }
  std::vector<std::string> missing;
  for (const std::size_t index : choice_.pick(listing_.devices)) {
    if (index < listing_.devices.size()) {
      start_opencl(index);
    } else {
      missing.push_back(opencl_id(index));
    }
  }
  if (choice_.any_opencl && listing_.devices.empty()) {
    missing.emplace_back("opencl");
  }
  for (const std::string &id : missing) {
    if (id != "opencl" || listing_.faults.empty()) {
      journal.record_fault(id, {Stage::List, FaultKind::Busy, "no such OpenCL device was found"},
                           "giving up the device");
    }
    replace_device(id);
  }
  journal.warn("opencl", listing_.devices.empty() ? "rendering on the CPU"
                                                  : "going on with the drivers that answer");
}

void Frame::replace_device(const std::string &id) {
  working_.erase(id);
  if (!options_.device.fallback) {
    throw DeviceError(results_.journal.take_summary(id, "falling back is forbidden"));
  }
  for (std::size_t i = 0; i < listing_.devices.size() && working_.empty(); i++) {
    if (is_used_by_auto(listing_.devices[i]) && !started_.contains(opencl_id(i))) {
      start_opencl(i);
    }
  }
  if (working_.empty()) {
    start_cpu();
  }
  std::vector<std::string> names(working_.begin(), working_.end());
  std::replace(names.begin(), names.end(), std::string(cpu_id), std::string("the CPU"));
  results_.journal.warn(id, fmt::format("rendering on {} instead", util::join(names, " and ")));
}

void Frame::run_cpu() {
  device::CpuDevice device(scene_, device::make_embree_tracer(scene_, stop_.get_token()));
  results_.journal.set_name(cpu_id, device::processor_name());
  results_.journal.update(cpu_id, [](DeviceReport &) {});
  run_batches(cpu_id, device, nullptr, [] {});
}

void Frame::run_opencl(std::size_t index) {
  const std::stop_token stop = stop_.get_token();
  const std::string id = opencl_id(index);
  if (const std::scoped_lock lock(bvh_mutex_); !bvh_) {
    bvh_ = scene::build_bvh(scene_, stop);
  }
  const device::CpuDevice reference(scene_, std::make_unique<device::BvhTracer>(scene_, *bvh_));
  Ladder ladder(ladder_context_, id, listing_.devices[index], &scene_, &*bvh_);
  while (const auto device = ladder.next_device(stop)) {
    log_.debug(
        fmt::format("{}: process {} renders {}", id, device->process_id(), ladder.description()));
    const util::Stopwatch working;
    try {
      const std::jthread specialiser = specialise_later(ladder);
      run_batches(id, *device, &reference,
                  [&] { results_.journal.warn(id, "carrying on there " + ladder.description()); });
    } catch (const Fault &fault) {
      ladder.step_down(fault, working.seconds(), stop);
      continue;
    }
    results_.journal.update(id,
                            [&](DeviceReport &report) { set_profile(device->profile(), report); });
    try {
      device->release();
    } catch (const Fault &fault) {
      results_.journal.record_fault(id, fault, "none: the image was complete");
      results_.journal.warn(id, "the image is not affected");
    }
    return;
  }
  const std::scoped_lock lock(news_mutex_);
  lost_devices_.push_back(id);
}

void Frame::run_batches(const std::string &id, device::Device &device,
                        const device::CpuDevice *reference,
                        const std::function<void()> &after_batch) {
  const std::stop_token stop = stop_.get_token();
  const kernel::KernelCamera &camera = scene_.constants.camera;
  WorkQueue &queue = results_.queue;
  const OpenLane lane(queue, device.limits(), reference == nullptr);
  std::deque<Ticket> pending;
  while (!pending.empty() || !queue.wait_until_done(0)) {
    if (std::optional<Ticket> ticket;
        pending.size() < device.limits().most_pending && (ticket = queue.take(lane.id))) {
      device.submit(pending.emplace_back(*ticket).batch, stop);
      continue;
    }
    if (pending.empty()) {
      if (!queue.wait_until_done(poll_seconds) && stop.stop_requested()) {
        throw util::Cancelled();
      }
      continue;
    }
    const device::Batch &batch = pending.front().batch;
    const std::span<const float> result = device.collect(stop);
    if (reference != nullptr) {
      check_counts(batch, camera.width, result);
      spot_check(*reference, batch, camera.width, result, stop);
    }
    if (queue.finish(lane.id, pending.front(), [&] { results_.film.add(batch, result); })) {
      results_.journal.count_rows(id, std::uint64_t{batch.sample_count} * batch.row_count);
    }
    pending.pop_front();
    after_batch();
  }
}

} // namespace tandem::render
