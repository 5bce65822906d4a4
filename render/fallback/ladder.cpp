#include "render/fallback/ladder.h"

#include "device/worker/memory_plan.h"
#include "render/fallback/self_test.h"
#include "render/schedule/device_choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace tandem::render {
namespace {

using namespace device;

// Faults this far apart are each taken for a one-off.
constexpr double forgiving_seconds = 60;
// Compilers wait this long, so that they do not slow a short render, or start for a command that is
// about to end.
constexpr double own_build_delay_seconds = 1;
constexpr double general_build_delay_seconds = 5;
// The BVH of fewer is built in a moment.
constexpr std::size_t many_primitives = 1 << 14;

std::string describe_rung(KernelForm form, BuildStyle style) {
  return fmt::format("{}the {} kernel",
                     style == BuildStyle::Conservative ? "a conservative build of " : "",
                     name_of(form));
}

} // namespace

Ladder::Ladder(const LadderContext &context, std::string id, DeviceInfo device,
               SceneAccess with_scene)
    : context_(context), id_(std::move(id)), device_(std::move(device)),
      with_scene_(std::move(with_scene)),
      store_(
          context.driver, device_, context.cache,
          [this](const Fault &fault) { context_.events.record_fault(id_, fault, "trying again"); }),
      scene_features_(!with_scene_
                          ? affordable_features(device_, form_for(context.options, device_))
                      : context.is_interactive ? kernel::FEATURES_SPARE
                                               : 0) {
  const KernelForm form = form_for(context.options, device_);
  const BuildStyle style = style_for(context.options);
  rungs_ = {{form, style}};
  if (context.options.fallback) {
    rungs_.push_back({form == KernelForm::Mega ? KernelForm::Split : KernelForm::Mega, style});
    // The split kernel's programs are the smaller.
    rungs_.push_back({KernelForm::Split, BuildStyle::Conservative});
  }
  context.events.set_name(id_, device_.name);
}

std::string Ladder::description() const {
  return "with " + describe_rung(variant_.form, variant_.style);
}

std::string Ladder::key_of(const char *purpose) const {
  return joint_key(purpose, device_, variant_);
}

// The least general set that has these, if the device is to have no other programs.
std::optional<kernel::Features> Ladder::only_general_set(kernel::Features features) const {
  if (context_.options.own_programs || !is_used_by_auto(device_) || rungs_.empty()) {
    return std::nullopt;
  }
  std::vector<kernel::Features> sets = general_features();
  std::erase_if(sets, [&](kernel::Features set) {
    return (features & ~set) != 0 || (set & ~affordable_features(device_, rungs_[0].form)) != 0;
  });
  const auto size = [](kernel::Features set) { return std::popcount(set); };
  return sets.empty() ? std::nullopt : std::optional(std::ranges::min(sets, {}, size));
}

void Ladder::add_features(kernel::Features features) {
  if (const std::optional<kernel::Features> set = only_general_set(features)) {
    scene_features_ = *set;
    return;
  }
  const kernel::Features added = features & ~scene_features_;
  const bool is_edit = std::exchange(has_seen_scene_, true) && context_.is_interactive;
  const bool is_ready = is_edit && added != 0 && (added & ~kernel::FEATURES_COSTLY_SPARE) == 0;
  scene_features_ =
      kernel::with_test_needs(scene_features_ | (is_ready ? kernel::FEATURES_COSTLY_SPARE : added));
}

BuildOrder Ladder::order_for(kernel::Features features) const {
  BuildOrder order = {context_.options, device_, variant_};
  order.variant.features = features;
  return order;
}

bool Ladder::is_ready(const Variant &variant, bool may_be_untested) const {
  try {
    context_.cache.throw_remembered_fault(joint_key("run", device_, variant),
                                          context_.driver.limits);
  } catch (const Fault &) {
    return false;
  }
  return (worker_ && std::ranges::count(worker_->approved_variants(), variant) > 0) ||
         store_.has(programs_for(device_, variant), !may_be_untested);
}

// Of those that are ready and cover the scene, the ones with the fewest features.
std::optional<Variant> Ladder::stand_in_among(std::vector<Variant> variants) const {
  std::ranges::stable_sort(variants, {},
                           [](const Variant &other) { return std::popcount(other.features); });
  const auto found = std::ranges::find_if(variants, [&](const Variant &other) {
    return context_.may_generalise && !attempts_.rebuilt && other.covers(variant_) &&
           is_ready(other, false);
  });
  return found != variants.end() ? std::optional(*found) : std::nullopt;
}

