#include "flags.h"

namespace tandem::cli {
namespace {

constexpr int max_samples = 1 << 24;

std::array<int, 2> parse_sample_range(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos) {
    throw CLI::ValidationError("--sample-range",
                               "'" + std::string(text) + "' is not a range such as 0:64");
  }
  return {parse_whole("--sample-range", text.substr(0, colon), 0, max_samples),
          parse_whole("--sample-range", text.substr(colon + 1), 1, max_samples)};
}

CLI::Option *add_text(CLI::App &app, const char *flag, const char *form, const std::string &help,
                      const std::function<void(const std::string &)> &take) {
  return app.add_option_function<std::string>(flag, take, help)->type_name(form);
}

void add_stopping_flags(CLI::App &app, SessionOptions &session) {
  app.option_defaults()->group("When to stop, if not at --samples");
  add_number(app, "--noise-threshold", session.noise_threshold, "NOISE",
             "A pixel stops at this noise: 0.1 is a draft, 0.01 clean");
  add_whole(app, "--min-samples", session.min_samples, 0, max_samples,
            "Before it may (default: by the threshold)");
  add_number(app, "--time-limit", session.time_limit_seconds, "SECONDS",
             "Of rendering, for each frame");
}

void add_pass_flags(CLI::App &app, SessionOptions &session) {
  app.option_defaults()->group("Passes, in an EXR");
  std::string names = "Any of these, with commas between:";
  std::size_t column = names.size();
  for (const std::string &name : pass_names()) {
    column = column + name.size() > 60 ? 0 : column;
    names += (column == 0 ? "\n" : " ") + name;
    column += name.size() + 1;
  }
  app.add_option("--passes", session.passes, names + " aov:NAME light_group:NAME")
      ->type_name("NAMES")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  add_text(app, "--mist", "START,DEPTH", "Of the mist pass, in metres (default: 5,25)",
           [&](const std::string &text) {
             const auto [start, depth] =
                 parse_numbers<float, 2>("--mist", text, "a start and depth such as 5,25");
             session.mist_start = start;
             session.mist_depth = depth;
           });
  app.add_flag("--denoise-guides", session.denoising_guides, "Keep what 'merge --denoise' needs");
}

void add_sequence_flags(CLI::App &app, Arguments &arguments) {
  app.option_defaults()->group("Sequences: #### in a file's name stands for the frame");
  add_text(app, "--frames", "LIST", "Such as 1-240, 1-240x2 or 1,5,10-12",
           [&](const std::string &text) {
             try {
               arguments.frames = parse_frames(text);
             } catch (const UsageError &error) {
               throw CLI::ValidationError("--frames", error.what());
             }
           })
      ->excludes("--frame");
  add_text(app, "--turntable", "[FRAMES]",
           "Go round once in this many (default: as --frames, or 120)",
           [&](const std::string &text) {
             arguments.turntable = true;
             if (!text.empty() && text != usual_value) {
               arguments.load.turntable_frames = parse_whole("--turntable", text, 1, max_frames);
             }
           })
      ->expected(0, 1);
  app.add_flag("--skip-existing", arguments.skip_existing, "Leave finished images as they are");
  app.add_option("--skip-newer-than", arguments.skip_newer_than,
                 "The same, for those written after this file")
      ->type_name("FILE")
      ->check(CLI::ExistingFile.description(""));
}

void add_part_flags(CLI::App &app, Arguments &arguments) {
  SessionOptions &session = arguments.session;
  app.option_defaults()->group("Parts and checkpoints");
  add_text(app, "--region", "X,Y,W,H", "Only these pixels, from the top left",
           [&](const std::string &text) {
             const auto [x, y, width, height] =
                 parse_numbers<int, 4>("--region", text, "a region such as 0,0,640,360");
             session.region = {x, y, width, height};
           });
  add_text(app, "--sample-range", "FIRST:END", "Only these samples, without END, for 'merge'",
           [&](const std::string &text) { session.sample_range = parse_sample_range(text); });
  CLI::Option *checkpoint = app.add_option("--checkpoint", arguments.checkpoint,
                                           "Save the render here, and go on from here")
                                ->type_name("FILE");
  add_number(app, "--checkpoint-every", session.checkpoint_seconds, "SECONDS", "Default: 60");
  app.add_flag("--discard-checkpoint", arguments.discard_checkpoint,
               "Remove it once the image is finished")
      ->needs(checkpoint);
}

} // namespace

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
  app.add_option("--texture-memory", options.texture_memory_mebibytes,
                 "Most memory for textures (default: half of all)")
      ->type_name("MIB");
}

void add_threads_flag(CLI::App &app, SessionOptions &session) {
  add_whole(app, "--threads", session.threads, 0, 65536,
            "The most CPU threads (default: 0, for all)");
}

void add_colour_flags(CLI::App &app, OutputOptions &image) {
  const std::string usual_group = app.option_defaults()->get_group();
  app.option_defaults()->group("Colour, from $OCIO if that is set");
  app.add_option("--view", image.view, "Built in: Standard (plain sRGB), Filmic and Raw")
      ->type_name("NAME");
  app.add_option("--look", image.look, "Built in: 'Low Contrast' and 'High Contrast'")
      ->type_name("NAME");
  app.add_option("--display", image.display, "Built in: sRGB")->type_name("NAME");
  add_number(app, "--exposure", image.exposure, "STOPS", "Each one doubles the light");
  add_whole(app, "--depth", image.depth, 8, 32,
            "Bits a channel: 8 or 16 for PNG, 32 or 16 for EXR");
  app.option_defaults()->group(usual_group);
}

void add_output_flags(CLI::App &app, Arguments &arguments) {
  app.add_option("-o,--output", arguments.output, "The image: .exr, .png or .jpg")
      ->required()
      ->type_name("FILE");
  add_threads_flag(app, arguments.session);
  app.add_flag("--denoise", arguments.denoise,
               "With Open Image Denoise; the default for a still in PNG or JPEG");
  app.add_flag("--no-denoise", arguments.no_denoise,
               "Even for such a still, or if an export from Blender asks for it")
      ->excludes("--denoise");
  add_colour_flags(app, arguments.image);
}

void add_render_flags(CLI::App &app, Arguments &arguments) {
  add_output_flags(app, arguments);
  add_device_flags(app, arguments.session.device);
  app.add_option("--report", arguments.report, "Write times, devices and fallbacks as JSON")
      ->type_name("FILE");
  app.add_flag("--profile", arguments.session.profile, "Print the time in each OpenCL kernel");
  add_text(app, "--progress", "FORM", "text (the default), or json for lines on standard output",
           [&](const std::string &form) {
             if (form != "text" && form != "json") {
               throw CLI::ValidationError("--progress", "'" + form + "' is not text or json");
             }
             arguments.json_progress = form == "json";
           });
  const std::string usual_group = app.option_defaults()->get_group();
  add_stopping_flags(app, arguments.session);
  add_pass_flags(app, arguments.session);
  add_sequence_flags(app, arguments);
  add_part_flags(app, arguments);
  app.option_defaults()->group(usual_group);
}

} // namespace tandem::cli
