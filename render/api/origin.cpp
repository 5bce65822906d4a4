#include "render/api/origin.h"

#include "scene/archive/own_files.h"
#include "util/checksum.h"

#include <fmt/ranges.h>

#include <utility>

namespace tandem {
namespace {

// Stored films hold the digest, so an option that is not set must add nothing, and these names
// stay.
std::string describe_options(const LoadOptions &options) {
  std::string text;
  const auto add = [&]<class Value>(const char *name, const Value &value) {
    if constexpr (requires { value->begin(); }) {
      text += value ? fmt::format("{}={}\n", name, fmt::join(*value, ",")) : "";
    } else if constexpr (requires { *value; }) {
      text += value ? fmt::format("{}={}\n", name, *value) : "";
    } else {
      text += value != Value() ? fmt::format("{}={}\n", name, value) : "";
    }
  };
  const bool is_file = scene::is_environment_file(options.environment);
  add("scene", options.scene);
  add("variant", options.variant);
  add("animation", options.animation);
  add("camera", options.camera);
  add("fps", options.frames_per_second);
  add("look-from", options.look_from);
  add("look-at", options.look_at);
  add("up", options.up);
  add("fov", options.field_of_view);
  add("env", is_file ? std::string("file") : options.environment);
  add("env-strength", options.environment_strength);
  add("env-rotation", options.environment_rotation);
  add("sun", options.sun);
  add("sun-angles", options.sun_angles);
  add("sun-strength", options.sun_strength);
  add("lamp-units", options.lamp_units ? static_cast<int>(*options.lamp_units) + 1 : 0);
  add("ground", options.ground);
  add("transparent", options.transparent);
  add("bounces", options.bounces);
  add("shadow-catcher", options.shadow_catcher);
  add("shutter", options.shutter);
  add("turntable", options.turntable_frames);
  return text;
}

} // namespace

Origin::Origin(const std::filesystem::path &file, std::vector<std::filesystem::path> sources,
               const scene::Scene &scene, const LoadOptions &options)
    : files_(std::move(sources)), settings_(describe_options(options)) {
  files_.insert(files_.begin(), file);
  has_main_file_ = true;
  for (const std::string &name : scene::archive::outside_files(scene)) {
    files_.emplace_back(name);
  }
}

void Origin::note_edit(std::string_view path, std::string_view value) {
  edits_ = util::Checksum().add(edits_).add(path).add(value).text();
}

void Origin::note_options(const LoadOptions &options) {
  settings_ += describe_options(options);
}

std::string Origin::digest(const scene::Scene &scene) {
  // An edit may have named others.
  for (const std::string &name :
       edits_.empty() ? std::set<std::string>() : scene::archive::outside_files(scene)) {
    if (std::ranges::count(files_, std::filesystem::path(name)) == 0) {
      files_.emplace_back(name);
    }
  }
  if (files_read_ == 0 && has_main_file_) {
    contents_.insert(util::Checksum().add_file(files_[0]).text());
    files_read_++;
  }
  for (const std::filesystem::path &file :
       std::span(files_).subspan(std::exchange(files_read_, files_.size()))) {
    try {
      // Two textures that swap names make another picture.
      contents_.insert(file.filename().string() + util::Checksum().add_file(file).text());
    } catch (const util::InputError &) {
      contents_.insert("missing");
    }
  }
  return util::Checksum()
      .add(fmt::format("{}\n{}", fmt::join(contents_, "\n"), settings_))
      .add(edits_)
      .text();
}

} // namespace tandem
