#include "arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <charconv>
#include <iostream>
#include <span>

namespace tandem::cli {
namespace {

constexpr std::string_view usual_sun = "auto";

// In reverse, as CLI11 takes them. It would take the file's name after a bare --sun for its angles.
std::vector<std::string> words_to_parse(std::span<const char *const> words) {
  std::vector<std::string> reversed(words.rbegin(), words.rend());
  for (std::size_t i = 1; i < reversed.size(); i++) {
    if (reversed[i] == "--sun" && reversed[i - 1] != usual_sun &&
        reversed[i - 1].find_first_not_of("0123456789+-., e") != std::string::npos) {
      reversed[i] += "=" + std::string(usual_sun);
    }
  }
  return reversed;
}

// CLI11 would read "010" as octal.
int parse_whole(const std::string &flag, std::string_view text, int least, int most) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || number < least || number > most) {
    throw CLI::ValidationError(flag, "'" + std::string(text) + "' is not a whole number from " +
                                         std::to_string(least) + " to " + std::to_string(most));
  }
  return number;
}

template <class Target>
void add_whole(CLI::App &app, const std::string &flag, Target &target, int least, int most,
               const char *help) {
  const auto parse = [=, &target](const std::string &text) {
    target = parse_whole(flag, text, least, most);
  };
  app.add_option_function<std::string>(flag, parse, help)->type_name("N");
}

std::array<int, 2> parse_size(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string::npos) {
    throw CLI::ValidationError("--size",
                               "'" + std::string(text) + "' is not a size such as 1920x1080");
  }
  constexpr int most = 32768;
  return {parse_whole("--size", text.substr(0, cross), 1, most),
          parse_whole("--size", text.substr(cross + 1), 1, most)};
}

// Between commas or spaces.
template <class Number, std::size_t Count>
std::array<Number, Count> parse_numbers(const std::string &flag, const std::string &text,
                                        const std::string &form) {
  std::array<Number, Count> numbers{};
  const char *next = text.data();
  const char *end = next + text.size();
  std::errc error{};
  for (std::size_t i = 0; i < Count && error == std::errc(); i++) {
    next = std::find_if(
        next, end, [](char letter) { return letter != ',' && letter != ' ' && letter != '+'; });
    const auto result = std::from_chars(next, end, numbers[i]);
    next = result.ptr;
    error = result.ec;
  }
  if (error != std::errc() || next != end) {
    throw CLI::ValidationError(flag, "'" + text + "' is not " + form);
  }
  return numbers;
}

template <class Number>
void add_number(CLI::App &app, const std::string &flag, std::optional<Number> &target,
                const char *unit, const char *help) {
  const auto parse = [=, &target](const std::string &text) {
    target = parse_numbers<Number, 1>(flag, text, "a number")[0];
  };
  app.add_option_function<std::string>(flag, parse, help)->type_name(unit);
}

void add_point(CLI::App &app, const std::string &flag, std::optional<LoadOptions::Vector> &target,
               const char *help) {
  const auto parse = [=, &target](const std::string &text) {
    target = parse_numbers<float, 3>(flag, text, "a point such as 0,1.5,4");
  };
  app.add_option_function<std::string>(flag, parse, help)->type_name("X,Y,Z");
}

LoadOptions::Vector parse_up(const std::string &text) {
  const std::size_t axis = std::string_view("xyzXYZ").find(text.empty() ? ' ' : text.back());
  if (axis == std::string_view::npos || text.find_first_not_of("+-") != text.size() - 1) {
    return parse_numbers<float, 3>("--up", text,
                                   "x, y, z, -y and so on, or a direction such as 0,1,0");
  }
  LoadOptions::Vector up{};
  up[axis % 3] = text[0] == '-' ? -1 : 1;
  return up;
}

void add_choice_flags(CLI::App &app, LoadOptions &load) {
  app.option_defaults()->group(
      "What to take from the file, by name or number ('tandem info' lists them)");
  app.add_option("--scene", load.scene, "One of a glTF file's scenes")->type_name("NAME");
  app.add_option("--variant", load.variant, "A glTF material variant")->type_name("NAME");
  app.add_option("--animation", load.animation, "Default: all that can play together")
      ->type_name("NAME");
  add_number(app, "--frame", load.frame, "N", "Play to this frame; 0 is the start");
  add_number(app, "--fps", load.frames_per_second, "N", "Frames a second (default: 24)");
}

