#include "arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <charconv>
#include <iostream>

namespace tandem::cli {
namespace {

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

std::pair<int, int> parse_size(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string::npos) {
    throw CLI::ValidationError("--size",
                               "'" + std::string(text) + "' is not a size such as 1920x1080");
  }
  constexpr int most = 32768;
  return {parse_whole("--size", text.substr(0, cross), 1, most),
          parse_whole("--size", text.substr(cross + 1), 1, most)};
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
  app.add_option_function<std::string>("scene", keep, "A Cycles XML file")
      ->required()
      ->type_name("FILE");
}

void add_render(CLI::App &top, Arguments &arguments) {
  CLI::App &app =
      add_command(top, "render", "Render a scene to an image", Command::Render, arguments);
  add_scene(app, arguments);
  app.add_option("-o,--output", arguments.output, "The image: .exr, .png or .jpg")
      ->required()
      ->type_name("FILE");
  add_whole(app, "--samples", arguments.samples, 1, 1 << 24,
            "Samples for each pixel (default: the scene's, or 128)");
  app.add_option_function<std::string>(
         "--size", [&](const std::string &text) { arguments.size = parse_size(text); },
         "In pixels (default: the scene's)")
      ->type_name("WxH");
  add_whole(app, "--seed", arguments.seed, INT32_MIN, INT32_MAX, "Picks another pattern of noise");
  add_whole(app, "--threads", arguments.session.threads, 0, 65536,
            "The most CPU threads (default: 0, for all)");
  add_device_flags(app, arguments.session.device);
  app.add_option("--report", arguments.report, "Write times, devices and fallbacks as JSON")
      ->type_name("FILE");
  app.add_flag("--profile", arguments.session.profile, "Print the time in each OpenCL kernel");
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
  add_scene(add_command(top, "info", "Say what a scene holds, and what in it is ignored",
                        Command::Info, arguments),
            arguments);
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
    top.parse(count, words);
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
