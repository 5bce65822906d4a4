#include "shots.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tandem::cli {

namespace fs = std::filesystem;

void refuse_same_file(const fs::path &a, const fs::path &b, const char *roles) {
  std::error_code error;
  if (fs::weakly_canonical(fs::absolute(a), error) ==
          fs::weakly_canonical(fs::absolute(b), error) &&
      !error) {
    throw UsageError(fmt::format("{} cannot be both {}", a.string(), roles));
  }
}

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

void prepare_files(const Arguments &arguments, const Shot &shot) {
  const std::vector<std::pair<const char *, std::string>> files = {
      {"report", shot.report.empty() ? arguments.report : shot.report},
      {"checkpoint", shot.checkpoint},
      {"image", shot.output},
      {"scene", arguments.scenes[0]}};
  for (auto file = files.begin(); file + 1 != files.end(); ++file) {
    for (auto other = file + 1; other != files.end() && !file->second.empty(); ++other) {
      if (!other->second.empty()) {
        refuse_same_file(file->second, other->second,
                         fmt::format("the {} and the {}", file->first, other->first).c_str());
      }
    }
    if (std::error_code ignored; !arguments.frames.empty()) {
      fs::create_directories(fs::path(file->second).parent_path(), ignored);
    }
  }
  Image::check_writable(shot.output, arguments.image);
  if (!files[0].second.empty()) {
    check_text_writable(files[0].second);
  }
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
  warn_if(session.min_samples > 0 && session.noise_threshold == 0,
          "--min-samples does nothing without --noise-threshold");
  warn_if(arguments.command == Command::Render && arguments.checkpoint.empty() &&
              session.checkpoint_seconds != SessionOptions().checkpoint_seconds,
          "--checkpoint-every does nothing without --checkpoint");
}

bool skips(const Arguments &arguments, const Shot &shot, Console &console) {
  using std::filesystem::last_write_time;
  const std::string &stamp = arguments.skip_newer_than;
  if ((!arguments.skip_existing && stamp.empty()) || !Picture::is_finished_file(shot.output) ||
      (!arguments.skip_existing && last_write_time(shot.output) < last_write_time(stamp))) {
    return false;
  }
  console.tell_of_image("skipped", shot.frame, shot.output);
  console.log(LogLevel::Info, "skipped " + shot.output + ": it is there already");
  return true;
}

} // namespace tandem::cli