void add_camera_flags(CLI::App &app, LoadOptions &load) {
  app.option_defaults()->group("Camera, in the file's own axes");
  app.add_option("--camera", load.camera, "One of the file's, or auto to frame everything")
      ->type_name("NAME");
  add_point(app, "--look-from", load.look_from, "Where the camera is");
  add_point(app, "--look-at", load.look_at, "What it looks at (default: the middle)");
  add_number(app, "--fov", load.field_of_view, "DEGREES", "Across the shorter side");
  app.add_option_function<std::string>(
         "--up", [&](const std::string &text) { load.up = parse_up(text); },
         "Which way is up: x, y, z, -y, or X,Y,Z")
      ->type_name("AXIS");
}

void add_light_flags(CLI::App &app, LoadOptions &load) {
  app.option_defaults()->group("Light");
  app.add_option("--env", load.environment, "An equirectangular image, studio, daylight or none")
      ->type_name("FILE");
  add_number(app, "--env-strength", load.environment_strength, "FACTOR", "Default: 1");
  add_number(app, "--env-rotation", load.environment_rotation, "DEGREES",
             "Anticlockwise from above");
  const auto set_sun = [&](const std::string &text) {
    load.sun = true;
    if (!text.empty() && text != usual_sun) {
      load.sun_angles =
          parse_numbers<float, 2>("--sun", text, "an azimuth and elevation such as 45,30");
    }
  };
  app.add_option_function<std::string>("--sun", set_sun,
                                       "Add a sun, at these degrees from the front and upwards")
      ->expected(0, 1)
      ->type_name("[AZ,EL]");
  add_number(app, "--sun-strength", load.sun_strength, "FACTOR", "Default: 1");
  const auto set_units = [&](const std::string &name) {
    if (name != "auto" && name != "physical" && name != "unitless") {
      throw CLI::ValidationError("--lamp-units",
                                 "'" + name + "' is not auto, physical or unitless");
    }
    load.lamp_units = name == "physical"   ? LampUnits::Physical
                      : name == "unitless" ? LampUnits::Unitless
                                           : LampUnits::Automatic;
  };
  app.add_option_function<std::string>("--lamp-units", set_units,
                                       "Of glTF lamps: auto (the default), physical or unitless")
      ->type_name("UNITS");
  app.add_flag("--ground", load.ground, "Add a floor");
  app.add_flag("--transparent", load.transparent, "Leave the background transparent");
}

void add_load_flags(CLI::App &app, LoadOptions &load) {
  add_whole(app, "--samples", load.samples, 1, 1 << 24,
            "Samples for each pixel (default: the scene's, or 128)");
  app.add_option_function<std::string>(
         "--size", [&](const std::string &text) { load.size = parse_size(text); },
         "In pixels (default: the scene's)")
      ->type_name("WxH");
  add_whole(app, "--seed", load.seed, INT32_MIN, INT32_MAX, "Picks another pattern of noise");
  add_whole(app, "--bounces", load.bounces, 0, 1022,
            "The most of any kind; 0 is direct light only");
  app.add_flag("--strict", load.strict, "Fail on any warning about the scene");
  const std::string usual_group = app.option_defaults()->get_group();
  add_choice_flags(app, load);
  add_camera_flags(app, load);
  add_light_flags(app, load);
  app.option_defaults()->group(usual_group);
}

void add_device_timeout(CLI::App &app, DeviceOptions &options) {
  app.add_option("--device-timeout", options.device_timeout_seconds,
                 "Longest wait for any driver call but a build")
      ->type_name("SECONDS")
      ->capture_default_str();
}

void add_device_flags(CLI::App &app, DeviceOptions &options) {
  app.add_option("--device", options.devices,
                 "auto (the default), cpu, opencl, opencl:N, or a list with commas")
      ->type_name("DEVICES");
  const auto set_kernel = [&options](const std::string &name) {
    if (name != "auto" && name != "mega" && name != "split") {
      throw CLI::ValidationError("--kernel", "'" + name + "' is not auto, mega or split");
    }
    options.kernel = name == "mega"    ? Kernel::Mega
                     : name == "split" ? Kernel::Split
                                       : Kernel::Automatic;
  };
  app.add_option_function<std::string>("--kernel", set_kernel,
                                       "The OpenCL kernel: auto (the default), mega or split")
      ->type_name("FORM");
  app.add_flag_callback(
      "--no-fallback", [&options] { options.fallback = false; },
      "Fail rather than step down to another kernel or device");
  app.add_flag_callback(
      "--no-vendor-code", [&options] { options.vendor_code = false; }, "Use plain OpenCL C only");
  app.add_option("--build-timeout", options.build_timeout_seconds,
                 "Longest wait for one OpenCL build")
      ->type_name("SECONDS")
      ->capture_default_str();
  add_device_timeout(app, options);
  app.add_option("--build-memory", options.build_memory_mebibytes,
                 "Most memory for one build (default: half of all)")
      ->type_name("MIB");
}

