#include "render/schedule/device_pool.h"

#include "device/worker/memory_plan.h"
#include "render/fallback/batch_check.h"
#include "util/os/machine.h"
#include "util/text.h"

#include <fmt/format.h>
#include <oneapi/tbb/task_arena.h>
#include <tandem/error.h>

#include <deque>

namespace tandem::render {
namespace {

using device::Fault;
using device::FaultKind;
using device::Phase;

constexpr const char *cpu_id = "cpu";
// A frame with fewer paths loses more by loading its own programs than by running a stand-in.
constexpr double brief_paths = 3e7;
// A change of programs loads them and the scene again, so it is for work that lasts this long.
constexpr double lasting_seconds = 3;

// Closes the lane however its device ends.
class OpenLane {
public:
  OpenLane(WorkQueue &queue, const device::BatchLimits &limits, LaneHabits habits)
      : id(queue.open_lane(limits, habits)), queue_(queue) {}
  OpenLane(const OpenLane &) = delete;
  OpenLane &operator=(const OpenLane &) = delete;
  ~OpenLane() { queue_.close_lane(id); }

  const WorkQueue::LaneId id;

private:
  WorkQueue &queue_;
};

void set_profile(const device::Profile &profile, DeviceReport &report) {
  constexpr double lanes_in_warp = 32;
  const auto ratio = [](std::uint64_t a, std::uint64_t b) {
    return b > 0 ? static_cast<double>(a) / static_cast<double>(b) : 0;
  };
  report.profile.clear();
  report.batch_seconds = profile.batch_seconds;
  for (const device::KernelTotals &totals : profile.kernels) {
    report.profile.push_back({totals.name, totals.seconds, totals.launches, totals.items,
                              totals.private_bytes,
                              lanes_in_warp * ratio(totals.busy_steps, totals.items),
                              ratio(totals.busy_steps, totals.warp_steps)});
  }
}

} // namespace

DevicePool::DevicePool(SessionOptions options, SharedScene &scene, WorkQueue &queue,
                       util::Wakeup &wakeup, EventLog &events, util::Log &log)
    : options_(std::move(options)), choice_(DeviceChoice::parse(options_.device.devices)),
      scene_(scene), queue_(queue), wakeup_(wakeup), events_(events), log_(log),
      cache_(options_.device.cache_folder, log),
      standby_(options_.standby ? options_.standby->state() : std::make_shared<Standby::State>()),
      is_gpu_prompt_(standby_->workers.has_idle_worker(options_.device)),
      ladder_context_{
          .options = options_.device,
          .driver = {limits_of(options_.device), log},
          .cache = cache_,
          .events = events,
          .standby = *standby_,
          .keeps_workers = options_.standby.has_value(),
          .profile = options_.profile,
          .is_interactive = options_.interactive,
          .is_brief =
              [this] { return options_.interactive || read_scene().effort().paths < brief_paths; },
          .on_delay =
              [this] {
                is_gpu_prompt_ = false;
                wakeup_.notify();
              }} {
  queue_.set_interactive(options_.interactive);
  events_.forget_states();
  if (choice_.wants_opencl()) {
    start_thread([this] {
      const auto step = log_.time("list the devices");
      device::Listing listing = standby_->workers.listing(options_.device, log_, stop_.get_token());
      const std::scoped_lock lock(news_mutex_);
      std::size_t largest = 0;
      for (const std::size_t i : choice_.pick(listing.devices)) {
        largest =
            std::max(largest, i < listing.devices.size() ? room_for_scene(listing.devices[i]) : 0);
      }
      card_bytes_ = largest;
      listed_.notify_all();
      new_listing_ = std::move(listing);
    });
  }
}

DevicePool::~DevicePool() {
  stop_.request_stop();
  queue_.abandon();
  threads_.clear();
}

std::size_t DevicePool::card_bytes() {
  constexpr std::chrono::seconds patience(4);
  std::unique_lock lock(news_mutex_);
  if (!choice_.wants_opencl() ||
      !listed_.wait_for(lock, patience, [&] { return card_bytes_.has_value(); })) {
    card_bytes_ = 0;
  }
  return card_bytes_.value_or(0);
}

void DevicePool::start(Work work, Merge merge) {
  merge_ = std::move(merge);
  work.scene = scene_.version();
  queue_.start(std::move(work));
  busy_before_ = queue_.progress().busy_seconds;
  if (!since_news_ || seen_paths_ > 0) {
    since_news_.emplace();
  }
  seen_paths_ = 0;
  start_cpu_if_due();
}

void DevicePool::start_cpu_if_due() {
  if (!working_.contains(cpu_id) && (needs_help_ || (choice_.cpu && !may_hold_cpu_back()))) {
    start_cpu();
  }
}

bool DevicePool::may_hold_cpu_back() {
  constexpr double paths_a_thread_second = 5e5;
  constexpr double worthwhile_seconds = 0.5;
  constexpr double patience_seconds = 3;
  // A first batch is small, and says little about a GPU's speed.
  constexpr double telling_seconds = 0.25;
  const QueueProgress now = queue_.progress();
  if (std::exchange(seen_paths_, now.done_paths) != now.done_paths) {
    since_news_.emplace();
  }
  const double cpu_rate = paths_a_thread_second * options_.threads;
  const double saved_seconds = now.seconds_left() * cpu_rate / (cpu_rate + now.paths_per_second);
  const bool would_help =
      now.busy_seconds - busy_before_ > telling_seconds && saved_seconds > worthwhile_seconds;
  return is_gpu_prompt_ && !would_help && since_news_.value().seconds() < patience_seconds;
}

bool DevicePool::wait_for_news(double seconds) {
  attend_to_devices();
  if (!queue_.is_done()) {
    start_cpu_if_due();
    wakeup_.wait_for(seconds);
  }
  return queue_.is_done();
}

void DevicePool::attend_to_devices() {
  std::unique_lock lock(news_mutex_);
  if (failure_) {
    std::rethrow_exception(failure_);
  }
  std::optional<device::Listing> listing = std::exchange(new_listing_, std::nullopt);
  const std::vector<std::string> lost = std::exchange(lost_devices_, {});
  lock.unlock();
  if (listing) {
    listing_ = std::move(*listing);
    start_listed_devices();
  }
  for (const std::string &id : lost) {
    replace_device(id);
  }
}

// A thread ends only with news: a listing, a lost device or a failure.
void DevicePool::start_thread(std::function<void()> work) {
  threads_.emplace_back([this, work = std::move(work)] {
    try {
      work();
    } catch (const util::Cancelled &) {
      // The pool is dismissed.
    } catch (...) {
      const std::scoped_lock lock(news_mutex_);
      failure_ = std::current_exception();
    }
    wakeup_.notify();
  });
}

void DevicePool::start_device(const std::string &id, std::function<void()> work) {
  working_.insert(id);
  events_.set_state(id, DeviceState::Building);
  // An arena each, so that a thread that waits for a GPU never holds one of the CPU's slots.
  start_thread([this, work = std::move(work)] { tbb::task_arena(options_.threads).execute(work); });
}

void DevicePool::start_cpu() {
  start_device(cpu_id, [this] { run_cpu(); });
}

void DevicePool::start_opencl(std::size_t index) {
  started_.insert(opencl_id(index));
  start_device(opencl_id(index), [this, index] { run_opencl(index); });
}

void DevicePool::start_listed_devices() {
  for (const std::string &note : listing_.notes) {
    log_.info(note);
  }
  for (const Fault &fault : listing_.faults) {
    // With no worker or no loader there is no OpenCL to be had, which is no fault unless it was
    // asked for.
    if (choice_.automatic && fault.phase == Phase::Start) {
      log_.info(fmt::format("OpenCL is not available: {}", fault.what()));
    } else {
      events_.record_fault("opencl", fault, "going on with the drivers that answer");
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
      events_.record_fault(id, {Phase::List, FaultKind::Busy, "no such OpenCL device was found"},
                           "giving up the device");
    }
    replace_device(id);
  }
  events_.warn("opencl", listing_.devices.empty() ? "rendering on the CPU"
                                                  : "going on with the drivers that answer");
}

void DevicePool::replace_device(const std::string &id) {
  working_.erase(id);
  events_.set_state(id, DeviceState::Failed);
  if (!options_.device.fallback) {
    const std::scoped_lock lock(news_mutex_);
    failure_ =
        std::make_exception_ptr(DeviceError(events_.take_summary(id, "falling back is forbidden")));
    std::rethrow_exception(failure_);
  }
  if (choice_.cpu && !working_.contains(cpu_id)) {
    start_cpu();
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
  events_.warn(id, fmt::format("rendering on {} instead", util::join(names, " and ")));
}

void DevicePool::run_cpu() {
  const std::string id = cpu_id;
  std::shared_ptr<device::UpdatedTracer> tracer;
  std::optional<kernel::BvhQuality> quality; // Of `tracer`.
  std::optional<OpenLane> lane;
  while (true) {
    std::optional<SharedScene::Reading> scene = read_scene();
    {
      const auto step = log_.time("build the BVH", id);
      if (std::exchange(quality, scene->effort().cpu) == scene->effort().cpu) {
        tracer->update();
      } else {
        tracer.reset();
        tracer = device::make_embree_tracer(scene->flat(), stop_.get_token(), scene->effort().cpu);
      }
    }
    device::CpuDevice device(scene->flat(), tracer);
    const std::uint64_t version = scene->version();
    scene.reset();
    if (!lane) {
      events_.set_name(id, util::processor_name());
      events_.update(id, [](DeviceReport &) {});
      events_.set_state(id, DeviceState::Rendering);
      lane.emplace(queue_, device.limits(),
                   LaneHabits{.fixed_layers = !options_.interactive, .gives_way = true});
    }
    run_batches({id, device, lane->id, version, nullptr}, [] { return true; });
  }
}

void DevicePool::run_opencl(std::size_t index) {
  const std::stop_token stop = stop_.get_token();
  const std::string id = opencl_id(index);
  const Ladder::SceneAccess with_scene = [&](const Ladder::SceneUse &use) {
    const SharedScene::Reading scene = read_scene();
    use(scene.flat(), [&]() -> const kernel::FlatBvh & { return scene.bvh(stop, log_); });
  };
  const std::jthread building([&] {
    try {
      tbb::task_arena(options_.threads).execute([&] {
        std::ignore = read_scene().bvh(stop, log_);
      });
    } catch (const std::exception &) {
      // This thread only starts early. The device's own meets the same failure, and tells of it.
    }
  });
  std::vector<device::DeviceInfo> entries = {listing_.devices[index]};
  if (options_.device.fallback) {
    std::ranges::copy(listing_.spares[index], std::back_inserter(entries));
  }
  for (const device::DeviceInfo &entry : entries) {
    Ladder ladder(ladder_context_, id, entry, with_scene);
    bool is_lost = false;
    try {
      is_lost = !climb(id, ladder);
    } catch (const util::Cancelled &) {
      // The pool is dismissed, and the worker may yet serve another.
    }
    ladder.close();
    if (!is_lost) {
      return;
    }
  }
  const std::scoped_lock lock(news_mutex_);
  lost_devices_.push_back(id);
}

bool DevicePool::climb(const std::string &id, Ladder &ladder) {
  const std::stop_token stop = stop_.get_token();
  while (device::RemoteDevice *device = ladder.next_device(stop)) {
    log_.debug(fmt::format("{}: process {} renders {}", id, device->worker().process_id(),
                           ladder.description()));
    const util::Stopwatch working;
    try {
      if (run_device(id, ladder, *device)) {
        return true;
      }
    } catch (const Fault &fault) {
      events_.set_state(id, DeviceState::Building);
      // If it hangs again, its ladder takes minutes.
      if (options_.device.fallback && ladder.is_early_timeout(fault)) {
        needs_help_ = true;
        wakeup_.notify();
      }
      ladder.step_down(fault, working.seconds(), stop);
    }
  }
  return false;
}

bool DevicePool::run_device(const std::string &id, Ladder &ladder, device::RemoteDevice &device) {
  const std::stop_token stop = stop_.get_token();
  std::optional<OpenLane> lane;
  std::size_t lane_pixels = 0;
  const util::Stopwatch working;
  while (!stop.stop_requested()) {
    std::optional<SharedScene::Reading> scene = read_scene();
    if (!options_.interactive && working.seconds() > lasting_seconds &&
        ladder.has_faster_programs()) {
      return false;
    }
    const auto bvh = [&]() -> const kernel::FlatBvh & { return scene->bvh(stop, log_); };
    if (!ladder.give_scene(scene->flat(), bvh, options_.reusable, stop)) {
      return false;
    }
    CheckReference reference(scene->flat(), bvh());
    const std::uint64_t version = scene->version();
    scene.reset();
    if (!lane || lane_pixels != device.limits().max_pixels) {
      lane_pixels = device.limits().max_pixels;
      lane.emplace(queue_, device.limits(), LaneHabits());
      events_.set_state(id, DeviceState::Rendering);
    }
    bool switches = false;
    run_batches({id, device, lane->id, version, &reference}, [&] {
      events_.warn(id, "carrying on there " + ladder.description());
      events_.update(id, [&](DeviceReport &report) { set_profile(device.profile(), report); });
      const bool goes_on =
          options_.interactive || queue_.progress().seconds_left() > lasting_seconds;
      switches = switches || (working.seconds() > 1 && goes_on && ladder.has_faster_programs());
      return !switches;
    });
    if (switches && !stop.stop_requested()) {
      return false;
    }
  }
  return true;
}

// The scene is not held while a driver works, so one that hangs does not hold up the next frame.
std::optional<std::span<const float>> DevicePool::checked_result(const Assignment &assignment,
                                                                 const Ticket &ticket) {
  // Returns whether it got to the end.
  const auto unless_abandoned = [&](const auto &work) {
    const SharedScene::Reading scene(scene_);
    try {
      if (!ticket.abandoned.stop_requested()) {
        work(scene.flat().constants.camera.width);
        return true;
      }
    } catch (const util::Cancelled &) {
      // It was abandoned meanwhile.
    }
    return false;
  };
  std::span<const float> result;
  if (assignment.reference == nullptr) {
    const auto render = [&](std::uint32_t) {
      result = assignment.device.collect(ticket.abandoned);
    };
    return unless_abandoned(render) ? std::optional(result) : std::nullopt;
  }
  std::optional<SpotCheck> spots;
  unless_abandoned([&](std::uint32_t width) {
    spots.emplace(*assignment.reference, ticket.batch, width, ticket.abandoned);
  });
  result = assignment.device.collect(stop_.get_token());
  const auto check = [&](std::uint32_t width) {
    check_counts(ticket.batch, width, result);
    spots.value().judge(result, ticket.abandoned);
  };
  return unless_abandoned(check) ? std::optional(result) : std::nullopt;
}

void DevicePool::run_batches(const Assignment &assignment,
                             const std::function<bool()> &after_batch) {
  std::deque<Ticket> pending;
  util::Stopwatch since_idle;
  bool goes_on = true;
  while (!pending.empty() ||
         (goes_on && assignment.scene == scene_.version() && !stop_.stop_requested())) {
    if (pending.empty()) {
      since_idle.lap();
    }
    const bool has_room = goes_on && pending.size() < assignment.device.limits().max_pending;
    if (std::optional<Ticket> ticket =
            has_room ? queue_.take(assignment.lane, assignment.scene) : std::nullopt) {
      assignment.device.submit(pending.emplace_back(std::move(*ticket)).batch, stop_.get_token());
      assignment.device.give_up_on(pending.back().abandoned);
      continue;
    }
    if (pending.empty()) {
      queue_.wait_for_work(assignment.lane, assignment.scene, stop_.get_token());
      continue;
    }
    const Ticket &ticket = pending.front();
    if (const auto result = checked_result(assignment, ticket)) {
      queue_.finish(assignment.lane, ticket, [&] {
        merge_(ticket, *result);
        events_.count_paths(assignment.id, ticket.paths);
        if (util::Timeline *timeline = log_.timeline()) {
          timeline->extend("sample", assignment.id, since_idle.seconds());
        }
      });
      events_.set_state(assignment.id, DeviceState::Rendering, queue_.rate_of(assignment.lane));
      goes_on = after_batch();
      wakeup_.notify();
    } else {
      queue_.drop(assignment.lane);
    }
    pending.pop_front();
  }
}

} // namespace tandem::render
