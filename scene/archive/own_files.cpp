#include "scene/archive/own_files.h"

#include "scene/model/node_files.h"
#include "scene/shader/nodes/lighting/photometry.h"
#include "util/files.h"
#include "util/image/decode.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <functional>

namespace tandem::scene::archive {
namespace {

// Gives each place that names a file the result of `change`.
void change_file_names(Scene &scene,
                       const std::function<std::string(const std::string &)> &change) {
  for (Shader &shader : scene.shaders) {
    for (NodeId id = 0; id < shader.graph.nodes().size(); id++) {
      const Node &node = shader.graph.nodes()[id];
      for (std::size_t i = 0; i < node.values.size(); i++) {
        const Socket &socket = node.type->inputs[i];
        if (socket.type == SocketType::File && !std::get<std::string>(node.values[i]).empty()) {
          shader.graph.set(id, socket.name, change(std::get<std::string>(node.values[i])));
        }
      }
    }
  }
  if (is_environment_file(scene.setup.environment)) {
    scene.setup.environment = change(scene.setup.environment);
  }
}

// Puts a number in place of each folder: "/home/me/maps/oak.png" becomes "0/oak.png".
class FolderNumbers {
public:
  // A token such as <UDIM> stays in the name, even if it is in that of a folder.
  void add(const std::string &name) {
    const std::size_t slash = name.find_last_of(slashes, name.find('<'));
    numbers_.try_emplace(name.substr(0, slash == std::string::npos ? 0 : slash + 1),
                         numbers_.size());
  }

  // The outermost folder counts, so that a pattern and its tiles agree.
  [[nodiscard]] std::optional<std::string> rename(const std::string &name) const {
    const std::size_t slash = name.find_first_of(slashes);
    const bool is_absolute = slash == 0 || (slash == 2 && name[1] == ':');
    for (std::size_t length = is_absolute ? 1 : 0; length <= name.size(); length++) {
      if (length != 0 && slashes.find(name[length - 1]) == std::string_view::npos) {
        continue;
      }
      if (const auto found = numbers_.find(name.substr(0, length)); found != numbers_.end()) {
        return std::to_string(found->second) + "/" + name.substr(length);
      }
    }
    return std::nullopt;
  }

  // What is in none of the folders is not used, and is dropped.
  template <class Value> void rename_keys(std::map<std::string, Value> &entries) const {
    std::map<std::string, Value> renamed;
    for (auto &[name, value] : entries) {
      if (const std::optional<std::string> key = rename(name)) {
        renamed[*key] = std::move(value);
      }
    }
    entries = std::move(renamed);
  }

private:
  static constexpr std::string_view slashes = "/\\";

  std::map<std::string, std::size_t> numbers_;
};

std::set<std::string> needed_files(const Scene &scene) {
  std::set<std::string> names = files_in_use(scene);
  names.insert(scene.setup.environment);
  return names;
}

bool is_photometric(std::string_view bytes) {
  try {
    parse_photometry(bytes);
    return true;
  } catch (const util::Error &) {
    return false;
  }
}

// Reads the file if `bytes` is empty. Throws unless a render could make something of it.
void take_image_or_profile(const std::string &name, std::string &bytes) {
  constexpr std::size_t start_bytes = 16 << 20;
  const bool is_held = !bytes.empty();
  if (!is_photometric(is_held ? std::string_view(bytes).substr(0, start_bytes)
                              : std::string_view(util::read_file(name, start_bytes)))) {
    is_held ? util::decode_image(bytes, name) : util::read_image(name);
  }
  if (!is_held) {
    bytes = util::read_file(name);
  }
}

void take_readable(Scene &scene, const std::vector<std::string> &names, util::Log &log) {
  std::vector<std::string> problems(names.size());
  tbb::parallel_for(std::size_t{0}, names.size(), [&](std::size_t i) {
    std::string &bytes = scene.files.at(names[i]);
    try {
      take_image_or_profile(names[i], bytes);
    } catch (const util::InputError &error) {
      bytes = {};
      problems[i] = error.what();
    }
  });
  for (const std::string &problem : problems) {
    if (!problem.empty()) {
      log.warn(problem + "; the scene is saved without it");
    }
  }
}

} // namespace

std::vector<std::string> outside_files(const Scene &scene) {
  std::vector<std::string> names = files_read_by(scene);
  const std::string &environment = scene.setup.environment;
  if (is_environment_file(environment) && !scene.files.contains(environment) &&
      std::ranges::count(names, environment) == 0) {
    names.push_back(environment);
  }
  return names;
}

void drop_unused_files(Scene &scene) {
  const std::set<std::string> needed = needed_files(scene);
  for (const auto &[name, image] : scene.images) {
    if (!needed.contains(name)) {
      scene.files.try_emplace(name);
    }
  }
  std::erase_if(scene.images, [&](const auto &entry) { return !needed.contains(entry.first); });
  for (auto &[name, bytes] : scene.files) {
    if (!needed.contains(name)) {
      bytes = {};
    }
  }
}

void take_in_files(Scene &scene, util::Log &log) {
  const std::set<std::string> needed = needed_files(scene);
  std::vector<std::string> names;
  // A glTF file can make any bytes of any file its own.
  for (const auto &[name, bytes] : scene.files) {
    if (!bytes.empty()) {
      names.push_back(name);
    }
  }
  for (const std::string &name : outside_files(scene)) {
    scene.files.try_emplace(name);
    if (needed.contains(name)) {
      names.push_back(name);
    } else {
      log.info(name + ": nothing in the picture uses it, so the scene is saved without it");
    }
  }
  take_readable(scene, names, log);
  FolderNumbers folders;
  change_file_names(scene, [&](const std::string &name) {
    folders.add(name);
    return name;
  });
  change_file_names(scene, [&](const std::string &name) { return folders.rename(name).value(); });
  folders.rename_keys(scene.files);
  folders.rename_keys(scene.images);
}

void shut_out_other_files(Scene &scene) {
  for (const std::string &name : outside_files(scene)) {
    scene.files.try_emplace(name);
  }
}

} // namespace tandem::scene::archive
