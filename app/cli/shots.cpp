#include "shots.h"

#include "../os/paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tandem::cli {

namespace {

// A session leaves to the scene's file what it has at its default, such as a noise threshold of
// zero. So a flag also changes the scene.
void overrule_scene(Arguments &arguments) {
  const SessionOptions &session = arguments.session;
  const auto overrule = [&](const char *flag, const std::string &field, const Value &value) {
    if (std::ranges::count(arguments.given, flag, &GivenFlags::value_type::first) > 0) {
      arguments.load.edits.emplace_back("output/" + field, value);
    }
  };
  overrule("--noise-threshold", "noise_threshold", session.noise_threshold);
  overrule("--min-samples", "min_samples", session.min_samples);
  overrule("--time-limit", "time_limit_seconds", std::min(session.time_limit_seconds, 1e30));
  overrule("--mist", "mist_start", session.mist_start);
  overrule("--mist", "mist_depth", session.mist_depth);
  overrule("--no-denoise", "denoise", !arguments.no_denoise);
}

} // namespace

Arguments settled(Arguments arguments) {
  constexpr double usual_turn = 120;
  std::vector<int> &frames = arguments.frames;
  LoadOptions &load = arguments.load;
  if (arguments.turntable && !load.turntable_frames) {
    load.turntable_frames =
        frames.empty() ? usual_turn : std::ranges::max(frames) - std::ranges::min(frames) + 1;
  }
  if (arguments.turntable && frames.empty() && !load.frame) {
    frames.resize(static_cast<std::size_t>(load.turntable_frames.value_or(0)));
    std::iota(frames.begin(), frames.end(), 1);
  }
  if (frames.size() > 1 && !is_frame_pattern(arguments.output)) {
    throw UsageError(arguments.output +
                     ": the name needs a place for the frame's number, as in out/####.exr");
  }
  if (load.frame && is_frame_pattern(arguments.output)) {
    if (*load.frame != std::round(*load.frame) || std::abs(*load.frame) > 1e8) {
      throw UsageError(arguments.output + ": only a whole frame can be a part of the name");
    }
    frames = {static_cast<int>(*load.frame)};
  }
  const auto is_extra = [](const std::string &pass) { return pass != "combined"; };
  if (std::ranges::any_of(arguments.session.passes, is_extra) && !is_exr(arguments.output)) {
    throw UsageError(arguments.output + ": only an .exr can hold passes");
  }
  arguments.session.denoising_guides = arguments.session.denoising_guides || arguments.denoise;
  arguments.session.check();
  load.check();
  overrule_scene(arguments);
  return arguments;
}

std::vector<Shot> shots_of(const Arguments &arguments) {
  if (arguments.frames.empty() || !is_frame_pattern(arguments.output)) {
    return {{arguments.frames.empty() ? arguments.load.frame : arguments.frames[0],
             arguments.output, arguments.checkpoint}};
  }
  std::vector<Shot> shots;
  shots.reserve(arguments.frames.size());
  for (const int frame : arguments.frames) {
    Shot &shot = shots.emplace_back(Shot{frame});
    shot.output = file_of_frame(arguments.output, frame);
    shot.checkpoint =
        arguments.checkpoint.empty() ? "" : file_of_frame(arguments.checkpoint, frame);
    shot.report = is_frame_pattern(arguments.report) ? file_of_frame(arguments.report, frame) : "";
  }
  return shots;
}

void warn_of_unused_flags(const Arguments &arguments, Console &console) {
  const OutputOptions &image = arguments.image;
  const SessionOptions &session = arguments.session;
  const auto warn_if = [&](bool holds, const char *message) {
    if (holds) {
      console.log(LogLevel::Warning, message);
    }
  };
  warn_if(is_exr(arguments.output) && !(image.view + image.look + image.display).empty(),
          "an EXR holds linear light, so --view, --look and --display do not change it");
  warn_if(!is_exr(arguments.output) && session.sample_range,
          "only an .exr can be merged with other samples");
  warn_if(arguments.command == Command::Render && arguments.checkpoint.empty() &&
              session.checkpoint_seconds != SessionOptions().checkpoint_seconds,
          "--checkpoint-every does nothing without --checkpoint");
}

void check_against_scene(const Arguments &arguments, const Scene &scene, Console &console) {
  arguments.session.check(scene);
  const SessionOptions &session = arguments.session;
  if (scene.get("output/denoise").flag() && !session.sample_range && !arguments.dry_run) {
    try {
      Picture::check_denoiser();
    } catch (const Error &error) {
      throw Error(fmt::format("{} asks for denoising, which --no-denoise leaves out: {}",
                              arguments.scenes[0], error.what()));
    }
  }
  if (!is_exr(arguments.output) && scene.count("output/view/table") == 0) {
    static_cast<void>(arguments.image.views());
  }
  if (!is_exr(arguments.output) && session.passes.empty() && scene.count("output/passes") > 0) {
    console.log(LogLevel::Warning, "the scene has passes, which only an .exr can hold");
  }
  if (session.min_samples > 0 && session.noise_threshold == 0 &&
      scene.get("output/noise_threshold").number() == 0) {
    console.log(LogLevel::Warning, "--min-samples does nothing without --noise-threshold");
  }
}

bool is_done(const Arguments &arguments, const Shot &shot) {
  const std::string &stamp = arguments.skip_newer_than;
  const bool may_stay =
      arguments.skip_existing ||
      (!stamp.empty() && os::time_of_writing(shot.output) >= os::time_of_writing(stamp));
  return may_stay && Picture::is_finished_file(shot.output, arguments.session.region,
                                               arguments.session.sample_range);
}

bool skips(const Arguments &arguments, const Shot &shot, Console &console) {
  if (!is_done(arguments, shot)) {
    return false;
  }
  console.tell_of_image("skipped", shot.frame, shot.output);
  console.log(LogLevel::Info, "skipped " + shot.output + ": it is there already");
  return true;
}

} // namespace tandem::cli
