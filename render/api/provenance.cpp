#include "render/api/provenance.h"

#include "render/api/value_stream.h"
#include "scene/archive/own_files.h"
#include "scene/shader/nodes/image/color_space.h"
#include "util/checksum.h"
#include "util/color_config.h"
#include "util/files.h"
#include "util/os/paths.h"

#include <fmt/ranges.h>
#include <tandem/error.h>

#include <utility>

namespace tandem {
namespace {

constexpr std::uint32_t of_environment = 0; // No group has this id.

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

std::string checksum_or_none(const std::filesystem::path &file) {
  try {
    return util::Checksum().add_file(file).text();
  } catch (const util::InputError &) {
    return "";
  }
}

// The configuration counts only where it converts a texture, since a farm's machines may differ in
// whether they have one.
std::string describe_conversions(const scene::Scene &scene) {
  std::set<std::string> spaces;
  for (const scene::Shader &shader : scene.shaders) {
    for (const scene::Node &node : shader.graph.nodes()) {
      if (const std::optional<std::size_t> input = find_socket(node.type->inputs, "colorspace")) {
        spaces.insert(std::get<std::string>(node.values[*input]));
      }
    }
  }
  std::erase_if(spaces, [](const std::string &name) {
    return scene::built_in_color_space(name).has_value();
  });
  const auto config = spaces.empty() ? std::nullopt : util::ColorConfig::from_environment();
  std::string text;
  for (const std::string &space : spaces) {
    if (config && config->has_space(space)) {
      // What it does to a few colours, since its tables are files of their own.
      std::array probes = {0.02f, 0.5f, 0.9f, 1.0f, 0.8f,  0.1f,
                           0.3f,  1.0f, 0.2f, 0.7f, 0.05f, 1.0f};
      config->to_linear(space)(probes);
      text += fmt::format("{}={:.2f}\n", space, fmt::join(probes, ","));
    }
  }
  return text;
}

} // namespace

void Provenance::Source::hash() {
  if (!checksum) {
    checksum = checksum_or_none(place);
    has_changed = has_changed || util::FileStamp::of(place) != stamp;
  }
}

void Provenance::Source::check() {
  const util::FileStamp now = util::FileStamp::of(place);
  if (!has_changed && std::exchange(stamp, now) != now) {
    has_changed = checksum != checksum_or_none(place);
  }
}

Provenance::Provenance(const std::filesystem::path &file, const scene::Imported &imported,
                       const util::ReadLog &reading, const LoadOptions &options)
    : settings_(describe_options(options)) {
  add(file, Role::Main, reading.stamp_of(file));
  for (const std::filesystem::path &source : imported.sources) {
    add(source, Role::Named, reading.stamp_of(source));
  }
  // A small file may be written again within one tick of its stamp's clock.
  constexpr std::uint64_t small_bytes = 1 << 20;
  for (Source &source : sources_) {
    if (source.stamp.size <= small_bytes) {
      source.hash();
    }
  }
  if (const std::string &sky = imported.scene.setup.environment;
      scene::is_environment_file(sky) && !imported.scene.files.contains(sky)) {
    add(sky, Role::Named, reading.stamp_of(sky));
  }
  // Stored films of these formats have a digest without the textures.
  const bool are_unnamed = imported.format == "FBX" || imported.format == "Collada";
  add_textures(imported.scene, are_unnamed ? Role::Unnamed : Role::Named, &reading);
  auto all = std::make_shared<util::FileSet>();
  if (const std::string config = util::environment_variable("OCIO"); !config.empty()) {
    all->insert(config);
  }
  for (const std::filesystem::path &image : imported.named_images) {
    all->insert(image);
  }
  for (const Source &source : sources_) {
    all->insert(source.place);
  }
  first_file_set_ = file_set_ = std::move(all);
}

void Provenance::add(const std::filesystem::path &name, Role role, const util::FileStamp &stamp) {
  if (numbers_.try_emplace(name, sources_.size()).second) {
    sources_.push_back({name, util::absolute_path(name), role, stamp});
  }
}

void Provenance::add_textures(const scene::Scene &scene, Role role, const util::ReadLog *reading) {
  for (const std::string &name : scene::archive::outside_files(scene)) {
    if (!numbers_.contains(name)) {
      add(name, role, reading != nullptr ? reading->stamp_of(name) : util::FileStamp::of(name));
    }
  }
}

void Provenance::note_edit(std::string_view path, const Value &value) {
  util::Checksum checksum;
  add_to_checksum(value, checksum.add(edits_).add(path));
  edits_ = checksum.text();
}

void Provenance::add_for(std::uint32_t group, Source source) {
  const auto [entry, is_new] = numbers_.try_emplace(source.name, sources_.size());
  if (is_new) {
    source.groups = {group};
    sources_.push_back(std::move(source));
  } else if (Source &known = sources_[entry->second]; !known.groups.empty()) {
    known.groups.insert(group);
  }
}

void Provenance::note_model(std::uint32_t group, const Provenance &model) {
  auto all = std::make_shared<util::FileSet>(*file_set_);
  for (const Source &source : model.sources_) {
    add_for(group, source);
    all->insert(source.place);
    // Tells a file that is loaded again from another.
    edits_ += fmt::format(" {}", numbers_.at(source.name));
  }
  file_set_ = std::move(all);
}

void Provenance::note_instance(std::uint32_t original, std::uint32_t instance) {
  for (Source &source : sources_) {
    if (source.groups.contains(original)) {
      source.groups.insert(instance);
    }
  }
}

void Provenance::release(const std::function<bool(std::uint32_t)> &is_gone,
                         const std::vector<std::string> &needed) {
  const std::set<std::filesystem::path> names(needed.begin(), needed.end());
  auto all = std::make_shared<util::FileSet>(*first_file_set_);
  numbers_.clear();
  for (Source &source : std::exchange(sources_, {})) {
    if (std::erase_if(source.groups, is_gone) == 0 || !source.groups.empty() ||
        names.contains(source.name)) {
      all->insert(source.place);
      numbers_[source.name] = sources_.size();
      sources_.push_back(std::move(source));
    }
  }
  file_set_ = std::move(all);
}

void Provenance::forget_removed(const scene::Scene &scene) {
  release(
      [&](std::uint32_t id) {
        return id != of_environment && find_group(scene.groups, id) == nullptr;
      },
      scene::archive::outside_files(scene));
}

void Provenance::note_environment(const std::filesystem::path &name, const util::FileStamp &stamp) {
  release([](std::uint32_t id) { return id == of_environment; }, {});
  if (!name.empty()) {
    Provenance of_file;
    of_file.add(name, Role::Named, stamp);
    note_model(of_environment, of_file);
  }
}

void Provenance::note_options(const LoadOptions &options) {
  settings_ += describe_options(options);
}

void Provenance::note_textures(const scene::AuthoredScene &authored) {
  const scene::SceneStamps &stamps = authored.stamps();
  const std::size_t known = sources_.size();
  noting_textures_.update({stamps.shaders.revision, stamps.images.revision, stamps.files.revision},
                          [&] { add_textures(authored.scene(), Role::Named, nullptr); });
  if (sources_.size() > known) {
    auto all = std::make_shared<util::FileSet>(*file_set_);
    for (const Source &source : std::span(sources_).subspan(known)) {
      all->insert(source.place);
    }
    file_set_ = std::move(all);
  }
}

void Provenance::check_textures(const scene::Scene &scene, scene::Revision compiled_shaders) {
  checking_textures_.update({compiled_shaders}, [&] {
    for (const std::string &name : scene::archive::outside_files(scene)) {
      // A tile that has only now appeared has no stamp.
      add(name, Role::Named, {});
      sources_[numbers_.at(name)].check();
    }
  });
}

std::vector<std::filesystem::path> Provenance::files() const {
  std::vector<std::filesystem::path> names(sources_.size());
  std::ranges::transform(sources_, names.begin(), &Source::name);
  return names;
}

void Provenance::require_unchanged() const {
  if (const auto changed = std::ranges::find_if(sources_, &Source::has_changed);
      changed != sources_.end()) {
    throw util::InputError({changed->name.string()},
                           "it has changed since the scene was read, so a checkpoint or a part "
                           "could not say what it is of; load the scene again");
  }
}

render::SceneDigest Provenance::digest(const scene::Scene &scene) {
  std::set<std::string> contents;
  util::Checksum arrangement;
  for (Source &source : sources_) {
    source.hash();
    const std::string checksum = source.checksum.value_or("");
    arrangement.add(checksum).add("\n");
    if (source.role == Role::Main) {
      contents.insert(checksum);
    } else if (source.role == Role::Named) {
      contents.insert(checksum.empty() ? "missing" : source.name.filename().string() + checksum);
    }
  }
  require_unchanged();
  return {util::Checksum()
              .add(fmt::format("{}\n{}", fmt::join(contents, "\n"), settings_))
              .add(edits_)
              .text(),
          arrangement.add(describe_conversions(scene)).text()};
}

void refuse_input(const util::FileSet &inputs, const std::filesystem::path &output) {
  if (inputs.contains(output)) {
    throw UsageError(output.string() +
                     " cannot be both an output and a file that the scene reads; name another");
  }
}

} // namespace tandem
