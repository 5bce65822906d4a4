// 'render' and 'merge'.
#include "commands.h"
#include "profile.h"
#include "shots.h"
#include "signals.h"

#include <fmt/format.h>

#include <future>
#include <iostream>
#include <utility>

namespace tandem::cli {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// Throws what the task threw, if it has ended.
void poll(std::future<void> &task) {
  if (task.valid() && task.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    task.get();
  }
}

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

class Sequence {
public:
  Sequence(const Arguments &arguments, Console &console)
      : arguments_(arguments), console_(console) {}

  void run() {
    std::vector<Shot> shots = shots_of(arguments_);
    prepare_files(arguments_, shots[0]);
    warn_of_unused_flags(arguments_, console_);
    std::erase_if(shots, [&](const Shot &shot) { return skips(arguments_, shot, console_); });
    if (!shots.empty()) {
      render_all(shots);
    }
    total_.total_seconds = seconds_since(start_);
    if (!arguments_.report.empty() &&
        (shots.empty()
             ? !is_frame_pattern(arguments_.report) && !std::filesystem::exists(arguments_.report)
             : shots[0].report.empty())) {
      write_text(arguments_.report, total_.to_json());
    }
    if (arguments_.session.profile) {
      (arguments_.json_progress ? std::cerr : std::cout) << describe_profile(total_);
    }
    if (!interruption_.empty()) {
      throw Interrupted(interruption_);
    }
  }

private:
  Session open_session(const std::vector<Shot> &shots) {
    if (arguments_.denoise) {
      Picture::check_denoiser();
    }
    SessionOptions options = arguments_.session;
    options.reusable = shots.size() > 1;
    options.log = console_.logger();
    options.progress = [this](const Progress &progress) {
      // Once it is known that images cannot be written, there is no use in going on.
      poll(writing_);
      if (pending_signal() != 0 && progress.fraction < 1) {
        session_->cancel();
      }
      console_.show_progress(progress);
    };
    LoadOptions load = arguments_.load;
    load.frame = shots[0].frame;
    return Session(Scene::load(arguments_.scenes[0], console_.logger(), load), options);
  }

  void render_all(const std::vector<Shot> &shots) {
    Session &session = *(session_ = std::make_unique<Session>(open_session(shots)));
    defer_signals();
    for (const Shot &shot : shots) {
      if (&shot != shots.data()) {
        session.set_frame(shot.frame.value_or(0));
      }
      console_.start_frame(shot.frame, static_cast<std::size_t>(&shot - shots.data()),
                           shots.size());
      render_shot(session, shot);
      if (pending_signal() != 0) {
        break;
      }
    }
    finish_writing();
    if (pending_signal() != 0 && interruption_.empty()) {
      interruption_ = "stopped by a signal; what was rendered is saved";
    }
  }

  void finish_writing() {
    if (writing_.valid()) {
      writing_.get();
    }
  }

  void render_shot(Session &session, Shot shot) {
    session.set_checkpoint(shot.checkpoint);
    bool is_done = false;
    try {
      is_done = session.render();
    } catch (const CheckpointError &) {
      finish_writing();
      write_shot(session.picture(), session.report(), shot, false);
      throw;
    }
    const Report report = session.report();
    total_ = joined(total_, report);
    if (!arguments_.frames.empty()) {
      total_.frames.push_back({shot.frame.value_or(0), shot.output, report.mean_samples,
                               report.render_seconds, report.total_seconds});
    }
    finish_writing();
    if (!is_done && Picture::is_finished_file(shot.output)) {
      // It may be worth more than these few samples.
      std::filesystem::path beside = shot.output;
      shot.output = beside.replace_extension(".unfinished" + beside.extension().string()).string();
    }
    if (!is_done) {
      interruption_ = report.mean_samples == 0
                          ? "stopped by a signal before any sample of " + shot.output
                      : shot.checkpoint.empty()
                          ? "stopped by a signal; " + shot.output + " has the samples so far"
                          : "stopped by a signal; the same command goes on from " + shot.checkpoint;
    }
    if (report.mean_samples > 0) {
      // While the next frame renders.
      writing_ = std::async(
          std::launch::async, [=, this, picture = std::optional(session.picture())]() mutable {
            write_shot(*std::exchange(picture, std::nullopt), report, shot, is_done);
          });
    }
  }

  void write_shot(Picture picture, const Report &report, const Shot &shot, bool may_discard) const {
    if (arguments_.denoise && pending_signal() == 0) {
      try {
        picture = picture.denoised(arguments_.session.threads, console_.logger(),
                                   [] { return pending_signal() != 0; });
      } catch (const Error &error) {
        picture.unfinished().write(shot.output, arguments_.image);
        throw Error(fmt::format("{}; {} is not denoised", error.what(), shot.output));
      }
    } else if (arguments_.denoise) {
      picture = picture.unfinished();
    }
    picture.write(shot.output, arguments_.image);
    if (!shot.report.empty()) {
      write_text(shot.report, report.to_json());
    }
    if (std::error_code ignored;
        may_discard && picture.is_finished() && arguments_.discard_checkpoint) {
      std::filesystem::remove(shot.checkpoint, ignored);
    }
    console_.tell_of_image(picture.is_finished() ? "image" : "unfinished", shot.frame, shot.output);
    console_.log(LogLevel::Info, summary_of(report, shot.output));
  }

  const Arguments &arguments_;
  Console &console_;
  Clock::time_point start_ = Clock::now();
  Report total_;
  std::string interruption_;
  std::unique_ptr<Session> session_;
  std::future<void> writing_;
};

} // namespace

void render(const Arguments &arguments, Console &console) {
  Sequence(settled(arguments), console).run();
}

void merge(const Arguments &arguments, Console &console) {
  Image::check_writable(arguments.output, arguments.image);
  warn_of_unused_flags(arguments, console);
  for (const std::string &part : arguments.scenes) {
    refuse_same_file(arguments.output, part, "the image and a part");
  }
  if (arguments.denoise) {
    Picture::check_denoiser();
  }
  Picture picture = Picture::merge({arguments.scenes.begin(), arguments.scenes.end()},
                                   arguments.allow_missing, console.logger());
  if (arguments.denoise) {
    picture = picture.denoised(arguments.session.threads, console.logger());
  }
  if (!is_exr(arguments.output) && picture.passes().size() > (arguments.denoise ? 2 : 1)) {
    console.log(LogLevel::Warning, "the parts have passes, which only an .exr can hold");
  }
  picture.write(arguments.output, arguments.image);
  console.log(LogLevel::Info,
              fmt::format("wrote {}: {}x{}, {:.6g} samples", arguments.output,
                          picture.region().width, picture.region().height, picture.mean_samples()));
}

} // namespace tandem::cli
