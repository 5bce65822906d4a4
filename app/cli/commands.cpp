#include "commands.h"

#include "../os/paths.h"
#include "../os/programs.h"
#include "outputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace tandem::cli {
namespace {

std::string format_bytes(std::uint64_t bytes) {
  const auto value = static_cast<double>(bytes);
  if (value < 0x1p20) {
    return fmt::format("{:.0f} KiB", value / 0x1p10);
  }
  return value < 0x1p30 ? fmt::format("{:.1f} MiB", value / 0x1p20)
                        : fmt::format("{:.1f} GiB", value / 0x1p30);
}

Scene load_scene(const Arguments &arguments, Console &console) {
  return Scene::load(arguments.scenes[0], console.logger(), arguments.load);
}

void convert(const Arguments &arguments, Console &console) {
  refuse_same_file(arguments.output, arguments.scenes[0], "the input and the output");
  convert_scene(arguments.scenes[0], arguments.output, console.logger(), arguments.load);
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(os::system_path(arguments.output), error);
  console.log(LogLevel::Info,
              "wrote " + arguments.output + (error ? "" : ": " + format_bytes(bytes)));
}

template <class Value> void print_row(const char *name, const Value &value) {
  std::cout << escape_controls(fmt::format("{:20} {}", name, value)) + '\n';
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
  animations.reserve(info.animations.size());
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
        if (level >= arguments.min_level) {
          // A section starts with an empty line.
          const std::size_t gap = line.starts_with('\n') ? 1 : 0;
          std::cout << line.substr(0, gap) << escape_controls(line.substr(gap)) << '\n'
                    << std::flush;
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
                             format_bytes(entry.bytes), escape_controls(entry.description));
    bytes += entry.bytes;
  }
  std::cout << fmt::format("{} entries, {}, in {}\n", entries.size(), format_bytes(bytes),
                           escape_controls(cache_folder().string()));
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

// It is a program of its own, so that rendering needs no library of a desktop.
void open_viewer(const Arguments &arguments) {
  std::filesystem::path viewer = os::this_program();
  viewer.replace_filename("tandem-view" + viewer.extension().string());
  try {
    os::become(viewer, arguments.words);
  } catch (const std::system_error &error) {
    throw Error(fmt::format(
        "cannot start {}: {}. The viewer is built only if GLFW, OpenGL and Dear ImGui are found",
        viewer.string(), error.code().message()));
  }
}

} // namespace

void run_command(const Arguments &arguments, Console &console) {
  switch (arguments.command) {
  case Command::Render:
    return render(arguments, console);
  case Command::Merge:
    return merge(arguments, console);
  case Command::Submit:
    return submit(arguments, console);
  case Command::View:
    return open_viewer(arguments);
  case Command::Views:
    return render_model_views(arguments, console);
  case Command::Serve:
    return serve(arguments);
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
