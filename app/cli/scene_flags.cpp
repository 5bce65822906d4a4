#include "flags.h"

namespace tandem::cli {
namespace {

std::pair<std::string, Value> parse_edit(const std::string &text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) {
    throw CLI::ValidationError("--set", "'" + text + "' is not a change such as film/exposure=2");
  }
  const std::string value = text.substr(equals + 1);
  const bool is_word = !value.empty() && std::isalpha(static_cast<unsigned char>(value[0])) != 0 &&
                       value != "true" && value != "false";
  try {
    Value parsed = is_word ? Value(value) : Value::from_json(value);
    return {text.substr(0, equals), std::move(parsed)};
  } catch (const UsageError &error) {
    throw CLI::ValidationError("--set", error.what());
  }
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
  add_number(app, "--shutter", load.shutter, "FRAMES", "Blur what moves in this time, such as 0.5");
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
    if (!text.empty() && text != usual_value) {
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
  app.add_flag("--shadow-catcher", load.shadow_catcher, "Add a floor that shows only shadows");
  app.add_flag("--transparent", load.transparent, "Leave the background transparent");
}

} // namespace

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
  const auto add_edits = [&](const std::vector<std::string> &edits) {
    for (const std::string &edit : edits) {
      load.edits.push_back(parse_edit(edit));
    }
  };
  app.add_option_function<std::vector<std::string>>(
         "--set", add_edits, "Change a part, as in materials/Paint/roughness=0.2; may be repeated")
      ->type_name("PATH=JSON")
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  const std::string usual_group = app.option_defaults()->get_group();
  add_choice_flags(app, load);
  add_camera_flags(app, load);
  add_light_flags(app, load);
  app.option_defaults()->group(usual_group);
}

} // namespace tandem::cli
