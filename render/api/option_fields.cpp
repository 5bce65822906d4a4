// Options by name, for hosts that have no C++ structs.
#include "util/text.h"

#include <fmt/format.h>
#include <tandem/error.h>
#include <tandem/session.h>

namespace tandem {
namespace {

template <class Enum> Enum choice_of(const Value &value, const std::vector<std::string> &names) {
  const auto found = std::ranges::find(names, value.text());
  if (found == names.end()) {
    throw UsageError(fmt::format("'{}' is not one of: {}", value.text(), util::join(names, ", ")));
  }
  return static_cast<Enum>(found - names.begin());
}

class OptionReader {
public:
  explicit OptionReader(const Value &fields) : fields_(fields.record()) {}

  template <class Target> void operator()(const char *name, Target &target) {
    names_.emplace_back(name);
    try {
      if (const auto found = fields_.find(name); found != fields_.end()) {
        take(found->second, target);
      }
    } catch (const UsageError &error) {
      throw UsageError(fmt::format("the option '{}': {}", name, error.what()));
    }
  }

  void refuse_others() const {
    for (const auto &[name, value] : fields_) {
      if (std::ranges::count(names_, name) == 0) {
        throw UsageError(
            fmt::format("there is no option '{}'; there are: {}", name, util::join(names_, ", ")));
      }
    }
  }

private:
  static void take(const Value &value, bool &flag) { flag = value.flag(); }
  static void take(const Value &value, int &number) { number = value.integer(); }
  static void take(const Value &value, double &number) { number = value.number(); }
  static void take(const Value &value, float &number) {
    number = static_cast<float>(std::clamp(value.number(), -1e38, 1e38));
  }
  // Cameras and the like go by name or by number.
  static void take(const Value &value, std::string &text) {
    text = std::holds_alternative<double>(value.data()) ? value.to_json() : value.text();
  }
  static void take(const Value &value, std::filesystem::path &path) { path = value.text(); }
  static void take(const Value &value, Kernel &kernel) {
    kernel = choice_of<Kernel>(value, {"auto", "mega", "split"});
  }
  static void take(const Value &value, LampUnits &units) {
    units = choice_of<LampUnits>(value, {"physical", "unitless", "auto"});
  }

  static void take(const Value &value, Region &region) {
    std::array<int, 4> numbers{};
    take(value, numbers);
    region = {numbers[0], numbers[1], numbers[2], numbers[3]};
  }

  static void take(const Value &value, std::pair<std::string, Value> &edit) {
    edit = {value["path"].text(), value["value"]};
  }

  template <class Item> static void take(const Value &value, std::vector<Item> &items) {
    items.clear();
    for (const Value &item : value.list()) {
      take(item, items.emplace_back());
    }
  }

  template <class Number, std::size_t Count>
  static void take(const Value &value, std::array<Number, Count> &numbers) {
    const std::vector<double> given = value.numbers();
    if (given.size() != Count) {
      throw UsageError(fmt::format("it needs {} numbers", Count));
    }
    for (std::size_t i = 0; i < Count; i++) {
      take(given[i], numbers[i]);
    }
  }

  template <class Held> static void take(const Value &value, std::optional<Held> &target) {
    target.reset();
    if (!value.is_null()) {
      take(value, target.emplace());
    }
  }

  const Record &fields_;
  std::vector<std::string> names_;
};

} // namespace

void LoadOptions::update(const Value &fields) {
  OptionReader read(fields);
  read("scene", scene);
  read("variant", variant);
  read("animation", animation);
  read("camera", camera);
  read("frame", frame);
  read("frames_per_second", frames_per_second);
  read("look_from", look_from);
  read("look_at", look_at);
  read("up", up);
  read("field_of_view", field_of_view);
  read("environment", environment);
  read("environment_strength", environment_strength);
  read("environment_rotation", environment_rotation);
  read("sun", sun);
  read("sun_angles", sun_angles);
  read("sun_strength", sun_strength);
  read("lamp_units", lamp_units);
  read("ground", ground);
  read("transparent", transparent);
  read("size", size);
  read("samples", samples);
  read("seed", seed);
  read("bounces", bounces);
  read("strict", strict);
  read("shadow_catcher", shadow_catcher);
  read("shutter", shutter);
  read("turntable_frames", turntable_frames);
  read("edits", edits);
  read.refuse_others();
}

void ModelOptions::update(const Value &fields) {
  OptionReader read(fields);
  read("name", name);
  read("class_id", class_id);
  read("class_name", class_name);
  read("scene", scene);
  read("variant", variant);
  read("animation", animation);
  read("strict", strict);
  read("time", time);
  read("lights", lights);
  read.refuse_others();
}

void SessionOptions::update(const Value &fields) {
  OptionReader read(fields);
  read("devices", device.devices);
  read("kernel", device.kernel);
  read("fallback", device.fallback);
  read("vendor_code", device.vendor_code);
  read("own_programs", device.own_programs);
  read("build_timeout_seconds", device.build_timeout_seconds);
  read("device_timeout_seconds", device.device_timeout_seconds);
  read("build_memory_mebibytes", device.build_memory_mebibytes);
  read("texture_memory_mebibytes", device.texture_memory_mebibytes);
  read("cache_folder", device.cache_folder);
  read("threads", threads);
  read("profile", profile);
  read("passes", passes);
  read("mist_start", mist_start);
  read("mist_depth", mist_depth);
  read("denoising_guides", denoising_guides);
  read("region", region);
  read("sample_range", sample_range);
  read("noise_threshold", noise_threshold);
  read("min_samples", min_samples);
  read("time_limit_seconds", time_limit_seconds);
  read("checkpoint", checkpoint);
  read("checkpoint_seconds", checkpoint_seconds);
  read("reusable", reusable);
  read("interactive", interactive);
  read.refuse_others();
}

void OutputOptions::update(const Value &fields) {
  OptionReader read(fields);
  read("display", display);
  read("view", view);
  read("look", look);
  read("exposure", exposure);
  read("depth", depth);
  read.refuse_others();
}

} // namespace tandem
