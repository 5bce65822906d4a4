#include "render/session/render_loop.h"

#include "render/api/boundary.h"

#include <algorithm>

namespace tandem::render {
namespace {

constexpr double progress_seconds = 0.1;

// The first preview is the largest that the devices render in a moment.
int first_divisor(const SessionOptions &options, double pixels, double paths_per_second) {
  constexpr double preview_seconds = 0.02;
  constexpr double unmeasured_rate = 2e5;
  // However fast the device, the host has to take in and show each pixel.
  constexpr double max_pixels = 1 << 19;
  constexpr int coarsest = 32;
  if (!options.interactive || options.region || options.sample_range ||
      !options.checkpoint.empty()) {
    return 1;
  }
  const double rate = paths_per_second > 0 ? paths_per_second : unmeasured_rate;
  const double affordable = std::min(rate * preview_seconds, max_pixels);
  int divisor = 1;
  while (divisor < coarsest && pixels > affordable * divisor * divisor) {
    divisor *= 2;
  }
  return divisor;
}

// Each picture costs a copy of the film and a callback, and later ones differ less.
double seconds_between_pictures(double frame_seconds, double seconds_to_show) {
  return std::max(std::clamp(frame_seconds / 8, 0.05, 1.0), 4 * seconds_to_show);
}

} // namespace

RenderLoop::RenderLoop(const SessionOptions &options, Control &control, SessionScene &scene,
                       Results &results, WorkQueue &queue, EventLog &events, util::Log &log)
    : options_(options), control_(control), scene_(scene), results_(results), queue_(queue),
      events_(events), log_(log) {}

bool RenderLoop::render() {
  const auto fail = [&](bool keeps_devices) {
    control_.fail_render();
    end_render(keeps_devices);
  };
  return with_public_errors([&] {
    bool is_done = false;
    try {
      is_done = render_frames();
    } catch (const CheckpointNotSaved &error) {
      fail(options_.reusable);
      throw CheckpointError(error.what());
    } catch (const util::InputError &) {
      // Another edit may mend the scene.
      fail(options_.reusable);
      throw;
    } catch (...) {
      fail(false);
      throw;
    }
    end_render(options_.reusable);
    return is_done;
  });
}

RenderOutcome RenderLoop::render_and_tell() {
  RenderOutcome outcome;
  std::string message;
  try {
    outcome.is_done = render();
  } catch (const std::exception &error) {
    outcome.failure = std::current_exception();
    message = error.what();
  } catch (...) {
    outcome.failure = std::current_exception();
    message = "a callback threw";
  }
  try {
    if (options_.ended) {
      options_.ended(outcome.is_done, message);
    }
  } catch (...) {
    outcome.failure = std::current_exception();
  }
  return outcome;
}

// From the coarsest preview to the whole picture, and again after each edit.
bool RenderLoop::render_frames() {
  FramePointer frame;
  while (true) {
    frame = start_frame(frame.get());
    const bool is_finished = arena_.execute([&] { return run(frame); });
    const bool is_preview = frame->plan().is_preview;
    if (is_preview && control_.state().activity == Activity::Rendering) {
      continue;
    }
    if (const std::optional<bool> is_done =
            control_.try_to_end_render(is_finished && !is_preview)) {
      return *is_done;
    }
  }
}

RenderLoop::FramePointer RenderLoop::start_frame(const Frame *last) {
  const std::unique_lock lock = scene_.lock();
  const std::uint64_t revision = control_.begin_frame();
  if (util::Timeline *timeline = log_.timeline()) {
    timeline->restart();
  }
  const SessionOptions &options = scene_.options();
  if (pool_ && !have_same_devices(pool_->options(), options)) {
    pool_.reset();
  }
  if (!pool_) {
    arena_.terminate();
    arena_.initialize(options.threads);
  }
  return arena_.execute([&] {
    FramePlan plan = next_plan(last, revision);
    own_checkpoint(plan.checkpoint);
    FramePointer frame = [&] {
      const auto step = log_.time("clear the film");
      return results_.new_frame(std::move(plan));
    }();
    // A new pool lists the devices while the scene is compiled.
    if (!pool_) {
      pool_.emplace(options, scene_.compiled(), queue_, control_.wakeup(), events_, log_);
    }
    scene_.compile(frame->plan(), [this] { return pool_->card_bytes(); });
    return frame;
  });
}

FramePlan RenderLoop::next_plan(const Frame *last, std::uint64_t revision) {
  if (last != nullptr && last->plan().is_preview && last->plan().revision == revision) {
    divisor_ /= 2;
  } else {
    divisor_ =
        first_divisor(scene_.options(), scene_.pixel_count(), queue_.progress().paths_per_second);
    owes_picture_ = options_.interactive;
  }
  FramePlan plan = scene_.plan(divisor_);
  plan.revision = revision;
  total_samples_ = static_cast<int>(plan.samples.end - plan.samples.first);
  if (divisor_ > 1) {
    plan.samples = {0, 1};
    plan.rules = {};
    plan.is_preview = true;
  }
  return plan;
}

RenderLoop::Step RenderLoop::next_step() {
  const auto [activity, is_paused] = control_.state();
  if (activity == Activity::Rendering || (activity == Activity::Edited && owes_picture_)) {
    return is_paused && !owes_picture_ ? Step::Rest : Step::Render;
  }
  return Step::Stop;
}

bool RenderLoop::run(const FramePointer &frame) {
  const bool is_preview = frame->plan().is_preview;
  const util::Stopwatch watch;
  double next_progress = progress_seconds;
  double next_picture = 0;
  double paths_shown = 0;
  const auto has_more_to_show = [&] {
    return !is_preview && frame->paths() > paths_shown && frame->has_every_row();
  };
  const Frame::Attend attend = [&]() -> std::optional<double> {
    if (watch.seconds() >= next_progress) {
      next_progress = watch.seconds() + progress_seconds;
      tell_progress(*frame);
    }
    if (const double now = watch.seconds(); now >= next_picture && has_more_to_show()) {
      paths_shown = frame->paths();
      show(frame);
      next_picture = watch.seconds() + seconds_between_pictures(now, watch.seconds() - now);
    }
    if (next_step() != Step::Render) {
      return std::nullopt;
    }
    return (has_more_to_show() ? std::min(next_progress, next_picture) : next_progress) -
           watch.seconds();
  };

  bool is_finished = false;
  for (Step step{}; !is_finished && (step = next_step()) != Step::Stop;) {
    if (step == Step::Rest) {
      control_.wakeup().wait();
    } else {
      is_finished = frame->render(pool_.value(), attend);
    }
  }
  if (is_finished) {
    show(frame);
  }
  if (!is_preview && !control_.state().is_outdated()) {
    tell_progress(*frame);
  }
  return is_finished;
}

void RenderLoop::show(const FramePointer &frame) {
  owes_picture_ = false;
  results_.show(frame);
  if (options_.frame) {
    options_.frame(results_.picture());
  }
}

void RenderLoop::tell_progress(const Frame &frame) {
  if (options_.progress) {
    options_.progress(frame.plan().is_preview ? Progress{.total_samples = total_samples_}
                                              : frame.progress());
  }
}

void RenderLoop::own_checkpoint(const std::filesystem::path &path) {
  if (path != owned_checkpoint_) {
    checkpoint_lock_.reset();
    owned_checkpoint_.clear();
    if (!path.empty()) {
      checkpoint_lock_.emplace(path);
      owned_checkpoint_ = path;
    }
  }
}

void RenderLoop::end_render(bool keeps_devices) {
  own_checkpoint({});
  if (!keeps_devices) {
    dismiss_devices();
    scene_.free_unless_reusable();
  }
  results_.end_render();
}

void RenderLoop::dismiss_devices() {
  pool_.reset();
  arena_.terminate();
  events_.warn_of_the_rest("the render went on without it");
}

} // namespace tandem::render
