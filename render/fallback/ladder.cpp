#include "render/fallback/ladder.h"

#include "device/worker/memory_plan.h"
#include "render/fallback/self_test.h"
#include "render/schedule/device_choice.h"
#include "util/md5.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::render {
namespace {

using namespace device;

// Faults this far apart are each taken for a one-off.
constexpr double forgiving_seconds = 60;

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
      scene_features_(!with_scene_             ? kernel::FEATURE_ALL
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

// For faults that belong to the programs together rather than to the build of one.
std::string Ladder::key_of(const char *purpose) const {
  std::string keys = purpose;
  for (const Program &program : programs_for(device_, variant_)) {
    keys += cache_key(device_, program);
  }
  return util::md5(keys);
}

void Ladder::add_features(kernel::Features features) {
  const kernel::Features added = features & ~scene_features_;
  const bool is_edit = std::exchange(has_seen_scene_, true) && context_.is_interactive;
  const bool is_ready = is_edit && added != 0 && (added & ~kernel::FEATURES_COSTLY_SPARE) == 0;
  scene_features_ =
      kernel::with_test_needs(scene_features_ | (is_ready ? kernel::FEATURES_COSTLY_SPARE : added));
}

void Ladder::choose_variant(std::uint32_t page_count) {
  variant_ = {rungs_[0].form, rungs_[0].style, scene_features_, page_count,
              context_.profile && uses_vendor_code(device_, rungs_[0].style)};
  const auto is_cached = [&](const Variant &variant) {
    const std::vector<Program> programs = programs_for(device_, variant);
    return std::all_of(programs.begin(), programs.end(),
                       [&](const Program &program) { return store_.has(program); });
  };
  Variant general = variant_;
  general.features = kernel::FEATURE_ALL;
  if (context_.may_generalise && !attempts_.rebuilt && !is_cached(variant_) && is_cached(general)) {
    variant_ = general;
  }
}

std::vector<StoredProgram> Ladder::get_programs(const std::stop_token &stop) {
  const DriverLimits &limits = context_.driver.limits;
  attempts_.in_store = true;
  store_.throw_if_unusable();
  context_.cache.throw_remembered_fault(key_of("run"), limits);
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
    programs = store_.fetch(programs_for(device_, variant_), stop);
  }
  attempts_.in_store = false;
  return programs;
}

std::unique_ptr<RemoteDevice> Ladder::try_rung(const std::stop_token &stop) {
  MemoryPlan plan;
  if (with_scene_) {
    with_scene_([&](const kernel::FlatScene &scene, const kernel::FlatBvh &bvh) {
      add_features(scene.constants.features);
      plan = plan_memory(device_, scene, bvh, frugal_);
    });
  }
  choose_variant(plan.page_count);
  const std::vector<StoredProgram> programs = get_programs(stop);
  const auto count_from = [&](ProgramSource origin) {
    return static_cast<std::size_t>(
        std::count_if(programs.begin(), programs.end(),
                      [&](const StoredProgram &program) { return program.origin == origin; }));
  };
  built_anything_ = built_anything_ || count_from(ProgramSource::Built) > 0;
  attempts_.rebuilt = attempts_.rebuilt || count_from(ProgramSource::Built) == programs.size();

  const bool vendor = uses_vendor_code(device_, variant_.style);
  request::Load load = {variant_.form,
                        {},
                        vendor ? 1U : 0U,
                        context_.profile ? 1U : 0U,
                        context_.is_interactive ? 1U : 0U};
  for (const StoredProgram &stored : programs) {
    load.programs.push_back(stored.program);
  }
  auto device = std::make_unique<RemoteDevice>(context_.driver, device_, std::move(load), stop);
  if (count_from(ProgramSource::Verified) < programs.size()) {
    const double agreement = run_self_test(*device, variant_, stop);
    context_.driver.log.debug(fmt::format(
        "{}: passed the self-test; {:.1f}% of its pixels match the CPU's", id_, 100 * agreement));
    store_.publish(programs);
  }
  return device;
}

bool Ladder::give_scene(RemoteDevice &device, const kernel::FlatScene &scene,
                        const kernel::FlatBvh &bvh, bool may_change, const std::stop_token &stop) {
  // A preview is soon followed by a whole window.
  constexpr std::uint64_t window_pixels = std::uint64_t{1920} * 1080;
  const MemoryPlan plan =
      plan_memory(device_, scene, bvh, frugal_, context_.is_interactive ? window_pixels : 0);
  if ((scene.constants.features & ~variant_.features) != 0 ||
      plan.page_count != variant_.page_count) {
    return false;
  }
  if (may_change) {
    device.update(scene, bvh, plan, context_.is_interactive, stop);
  } else {
    device.upload(scene, bvh, plan, stop);
  }
  const bool vendor = uses_vendor_code(device_, variant_.style);
  context_.events.update(id_, [&](DeviceReport &report) {
    report.kernel = name_of(variant_.form);
    report.build = variant_.style == BuildStyle::Conservative ? "conservative"
                   : vendor                                   ? "vendor"
                                                              : "portable";
    report.cache = built_anything_ ? "miss" : "hit";
  });
  return true;
}

std::unique_ptr<RemoteDevice> Ladder::next_device(const std::stop_token &stop) {
  while (!rungs_.empty()) {
    try {
      return try_rung(stop);
    } catch (const Fault &fault) {
      step_down(fault, 0, stop);
    }
  }
  return nullptr;
}

// Prepares another attempt on this rung, if one is due, and says what it is.
std::optional<std::string> Ladder::retry_after(const Fault &fault) {
  if (attempts_.in_store || fault.kind == FaultKind::TooSmall) {
    return std::nullopt;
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
  context_.events.record_fault(id_, fault,
                               rungs_.empty() ? "giving up the device"
                                              : "stepping down to " +
                                                    describe_rung(rungs_[0].form, rungs_[0].style));
  if (!rungs_.empty() && !fault.remembered && !installation_works(stop)) {
    rungs_.clear();
  }
}

std::function<void(const std::stop_token &)> Ladder::build_ahead() const {
  Variant next = variant_;
  next.features = scene_features_;
  if (next.features == variant_.features && context_.is_interactive) {
    next.features |= kernel::FEATURES_COSTLY_SPARE;
  }
  if (next.features == variant_.features) {
    return [](const std::stop_token &) {};
  }
  return [this, next](const std::stop_token &stop) {
    util::Log silent;
    try {
      ProgramStore({context_.driver.limits, silent}, device_, context_.cache, [](const Fault &) {
      }).fetch(programs_for(device_, next), stop);
    } catch (const util::Error &) {
      // The present programs go on serving.
    }
  };
}

} // namespace tandem::render