void Ladder::choose_variant(std::uint32_t page_count) {
  variant_ = {rungs_[0].form, rungs_[0].style, scene_features_, page_count,
              context_.profile && uses_ptx(device_, rungs_[0].style)};
  std::vector<Variant> others = worker_ ? worker_->approved_variants() : std::vector<Variant>();
  const bool is_first = !std::exchange(has_chosen_, true);
  if (is_first && !others.empty() && context_.is_brief()) {
    if (const auto loaded = stand_in_among(others)) {
      variant_ = *loaded;
      return;
    }
  }
  BuildQueue &builds = context_.standby.builds;
  const BuildOrder own = order_for(scene_features_);
  chosen_for_ = builds.has_passed(own) ? std::optional(scene_features_) : std::nullopt;
  if (is_ready(variant_, !builds.is_under_way(own))) {
    return;
  }
  for (const kernel::Features features : general_features()) {
    others.push_back(order_for(features).variant);
  }
  if (const auto stand_in = stand_in_among(std::move(others))) {
    variant_ = *stand_in;
  } else {
    context_.on_delay();
  }
}

std::vector<StoredProgram> Ladder::get_programs(const std::stop_token &stop) {
  const DriverLimits &limits = context_.driver.limits;
  try {
    context_.cache.throw_remembered_fault(key_of("load"), limits);
  } catch (const Fault &) {
    attempts_.without_binary = true;
  }

  std::vector<StoredProgram> programs;
  if (attempts_.without_binary) {
    for (const Program &program : programs_for(device_, variant_)) {
      programs.push_back({program, ProgramSource::Built});
    }
  } else {
    const auto step = context_.driver.log.time("build or read programs", id_);
    attempts_.in_store = true;
    programs = context_.standby.builds.fetch(
        order_for(variant_.features), context_.driver.log,
        [this](const Fault &fault) { context_.events.record_fault(id_, fault, "trying again"); },
        stop);
    attempts_.in_store = false;
  }
  return programs;
}

void Ladder::open_worker(const std::stop_token &stop) {
  if (worker_) {
    return;
  }
  const auto step = context_.driver.log.time("open the device", id_);
  worker_ = context_.standby.workers.take(device_, context_.driver.limits, stop);
  worker_->worker().set_hasty(false);
  if (context_.keeps_workers) {
    worker_->keep_for_later_scenes();
  }
}

void Ladder::load_programs(const std::stop_token &stop) {
  const std::vector<StoredProgram> stored = get_programs(stop);
  const auto count_from = [&](ProgramSource origin) {
    return static_cast<std::size_t>(std::ranges::count(stored, origin, &StoredProgram::origin));
  };
  built_anything_ = built_anything_ || count_from(ProgramSource::Built) > 0;
  attempts_.rebuilt = attempts_.rebuilt || count_from(ProgramSource::Built) == stored.size();
  std::vector<Program> programs(stored.size());
  std::ranges::transform(stored, programs.begin(), &StoredProgram::program);

  open_worker(stop);
  util::Log &log = context_.driver.log;
  {
    const auto step = log.time("load programs", id_);
    worker_->load(variant_, std::move(programs), context_.profile, stop);
  }
  if (count_from(ProgramSource::Verified) < stored.size()) {
    const auto step = log.time("self-test", id_);
    const double agreement = run_self_test(*worker_, variant_, stop);
    log.debug(fmt::format("{}: passed the self-test; {:.1f}% of its pixels match the CPU's", id_,
                          100 * agreement));
    store_.publish(stored);
  }
  worker_->approve();
}

// Then programs are loaded, and the other arrays sent, while the BVH is built.
bool Ladder::goes_ahead_of_bvh(const kernel::FlatScene &scene) const {
  return !plans_with_bvh_ && !frugal_ &&
         scene.primitive_count() + scene.objects.size() >= many_primitives &&
         has_room_for_any_bvh(device_, scene);
}