CLI::App &add_command(CLI::App &parent, const char *name, const char *help, Command command,
                      Arguments &arguments) {
  CLI::App &app = *parent.add_subcommand(name, help);
  app.callback([&arguments, command] { arguments.command = command; });
  app.add_flag_callback(
      "-q,--quiet", [&] { arguments.least_level = LogLevel::Warning; },
      "Print only warnings and errors");
  app.add_flag_callback(
      "-v,--verbose", [&] { arguments.least_level = LogLevel::Debug; },
      "Print each step, and build logs");
  return app;
}

void add_scene(CLI::App &app, Arguments &arguments) {
  const auto keep = [&](const std::string &path) { arguments.scenes = {path}; };
  app.add_option_function<std::string>(
         "input", keep, ".gltf, .glb, .obj, .ply, .stl, .fbx, .dae, .tandem or Cycles .xml")
      ->required()
      ->type_name("FILE");
  add_load_flags(app, arguments.load);
}

void add_render(CLI::App &top, Arguments &arguments) {
  CLI::App &app =
      add_command(top, "render", "Render a scene to an image", Command::Render, arguments);
  add_scene(app, arguments);
  app.add_option("-o,--output", arguments.output, "The image: .exr, .png or .jpg")
      ->required()
      ->type_name("FILE");
  add_whole(app, "--threads", arguments.session.threads, 0, 65536,
            "The most CPU threads (default: 0, for all)");
  add_device_flags(app, arguments.session.device);
  app.add_option("--report", arguments.report, "Write times, devices and fallbacks as JSON")
      ->type_name("FILE");
  app.add_flag("--profile", arguments.session.profile, "Print the time in each OpenCL kernel");
}

void add_convert(CLI::App &top, Arguments &arguments) {
  CLI::App &app =
      add_command(top, "convert", "Write a scene, with all the files it uses, as one .tandem file",
                  Command::Convert, arguments);
  add_scene(app, arguments);
  app.add_option("-o,--output,output", arguments.output, "The .tandem file")
      ->required()
      ->type_name("FILE");
}

void add_cache(CLI::App &top, Arguments &arguments) {
  CLI::App &cache =
      *top.add_subcommand("cache", "Manage the cache of OpenCL programs")->require_subcommand(1);
  add_command(cache, "list", "List programs and remembered failures", Command::CacheList,
              arguments);
  add_command(cache, "clear", "Remove programs and remembered failures", Command::CacheClear,
              arguments);
  CLI::App &warm = add_command(cache, "warm", "Build programs now, so that no render waits",
                               Command::CacheWarm, arguments);
  warm.add_option("scenes", arguments.scenes,
                  "To build for (default: general programs, for any scene)")
      ->type_name("FILE")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  add_device_flags(warm, arguments.session.device);
}

} // namespace

std::variant<Arguments, int> parse_arguments(int count, const char *const *words) {
  Arguments arguments;
  CLI::App top("Tandem, a path tracer for OpenCL devices and CPUs.", "tandem");
  top.set_version_flag("--version", std::string("tandem ") + version());
  top.require_subcommand(0, 1);
  // As is usual, a flag that is given again overrides.
  top.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  add_render(top, arguments);
  add_convert(top, arguments);
  CLI::App &info = add_command(top, "info", "Say what a scene holds, and what in it is ignored",
                               Command::Info, arguments);
  add_scene(info, arguments);
  info.add_flag("--json", arguments.json, "As JSON");
  CLI::App &devices = add_command(top, "devices", "List the devices", Command::Devices, arguments);
  devices.add_flag("--json", arguments.json, "As JSON");
  add_device_timeout(devices, arguments.session.device);
  CLI::App &doctor = add_command(top, "doctor", "Test each OpenCL device, and write a report",
                                 Command::Doctor, arguments);
  doctor.add_option("-o,--output", arguments.output, "The report (default: tandem-doctor.txt)")
      ->type_name("FILE");
  add_device_flags(doctor, arguments.session.device);
  add_cache(top, arguments);

  try {
    top.parse(words_to_parse({words + 1, words + std::max(count, 1)}));
  } catch (const CLI::Success &request) {
    return top.exit(request);
  } catch (const CLI::ParseError &error) {
    const std::vector<CLI::App *> chosen = top.get_subcommands();
    std::cerr << "tandem: error: " << error.what() << "\nRun 'tandem "
              << (chosen.empty() ? "" : chosen[0]->get_name() + " ") << "--help' for the usage.\n";
    return exit_usage;
  }
  if (top.get_subcommands().empty()) {
    std::cerr << top.help();
    return exit_usage;
  }
  return arguments;
}

} // namespace tandem::cli
