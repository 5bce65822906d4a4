#include "commands.h"

#include "console.h"
#include "profile.h"

#include <fmt/core.h>

#include <future>
#include <iostream>

namespace tandem::cli {
namespace {

namespace fs = std::filesystem;

std::string format_bytes(std::uint64_t bytes) {
  const auto value = static_cast<double>(bytes);
  if (value < 0x1p20) {
    return fmt::format("{:.0f} KiB", value / 0x1p10);
  }
  return value < 0x1p30 ? fmt::format("{:.1f} MiB", value / 0x1p20)
                        : fmt::format("{:.1f} GiB", value / 0x1p30);
}

void refuse_same_file(const fs::path &a, const fs::path &b, const char *roles) {
  std::error_code error;
  if (fs::weakly_canonical(fs::absolute(a), error) ==
          fs::weakly_canonical(fs::absolute(b), error) &&
      !error) {
    throw UsageError(fmt::format("{} cannot be both {}", a.string(), roles));
  }
}

void check_outputs(const Arguments &arguments) {
  Image::check_writable(arguments.output);
  refuse_same_file(arguments.output, arguments.scenes[0], "the image and the scene");
  if (!arguments.report.empty()) {
    refuse_same_file(arguments.report, arguments.output, "the report and the image");
    refuse_same_file(arguments.report, arguments.scenes[0], "the report and the scene");
    check_text_writable(arguments.report);
  }
}

Scene load_scene(const Arguments &arguments, Console &console) {
  return Scene::load(arguments.scenes[0], console.logger(), arguments.load);
}

void print_summary(const Report &report, const std::string &output, Console &console) {
  std::string devices;
  for (const DeviceReport &device : report.devices) {
    if (device.samples > 0) {
      devices += (devices.empty() ? "" : " and ") + device.id;
      devices +=
          device.kernel.empty() ? "" : fmt::format(" ({}, {} kernel)", device.name, device.kernel);
    }
  }
  console.log(LogLevel::Info,
              fmt::format("wrote {}: {}x{}, {} sample{} in {} on {}", output, report.width,
                          report.height, report.samples, report.samples == 1 ? "" : "s",
                          format_duration(report.render_seconds), devices));
}

void render(const Arguments &arguments, Console &console) {
  const auto start = std::chrono::steady_clock::now();
  arguments.session.device.check();
  arguments.load.check();
  check_outputs(arguments);
  std::future<void> codecs = std::async(std::launch::async, Image::load_codecs);

  SessionOptions options = arguments.session;
  options.log = console.logger();
  options.progress = [&](const Progress &progress) {
    // Without the codecs there can be no image, so the render stops as soon as that is known.
    if (codecs.valid() && codecs.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
      codecs.get();
    }
    console.show_progress(progress);
  };
  Session session(load_scene(arguments, console), options);
  session.render();
  session.image().write(arguments.output);

  Report report = session.report();
  report.total_seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (!arguments.report.empty()) {
    write_text(arguments.report, report.to_json());
  }
  print_summary(report, arguments.output, console);
  if (options.profile) {
    std::cout << describe_profile(report);
  }
}

void convert(const Arguments &arguments, Console &console) {
  refuse_same_file(arguments.output, arguments.scenes[0], "the input and the output");
  convert_scene(arguments.scenes[0], arguments.output, console.logger(), arguments.load);
  std::error_code error;
  const std::uintmax_t bytes = fs::file_size(arguments.output, error);
  console.log(LogLevel::Info,
              "wrote " + arguments.output + (error ? "" : ": " + format_bytes(bytes)));
}

template <class Value> void print_row(const char *name, const Value &value) {
  std::cout << fmt::format("{:20} {}\n", name, value);
}

// With the numbers that flags take.
void print_choices(const char *name, const std::vector<std::string> &choices) {
  for (std::size_t i = 0; i < choices.size(); i++) {
    print_row(i == 0 ? name : "", fmt::format("{}  {}", i, choices[i]));
  }
}

void print_info(const Arguments &arguments, Console &console) {
  const SceneInfo info = load_scene(arguments, console).info(console.logger());
  if (arguments.json) {
    std::cout << info.to_json();
    return;
  }
  print_row("format", info.format);
  print_row("size", fmt::format("{}x{}", info.width, info.height));
  print_row("samples", info.samples);
  print_row("bounces", info.max_bounces);
  print_row("meshes", info.meshes);
  print_row("objects", info.objects);
  print_row("triangles", info.triangles);
  print_row("emissive triangles", info.emissive_triangles);
  print_row("lights", info.lights);
  print_row("shaders", info.shaders);
  print_row("textures", fmt::format("{} ({})", info.textures, format_bytes(info.texture_bytes)));
  print_row("memory without BVH", format_bytes(info.total_bytes));
  print_row("memory needed",
            fmt::format("about {}; on a GPU, {} and room for paths", format_bytes(info.host_bytes),
                        format_bytes(info.device_bytes)));
  print_row("lighting", info.lighting.empty() ? "the file's" : info.lighting);
  print_row("camera in use", info.camera);
  print_choices("cameras", info.cameras);
  print_choices("scenes", info.scenes);
  print_choices("variants", info.variants);
  const double rate = arguments.load.frames_per_second.value_or(24);
  std::vector<std::string> animations;
  for (const AnimationInfo &animation : info.animations) {
    animations.push_back(fmt::format("{}{}({:.3g} s: to frame {:.0f} at {} fps)", animation.name,
                                     animation.name.empty() ? "" : " ", animation.seconds,
                                     animation.seconds * rate, rate));
  }
  print_choices("animations", animations);
  for (const std::string &warning : info.warnings) {
    print_row(&warning == info.warnings.data() ? "ignored or missing" : "", warning);
  }
}

void print_devices(const Arguments &arguments, Console &console) {
  const std::vector<DeviceDescription> devices =
      list_devices(arguments.session.device, console.logger());
  if (arguments.json) {
    std::cout << to_json(devices);
    return;
  }
  for (const DeviceDescription &device : devices) {
    std::cout << fmt::format("{:9} {}\n{:9} {}, {} {}, {} compute units, {}{}\n", device.id,
                             device.name, "", device.type, device.platform, device.driver,
                             device.compute_units, format_bytes(device.memory_bytes),
                             device.used_by_auto ? "" : "; used only if asked for");
  }
  if (devices.size() == 1) {
    console.log(LogLevel::Info, "no OpenCL device was found; renders use the CPU");
  }
}

void run_doctor(const Arguments &arguments, Console &console) {
  const std::string path = arguments.output.empty() ? "tandem-doctor.txt" : arguments.output;
  check_text_writable(path);
  const Diagnosis diagnosis =
      diagnose(arguments.session.device, [&](LogLevel level, const std::string &line) {
        if (level >= arguments.least_level) {
          std::cout << line << std::endl;
        }
      });
  write_text(path, diagnosis.report);
  console.log(LogLevel::Info, "wrote this report to " + path);
}

void print_cache() {
  const std::vector<CacheEntry> entries = list_cache();
  std::uint64_t bytes = 0;
  for (const CacheEntry &entry : entries) {
    std::cout << fmt::format("{}  {:8}  {:>9}  {}\n", entry.key, entry.state,
                             format_bytes(entry.bytes), entry.description);
    bytes += entry.bytes;
  }
  std::cout << fmt::format("{} entries, {}, in {}\n", entries.size(), format_bytes(bytes),
                           cache_folder().string());
}

void warm(const Arguments &arguments, Console &console) {
  if (arguments.scenes.empty()) {
    warm_cache(nullptr, arguments.session.device, console.logger());
  }
  for (const std::string &path : arguments.scenes) {
    const Scene scene = Scene::load(path, console.logger());
    warm_cache(&scene, arguments.session.device, console.logger());
  }
}

} // namespace

void run_command(const Arguments &arguments) {
  Console console(arguments.least_level);
  switch (arguments.command) {
  case Command::Render:
    return render(arguments, console);
  case Command::Convert:
    return convert(arguments, console);
  case Command::Devices:
    return print_devices(arguments, console);
  case Command::Info:
    return print_info(arguments, console);
  case Command::Doctor:
    return run_doctor(arguments, console);
  case Command::CacheList:
    return print_cache();
  case Command::CacheClear:
    return console.log(LogLevel::Info, fmt::format("removed {} entries from {}", clear_cache(),
                                                   cache_folder().string()));
  case Command::CacheWarm:
    return warm(arguments, console);
  }
}

} // namespace tandem::cli
