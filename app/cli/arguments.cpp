#include "arguments.h"

#include "flags.h"
#include "model_files.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <iostream>
#include <span>

namespace tandem::cli {
namespace {

// In reverse, as CLI11 takes them. It would take a file's name after one of these for the flag's
// value.
std::vector<std::string> words_to_parse(std::span<const char *const> words) {
  std::vector<std::string> reversed(words.rbegin(), words.rend());
  for (std::size_t i = 0; i < reversed.size(); i++) {
    if ((reversed[i] == "--sun" || reversed[i] == "--turntable") &&
        (i == 0 || (reversed[i - 1] != usual_value &&
                    reversed[i - 1].find_first_not_of("0123456789+-., e") != std::string::npos))) {
      reversed[i] += "=" + std::string(usual_value);
    }
  }
  return reversed;
}

CLI::App &add_command(CLI::App &parent, const char *name, const char *help, Command command,
                      Arguments &arguments) {
  CLI::App &app = *parent.add_subcommand(name, help);
  app.callback([&arguments, command] { arguments.command = command; });
  app.add_flag_callback(
      "-q,--quiet", [&] { arguments.min_level = LogLevel::Warning; },
      "Print only warnings and errors");
  app.add_flag_callback(
      "-v,--verbose", [&] { arguments.min_level = LogLevel::Debug; },
      "Print each step, and build logs");
  return app;
}

void add_scene(CLI::App &app, Arguments &arguments) {
  const auto keep = [&](const std::string &path) { arguments.scenes = {path}; };
  app.add_option_function<std::string>(
         "input", keep, ".gltf, .glb, .obj, .ply, .stl, .fbx, .dae, .vdb, .tandem or Cycles .xml")
      ->required()
      ->type_name("FILE");
  add_load_flags(app, arguments.load);
}

// Each flag as "--name=value", in which a value cannot be taken for a flag.
GivenFlags flags_given_to(const CLI::App &app) {
  GivenFlags flags;
  for (const CLI::Option *option : app.get_options()) {
    for (const std::string &value :
         option->get_positional() ? CLI::results_t() : option->results()) {
      const std::string name = "--" + option->get_lnames().at(0);
      const bool is_switch = option->get_expected_max() == 0 && value == "true";
      flags.emplace_back(name, is_switch ? name : name + "=" + value);
    }
  }
  return flags;
}

void add_render(CLI::App &top, Arguments &arguments) {
  CLI::App &app =
      add_command(top, "render", "Render a scene to an image", Command::Render, arguments);
  add_scene(app, arguments);
  add_render_flags(app, arguments);
  app.callback([&] {
    arguments.command = Command::Render;
    arguments.given = flags_given_to(app);
  });
}

void add_merge(CLI::App &top, Arguments &arguments) {
  CLI::App &app =
      add_command(top, "merge", "Add up renders of different samples", Command::Merge, arguments);
  app.add_option("parts", arguments.scenes, "EXR files made with --sample-range, or checkpoints")
      ->required()
      ->type_name("FILE")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  app.add_flag("--allow-missing", arguments.allow_missing, "Merge what there is, with a warning");
  add_output_flags(app, arguments);
}

void add_submit(CLI::App &top, Arguments &arguments) {
  CLI::App &app = add_command(top, "submit", "Render on Slurm, split by frames or by samples",
                              Command::Submit, arguments);
  add_whole(app, "--tasks", arguments.tasks, 1, 100000, "In the job array (default: 8)");
  app.add_option("--sbatch", arguments.sbatch,
                 "Such as --sbatch=--time=4:00:00; may be repeated. For both jobs, but cores and "
                 "GPUs only for the tasks")
      ->type_name("OPTION")
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  app.add_option("--sbatch-finish", arguments.sbatch_finish,
                 "The same, only for the job that follows the tasks")
      ->type_name("OPTION")
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  app.add_option("--work-dir", arguments.work_folder,
                 "For parts, checkpoints and logs (default: IMAGE.job)")
      ->type_name("FOLDER");
  app.add_flag("--dry-run", arguments.dry_run, "Print the script, and submit nothing");
  add_scene(app, arguments);
  add_render_flags(app, arguments);
  app.callback([&] {
    arguments.command = Command::Submit;
    arguments.given = flags_given_to(app);
  });
}

void add_view(CLI::App &top, Arguments &arguments) {
  CLI::App &app = add_command(top, "view", "Look at a scene, and change it, in a window",
                              Command::View, arguments);
  add_scene(app, arguments);
  app.get_option("input")->required(false);
  add_threads_flag(app, arguments.session);
  add_device_flags(app, arguments.session.device);
  app.add_flag("--denoise", arguments.denoise, "Start with denoising on");
  add_colour_flags(app, arguments.image);
  app.callback([&] {
    arguments.command = Command::View;
    arguments.given = flags_given_to(app);
  });
}

void add_serve(CLI::App &top, Arguments &arguments) {
  CLI::App &app =
      add_command(top, "serve", "Take requests from another program, on standard input and output",
                  Command::Serve, arguments);
  app.add_option("--socket", arguments.socket, "Listen on this Unix socket, or named pipe, instead")
      ->type_name("FILE");
  add_threads_flag(app, arguments.session);
  add_device_flags(app, arguments.session.device);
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
  arguments.words.assign(words, words + count);
  CLI::App top("Tandem, a path tracer for OpenCL devices and CPUs.", "tandem");
  // Otherwise a path that begins with a slash would be a flag there.
  top.allow_windows_style_options(false);
  top.set_version_flag("--version", std::string("tandem ") + version());
  top.require_subcommand(0, 1);
  // As is usual, a flag that is given again overrides.
  top.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  add_render(top, arguments);
  add_view(top, arguments);
  add_views_flags(add_command(top, "views", "Render many models from many sides, with labels",
                              Command::Views, arguments),
                  arguments);
  add_merge(top, arguments);
  add_submit(top, arguments);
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
  add_serve(top, arguments);

  try {
    top.parse(words_to_parse({words + 1, words + std::max(count, 1)}));
  } catch (const CLI::Success &request) {
    return top.exit(request);
  } catch (const CLI::ParseError &error) {
    const std::vector<CLI::App *> chosen = top.get_subcommands();
    std::cerr << "tandem: error: " << escape_controls(error.what()) << "\nRun 'tandem "
              << (chosen.empty() ? "" : chosen[0]->get_name() + " ") << "--help' for the usage.\n";
    return exit_usage;
  }
  if (top.get_subcommands().empty()) {
    std::cerr << top.help();
    return exit_usage;
  }
  return arguments;
}

bool is_exr(const std::string &path) {
  return extension_of(path) == ".exr";
}

} // namespace tandem::cli