void Ladder::try_rung(const std::stop_token &stop) {
  MemoryPlan plan;
  if (with_scene_) {
    with_scene_([&](const kernel::FlatScene &scene, const BvhSource &bvh) {
      add_features(scene.constants.features);
      plan = goes_ahead_of_bvh(scene) ? MemoryPlan{} : plan_memory(device_, scene, bvh(), frugal_);
    });
  }
  // What an idle worker has loaded bears on the choice. A new one is opened only for programs.
  if (context_.standby.workers.has_idle_worker(device_)) {
    open_worker(stop);
  }
  choose_variant(plan.page_count);
  attempts_.in_store = true;
  store_.throw_if_unusable();
  context_.cache.throw_remembered_fault(key_of("run"), context_.driver.limits);
  attempts_.in_store = false;
  if (!worker_ || !worker_->use(variant_, context_.profile)) {
    load_programs(stop);
  }
  if (variant_.features != scene_features_) {
    context_.driver.log.debug(
        fmt::format("{}: programs with the features {:#x} stand in for those with {:#x}", id_,
                    variant_.features, scene_features_));
  }
}

void Ladder::order_builds() {
  BuildQueue &builds = context_.standby.builds;
  // An edit of a value may call for these.
  const kernel::Features richer = scene_features_ | kernel::FEATURES_COSTLY_SPARE;
  if (context_.is_interactive && (richer & ~variant_.features) != 0) {
    builds.build_own(order_for(richer), 0);
  }
  if (variant_.features != scene_features_) {
    builds.build_own(order_for(scene_features_), own_build_delay_seconds);
  }
  if (is_used_by_auto(device_) && context_.options.own_programs) {
    builds.build_general(order_for(0), general_build_delay_seconds);
  }
}

bool Ladder::has_faster_programs() const {
  return variant_.features != scene_features_ && chosen_for_ != scene_features_ &&
         context_.standby.builds.has_passed(order_for(scene_features_));
}

bool Ladder::give_scene(const kernel::FlatScene &scene, const BvhSource &bvh, bool may_change,
                        const std::stop_token &stop) {
  // A preview is soon followed by a whole window.
  constexpr std::uint64_t window_pixels = std::uint64_t{1920} * 1080;
  const bool goes_ahead = !worker_->holds_scene() && goes_ahead_of_bvh(scene);
  const kernel::FlatBvh none;
  const kernel::FlatBvh &first = goes_ahead ? none : bvh();
  const MemoryPlan plan =
      plan_memory(device_, scene, first, frugal_, context_.is_interactive ? window_pixels : 0);
  if ((scene.constants.features & ~variant_.features) != 0 ||
      plan.page_count != variant_.page_count) {
    return false;
  }
  const kernel::Features chosen_for = scene_features_;
  add_features(scene.constants.features);
  // A lighter scene goes back to lighter programs.
  if ((chosen_for & ~scene_features_) != 0) {
    return false;
  }
  order_builds();
  if (const auto step = context_.driver.log.time("upload the scene", id_); may_change) {
    worker_->update(scene, first, plan, context_.is_interactive, stop);
  } else {
    worker_->upload(scene, first, plan, stop);
  }
  if (goes_ahead) {
    if (plan_memory(device_, scene, bvh(), frugal_).page_count != 0) {
      plans_with_bvh_ = true;
      return false;
    }
    const auto step = context_.driver.log.time("upload the BVH", id_);
    worker_->add_bvh(scene, bvh(), stop);
  }
  const bool vendor = uses_warps(device_, variant_.style);
  context_.events.update(id_, [&](DeviceReport &report) {
    report.kernel = name_of(variant_.form);
    report.build = variant_.style == BuildStyle::Conservative ? "conservative"
                   : vendor                                   ? "vendor"
                                                              : "portable";
    report.cache = built_anything_ ? "miss" : "hit";
  });
  return true;
}

RemoteDevice *Ladder::next_device(const std::stop_token &stop) {
  try {
    if (worker_) {
      worker_->free_room();
    }
  } catch (const Fault &) {
    // Some drivers crash in any release. A new worker costs only time.
    worker_.reset();
  }
  while (!rungs_.empty()) {
    try {
      try_rung(stop);
      worker_->worker().set_hasty(!is_patient_ && is_used_by_auto(device_));
      return worker_.get();
    } catch (const Fault &fault) {
      step_down(fault, 0, stop);
    }
  }
  return nullptr;
}

