// 'render': a still or a sequence, each frame written while the next renders.
#include "../os/paths.h"
#include "commands.h"
#include "denoising.h"
#include "interrupted.h"
#include "job_clock.h"
#include "outputs.h"
#include "profile.h"

#include <fmt/format.h>

#include <future>
#include <iostream>
#include <utility>

namespace tandem::cli {
namespace {

std::string summary_of(const Report &report, const std::string &output) {
  std::string devices;
  for (const DeviceReport &device : report.devices) {
    if (device.samples > 0) {
      devices += (devices.empty() ? " on " : " and ") + device.id;
      devices +=
          device.kernel.empty() ? "" : fmt::format(" ({}, {} kernel)", device.name, device.kernel);
    }
  }
  const std::string samples =
      report.mean_samples == report.samples
          ? fmt::format("{} sample{}", report.samples, report.samples == 1 ? "" : "s")
          : fmt::format("{:.1f} samples on average", report.mean_samples);
  return fmt::format("wrote {}: {}x{}, {}{}{}", output, report.width, report.height, samples,
                     devices.empty() ? ", all from the checkpoint"
                                     : " in " + format_duration(report.render_seconds),
                     devices);
}

// Times add up, and samples are the mean over the frames.
Report joined(const Report &earlier, Report latest) {
  const auto before = static_cast<double>(earlier.frames.size());
  const auto mean = [&](double old, double value) { return (old * before + value) / (before + 1); };
  for (DeviceReport &device : latest.devices) {
    const auto old = std::ranges::find(earlier.devices, device.id, &DeviceReport::id);
    device.samples = mean(old != earlier.devices.end() ? old->samples : 0, device.samples);
  }
  latest.samples = before > 0 ? std::min(earlier.samples, latest.samples) : latest.samples;
  latest.mean_samples = mean(earlier.mean_samples, latest.mean_samples);
  latest.resumed_samples = mean(earlier.resumed_samples, latest.resumed_samples);
  latest.render_seconds += earlier.render_seconds;
  latest.frames = earlier.frames;
  return latest;
}

// What became of a shot's picture.
struct Delivery {
  std::string file;
  bool is_finished = false;
  std::vector<TimedStep> timeline;
};

class Sequence {
public:
  Sequence(const Arguments &arguments, Console &console)
      : arguments_(arguments), console_(console) {}

  void run() {
    const std::vector<Shot> all = shots_of(arguments_);
    is_still_ = all.size() == 1;
    warn_of_unused_flags(arguments_, console_);
    std::vector<Shot> shots = all;
    std::erase_if(shots, [&](const Shot &shot) { return skips(arguments_, shot, console_); });
    prepare_files(arguments_, shots);
    if (!shots.empty()) {
      open_session(all, shots);
      render_all(shots);
    }
    total_.total_seconds = clock_.seconds();
    if (!arguments_.report.empty() && all[0].report.empty() &&
        (!shots.empty() || !os::file_exists(arguments_.report))) {
      write_text(arguments_.report, total_.to_json());
    }
    if (arguments_.session.profile) {
      (arguments_.json_progress ? std::cerr : std::cout) << describe_profile(total_);
    }
    if (os::pending_signal() != 0) {
      throw Interrupted(interruption_);
    }
    if (!failed_.empty()) {
      std::ranges::sort(failed_);
      throw Error(fmt::format("{} of {} frames failed ({}){}; the last: {}", failed_.size(),
                              shots.size(), describe_frames(failed_),
                              is_hopeless_ ? ", and no more were tried" : "", last_failure_));
    }
  }

private:
  void open_session(std::span<const Shot> all, std::span<const Shot> shots) {
    if (arguments_.denoise) {
      Picture::check_denoiser();
    }
    SessionOptions options = arguments_.session;
    // The devices and the denoiser start while the scene loads.
    const Standby &standby = options.standby.emplace();
    standby.open_devices(options.device);
    std::future<bool> has_denoiser;
    if (is_denoised_by_default(arguments_)) {
      has_denoiser = std::async(std::launch::async, finds_denoiser, console_.logger());
    }
    options.reusable = shots.size() > 1;
    options.log = console_.logger();
    options.progress = [this](const Progress &progress) {
      if (os::pending_signal() != 0 && progress.fraction < 1) {
        session_->cancel();
      }
      console_.show_progress(progress);
    };
    LoadOptions load = arguments_.load;
    load.frame = shots[0].frame;
    const double start = clock_.seconds();
    Scene scene = Scene::load(arguments_.scenes[0], console_.logger(), load);
    loading_ = {clock_.step_since(start, "load the scene")};
    refuse_inputs(arguments_, all, scene);
    check_against_scene(arguments_, scene, console_);
    denoises_by_default_ =
        has_denoiser.valid() && has_denoiser.get() && leaves_denoising_open(scene);
    options.denoising_guides = options.denoising_guides || denoises_by_default_;
    if (denoises_by_default_ || arguments_.denoise || scene.get("output/denoise").flag()) {
      standby.start_denoiser(options.device, options.threads);
    }
    session_ = std::make_unique<Session>(std::move(scene), options);
  }

