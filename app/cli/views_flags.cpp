#include "flags.h"

namespace tandem::cli {
namespace {

std::vector<std::string> parse_labels(const std::string &text) {
  const std::vector<std::string> known = label_names();
  if (text == "all" || text == "none") {
    return text == "all" ? known : std::vector<std::string>();
  }
  const std::vector<std::string> given = CLI::detail::split(text, ',');
  for (const std::string &name : given) {
    if (std::ranges::count(known, name) == 0) {
      throw CLI::ValidationError("--labels", "there is no label '" + name +
                                                 "'; there are: all, none, " +
                                                 CLI::detail::join(known, ", "));
    }
  }
  std::vector<std::string> labels;
  std::ranges::copy_if(known, std::back_inserter(labels), [&](const std::string &name) {
    return std::ranges::count(given, name) > 0;
  });
  return labels;
}

std::array<int, 2> parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) {
    throw CLI::ValidationError("--shard", "'" + std::string(text) + "' is not a share such as 0/8");
  }
  const int count = parse_whole("--shard", text.substr(slash + 1), 1, 1 << 24);
  return {parse_whole("--shard", text.substr(0, slash), 0, count - 1), count};
}

std::array<double, 2> parse_elevations(const std::string &text) {
  const std::array range = parse_numbers<double, 2>("--elevation", text, "a range such as -10,60");
  if (!(-90 <= range[0] && range[0] <= range[1] && range[1] <= 90)) {
    throw CLI::ValidationError("--elevation", "the range must rise, within -90 to 90");
  }
  return range;
}

template <class Target, class Parse>
void add_parsed(CLI::App &app, const char *flag, Target &target, Parse parse, const char *form,
                const char *help) {
  app.add_option_function<std::string>(
         flag, [&target, parse](const std::string &text) { target = parse(text); }, help)
      ->type_name(form);
}

} // namespace

void add_views_flags(CLI::App &app, Arguments &arguments) {
  ViewsArguments &views = arguments.views;
  LoadOptions &load = arguments.load;
  app.add_option("models", arguments.scenes, "Models, folders of them, or .txt lists of either")
      ->required()
      ->type_name("FILE")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  app.add_option("-o,--output", arguments.output, "Gets a folder for each model (default: views)")
      ->type_name("FOLDER");
  add_whole(app, "--count", views.count, 1, 100000, "Views of each model (default: 12)");
  add_parsed(app, "--size", load.size, parse_size, "WxH", "In pixels (default: 512x512)");
  add_whole(app, "--samples", load.samples, 1, 1 << 24, "For each pixel (default: 64)");
  add_whole(app, "--bounces", load.bounces, 0, 1022, "The most of any kind");
  add_parsed(app, "--labels", views.labels, parse_labels, "LIST",
             "With commas, or all, or none (default: depth,normal,instance_id)");
  app.add_flag("--coco", views.coco, "Also write masks and boxes as coco.json");
  app.add_flag("--denoise", arguments.denoise, "With Open Image Denoise");
  app.add_flag("--strict", load.strict, "Count a model that gives any warning as bad");

  add_parsed(app, "--elevation", views.elevations, parse_elevations, "LOW,HIGH",
             "Of the cameras, in degrees (default: -10,60)");
  add_number(app, "--distance", views.distance, "N",
             "From the middle of the model, whose longest side is 1 (default: so that it fits)");
  add_number(app, "--fov", load.field_of_view, "DEGREES", "Across the shorter side (default: 40)");
  add_whole(app, "--seed", load.seed, INT32_MIN, INT32_MAX,
            "Turns each model's cameras by another angle (default: the first is in front)");
  add_number(app, "--time", views.time, "SECONDS", "Pose animated models (default: at rest)");
  app.add_option("--env", load.environment,
                 "An equirectangular image, studio (the default) or none")
      ->type_name("FILE");
  add_number(app, "--env-strength", load.environment_strength, "FACTOR", "Default: 1");
  add_number(app, "--env-rotation", load.environment_rotation, "DEGREES",
             "Anticlockwise from above");
  app.add_flag("--background", views.background, "Show the environment, not transparency");
  app.add_flag("--lamps", views.lamps, "Keep the models' own lamps");

  add_parsed(
      app, "--shard", views.shard, parse_shard, "I/N",
      "Every Nth model, from the Ith on (default: all, or this task's share of a Slurm array)");
  add_whole(app, "--jobs", views.jobs, 1, 64,
            "Models at a time on each device (default: by the cores)");
  add_threads_flag(app, arguments.session);
  add_device_flags(app, arguments.session.device);
  add_colour_flags(app, arguments.image);
}

} // namespace tandem::cli