bool Ladder::is_early_timeout(const Fault &fault) const {
  return !is_patient_ && fault.kind == FaultKind::Timeout && !fault.remembered &&
         (fault.phase == Phase::Launch || fault.phase == Phase::Read) &&
         fault.limit < context_.driver.limits.call_seconds;
}

// Prepares another attempt on this rung, if one is due, and says what it is.
std::optional<std::string> Ladder::retry_after(const Fault &fault) {
  if (attempts_.in_store || fault.kind == FaultKind::TooSmall) {
    return std::nullopt;
  }
  // It may only have been slow, so this does not count against it.
  if (is_early_timeout(fault)) {
    is_patient_ = true;
    return "trying again, with the whole timeout";
  }
  if (fault.kind == FaultKind::Busy) {
    return std::exchange(frugal_, true) ? std::nullopt
                                        : std::optional("trying again with less memory");
  }
  // Trying the same binaries again is cheap, unless they are what is suspected.
  const bool suspect = fault.phase == Phase::Load || fault.phase == Phase::SelfTest;
  const bool hit_limit = fault.phase == Phase::Build && fault.limit > 0;
  if ((!suspect || attempts_.rebuilt) && !hit_limit && !std::exchange(attempts_.retried, true)) {
    return "trying again";
  }
  if (fault.phase >= Phase::Load && !std::exchange(attempts_.rebuilt, true)) {
    store_.discard(programs_for(device_, variant_));
    return "building from source";
  }
  if (fault.phase == Phase::Load && !std::exchange(attempts_.without_binary, true)) {
    store_.discard(programs_for(device_, variant_));
    context_.cache.remember_fault(key_of("load"), "loading binaries on " + device_.name, fault);
    return "building from source, without a binary";
  }
  return std::nullopt;
}

bool Ladder::installation_works(const std::stop_token &stop) {
  try {
    if (!std::exchange(probed_, true)) {
      store_.probe(stop);
    }
    return true;
  } catch (const Fault &fault) {
    context_.events.record_fault(id_, fault, "giving up the device: even a trivial program fails");
    return false;
  }
}

void Ladder::step_down(const Fault &fault, double working_seconds, const std::stop_token &stop) {
  worker_.reset();
  context_.on_delay();
  attempts_.retried = attempts_.retried && working_seconds < forgiving_seconds;
  if (const auto action = retry_after(fault)) {
    context_.events.record_fault(id_, fault, *action);
    return;
  }
  const bool programs_to_blame = fault.phase >= Phase::Build && fault.kind != FaultKind::Busy &&
                                 fault.kind != FaultKind::TooSmall;
  if (programs_to_blame && !attempts_.in_store) {
    context_.cache.remember_fault(
        key_of("run"), describe_rung(variant_.form, variant_.style) + " on " + device_.name, fault);
    if (fault.kind == FaultKind::WrongOutput) {
      store_.discard(programs_for(device_, variant_));
    }
  } else if (fault.phase == Phase::Context || fault.phase == Phase::List) {
    store_.remember_unusable(fault);
  }
  attempts_ = {};
  rungs_.erase(rungs_.begin(), programs_to_blame ? rungs_.begin() + 1 : rungs_.end());
  if (!rungs_.empty() && rungs_[0].form == KernelForm::Mega &&
      (scene_features_ & ~affordable_features(device_, KernelForm::Mega)) != 0) {
    rungs_.erase(rungs_.begin());
  }
  context_.events.record_fault(id_, fault,
                               rungs_.empty() ? "giving up the device"
                                              : "stepping down to " +
                                                    describe_rung(rungs_[0].form, rungs_[0].style));
  if (!rungs_.empty() && !fault.remembered && !installation_works(stop)) {
    rungs_.clear();
  }
}

void Ladder::close() {
  const WorkerPool::Pointer worker = std::exchange(worker_, nullptr);
  if (!worker || worker->worker().has_ended()) {
    return;
  }
  try {
    if (context_.keeps_workers) {
      worker->free_room();
      context_.standby.workers.put_back(worker);
    } else {
      worker->release();
    }
  } catch (const Fault &fault) {
    context_.events.record_fault(id_, fault, "none: the image was complete");
    context_.events.warn(id_, "the image is not affected");
  }
}

} // namespace tandem::render