  void render_all(std::span<const Shot> shots) {
    os::defer_signals();
    for (std::size_t i = 0; i < shots.size() && os::pending_signal() == 0 && !is_hopeless_; i++) {
      const Shot &shot = shots[i];
      console_.start_frame(shot.frame, i, shots.size());
      try {
        if (i > 0) {
          session_->set_frame(shot.frame.value_or(0));
          // Better now than after its render.
          prepare_files(arguments_, shots.subspan(i, 1));
        }
        render_shot(shot);
      } catch (const FileError &error) {
        finish_writing();
        note_failure(shot, error);
      }
    }
    finish_writing();
  }

  // Only while the error is being handled. One bad frame does not cost the others.
  void note_failure(const Shot &shot, const Error &error) {
    if (is_still_) {
      throw;
    }
    // What does not name the frame's own files is wrong with all of them.
    is_hopeless_ = is_hopeless_ || last_failure_ == error.what();
    last_failure_ = error.what();
    const auto frame = static_cast<int>(shot.frame.value_or(0));
    if (std::ranges::count(failed_, frame) == 0) {
      failed_.push_back(frame);
      console_.tell_of_image("failed", shot.frame, shot.output);
    }
    console_.log(LogLevel::Warning, fmt::format("frame {} failed: {}", frame, last_failure_));
  }

  void finish_writing() {
    if (!writing_.valid()) {
      return;
    }
    try {
      const Delivery delivery = writing_.get();
      unwritten_in_a_row_ = 0;
      total_.timeline = delivery.timeline;
      if (!delivery.is_finished) {
        interruption_ =
            written_.checkpoint.empty()
                ? "stopped by a signal; " + delivery.file + " has the samples so far"
                : "stopped by a signal; the same command goes on from " + written_.checkpoint;
      }
    } catch (const Error &error) {
      note_failure(written_, error);
      // As on a full disk: every further frame would be rendered in vain.
      constexpr int max_unwritten = 3;
      is_hopeless_ = ++unwritten_in_a_row_ >= max_unwritten || is_hopeless_;
    }
  }

  void render_shot(const Shot &shot) {
    session_->set_checkpoint(shot.checkpoint);
    std::exception_ptr unsaved;
    const double start = clock_.seconds();
    try {
      session_->render();
    } catch (const CheckpointError &) {
      unsaved = std::current_exception();
    }
    Report report = session_->report();
    for (TimedStep &step : report.timeline) {
      step.start_seconds += start;
    }
    report.timeline.insert(report.timeline.begin(), loading_.begin(), loading_.end());
    loading_.clear();
    total_ = joined(total_, report);
    if (!arguments_.frames.empty()) {
      total_.frames.push_back({shot.frame.value_or(0), shot.output, report.mean_samples,
                               report.render_seconds, report.total_seconds});
    }
    finish_writing();
    if (report.mean_samples == 0) {
      interruption_ = "stopped by a signal before any sample of " + shot.output;
      return;
    }
    // While the next frame renders.
    written_ = shot;
    writing_ = std::async(
        std::launch::async, [=, this, picture = std::optional(session_->picture())]() mutable {
          return write_shot(*std::exchange(picture, std::nullopt), report, shot, !unsaved);
        });
    if (unsaved) {
      std::rethrow_exception(unsaved);
    }
  }

  [[nodiscard]] Picture denoised(const Picture &picture, const Shot &shot) const {
    if (os::pending_signal() != 0) {
      return picture.unfinished();
    }
    try {
      return picture.denoised(arguments_.session.threads, console_.logger(),
                              [] { return os::pending_signal() != 0; });
    } catch (const Error &error) {
      if (denoises_by_default_) {
        console_.log(LogLevel::Warning,
                     fmt::format("{}; {} is not denoised", error.what(), shot.output));
        return picture;
      }
      const std::string file = write_picture(picture.unfinished(), shot.output, arguments_.image);
      throw Error(fmt::format("{}; {} is not denoised", error.what(), file));
    }
  }

  Delivery write_shot(Picture picture, Report report, const Shot &shot, bool may_discard) const {
    double start = clock_.seconds();
    if (denoises_by_default_ || arguments_.denoise || picture.wants_denoising()) {
      picture = denoised(picture, shot);
      report.timeline.push_back(clock_.step_since(start, "denoise"));
    }
    start = clock_.seconds();
    const std::string file = write_picture(picture, shot.output, arguments_.image);
    report.timeline.push_back(clock_.step_since(start, "write the image"));
    if (!shot.report.empty()) {
      write_text(shot.report, report.to_json());
    }
    if (std::error_code ignored;
        may_discard && picture.is_finished() && arguments_.discard_checkpoint) {
      std::filesystem::remove(os::system_path(shot.checkpoint), ignored);
    }
    console_.tell_of_image(picture.is_finished() ? "image" : "unfinished", shot.frame, file);
    console_.log(LogLevel::Info, summary_of(report, file));
    return {file, picture.is_finished(), std::move(report.timeline)};
  }

  const Arguments &arguments_;
  Console &console_;
  JobClock clock_;
  std::vector<TimedStep> loading_; // Until the first shot's timeline takes it.
  bool denoises_by_default_ = false;
  Report total_;
  bool is_still_ = false;
  std::string interruption_ = "stopped by a signal; what was rendered is saved";
  std::vector<int> failed_;
  std::string last_failure_;
  int unwritten_in_a_row_ = 0;
  bool is_hopeless_ = false;
  std::unique_ptr<Session> session_;
  Shot written_; // By `writing_`.
  std::future<Delivery> writing_;
};

} // namespace

void render(const Arguments &arguments, Console &console) {
  Sequence(settled(arguments), console).run();
}

} // namespace tandem::cli
