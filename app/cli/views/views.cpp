// 'tandem views': shares the models out among lanes, and keeps count.
#include "../../os/paths.h"
#include "../commands.h"
#include "../interrupted.h"
#include "lane.h"

#include <fmt/format.h>

#include <atomic>
#include <cmath>
#include <future>
#include <sstream>

namespace tandem::cli {
namespace {

Arguments with_views_defaults(Arguments arguments) {
  LoadOptions &load = arguments.load;
  arguments.output = arguments.output.empty() ? "views" : arguments.output;
  load.size = load.size.value_or(std::array{512, 512});
  load.samples = load.samples.value_or(64);
  load.field_of_view = load.field_of_view.value_or(40);
  load.environment = load.environment.empty() ? "studio" : load.environment;
  load.check();
  if (const double distance = arguments.views.distance.value_or(1);
      !(distance > 0 && distance < 1e4)) {
    throw UsageError("--distance must be above 0 and below 10,000");
  }
  if (!std::isfinite(arguments.views.time.value_or(0))) {
    throw UsageError("--time must be finite");
  }
  arguments.session.reusable = true;
  arguments.session.standby = Standby();
  arguments.session.device.own_programs = false;
  arguments.session.denoising_guides = arguments.denoise;
  arguments.session.check();
  return arguments;
}

// Each GPU gets models of its own, since a small picture is not worth sharing.
std::vector<std::string> devices_apart(const DeviceOptions &options, Console &console) {
  std::vector<std::string> devices;
  std::istringstream names(options.devices);
  for (std::string name; std::getline(names, name, ',');) {
    const std::size_t before = devices.size();
    if (name == "auto" || name == "opencl") {
      for (const DeviceDescription &device : list_devices(options, console.logger())) {
        if (device.id != "cpu" && device.used_by_auto) {
          devices.push_back(device.id);
        }
      }
    }
    if (devices.size() == before) {
      devices.push_back(name == "auto" ? "cpu" : name);
    }
  }
  return devices;
}

std::vector<SessionOptions> lanes_for(const Arguments &arguments, Console &console) {
  const std::vector<std::string> devices = devices_apart(arguments.session.device, console);
  const auto cores = static_cast<int>(std::thread::hardware_concurrency());
  const int threads = arguments.session.threads > 0 ? arguments.session.threads : cores;
  const int usual = std::clamp(threads / 4 / static_cast<int>(devices.size()), 1, 4);
  std::vector<SessionOptions> lanes;
  for (int job = 0; job < (arguments.views.jobs > 0 ? arguments.views.jobs : usual); job++) {
    for (const std::string &device : devices) {
      lanes.emplace_back(arguments.session).device.devices = device;
    }
  }
  return lanes;
}

class ViewsJob {
public:
  ViewsJob(const Arguments &arguments, Console &console)
      : arguments_(with_views_defaults(arguments)), console_(console),
        models_(list_models(arguments_)) {}

  void run() {
    os::make_folders(arguments_.output);
    Image::check_writable(std::filesystem::path(arguments_.output) / "000.png", arguments_.image);
    if (arguments_.denoise) {
      Picture::check_denoiser();
    }
    os::defer_signals();
    const auto start = std::chrono::steady_clock::now();
    std::vector<std::future<void>> lanes;
    for (const SessionOptions &options : lanes_for(arguments_, console_)) {
      lanes.push_back(std::async(std::launch::async, &ViewsJob::work, this, options));
    }
    for (std::future<void> &lane : lanes) {
      lane.get();
    }
    conclude(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }

private:
  [[nodiscard]] bool should_stop() const { return has_failed_ || os::pending_signal() != 0; }

  void work(const SessionOptions &options) {
    // A lane that finds nothing left to do opens no device.
    std::optional<Lane> lane;
    try {
      for (std::size_t i = next_++; i < models_.size() && !should_stop(); i = next_++) {
        try {
          if (is_finished(models_[i], arguments_)) {
            skipped_++;
          } else if ((lane ? *lane : lane.emplace(arguments_, options, console_))
                         .render(models_[i], [this] { return should_stop(); })) {
            rendered_++;
            console_.log(
                LogLevel::Info,
                fmt::format("{} of {}: wrote {} on {}", rendered_ + skipped_ + bad_, models_.size(),
                            (arguments_.output / models_[i].folder).string(), lane->devices()));
          }
        } catch (const BadModel &error) {
          bad_++;
          console_.log(LogLevel::Warning, std::string("left out: ") + error.what());
        }
      }
    } catch (...) {
      has_failed_ = true;
      throw;
    }
  }

  void conclude(double seconds) const {
    const std::size_t views = rendered_ * arguments_.views.count;
    console_.log(
        LogLevel::Info,
        fmt::format("{} views of {} models in {}, {:.3g} a second; {} were finished already", views,
                    rendered_.load(), format_duration(seconds),
                    static_cast<double>(views) / seconds, skipped_.load()));
    if (rendered_ + skipped_ + bad_ < models_.size()) {
      throw Interrupted("stopped; the same command goes on from here");
    }
    if (bad_ > 0) {
      throw Error(fmt::format("{} of {} models were left out; the warnings above say why",
                              bad_.load(), models_.size()));
    }
  }

  const Arguments arguments_;
  Console &console_;
  const std::vector<ListedModel> models_;
  std::atomic<std::size_t> next_ = 0, rendered_ = 0, skipped_ = 0, bad_ = 0;
  std::atomic<bool> has_failed_ = false;
};

} // namespace

void render_model_views(const Arguments &arguments, Console &console) {
  ViewsJob(arguments, console).run();
}

} // namespace tandem::cli
