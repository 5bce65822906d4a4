#include "scene/archive/own_files.h"

#include "scene/model/node_files.h"
#include "util/files.h"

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
    const std::size_t slash = name.rfind('/', name.find('<'));
    numbers_.try_emplace(name.substr(0, slash == std::string::npos ? 0 : slash + 1),
                         numbers_.size());
  }

  // The outermost folder counts, so that a pattern and its tiles agree.
  [[nodiscard]] std::optional<std::string> rename(const std::string &name) const {
    for (std::size_t length = name.starts_with('/') ? 1 : 0; length <= name.size(); length++) {
      if (length != 0 && name[length - 1] != '/') {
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
  std::map<std::string, std::size_t> numbers_;
};

} // namespace

std::set<std::string> outside_files(const Scene &scene) {
  std::set<std::string> names = files_read_by(scene);
  if (is_environment_file(scene.setup.environment) &&
      !scene.files.contains(scene.setup.environment)) {
    names.insert(scene.setup.environment);
  }
  return names;
}

void take_in_files(Scene &scene, util::Log &log) {
  for (const std::string &name : outside_files(scene)) {
    std::string &bytes = scene.files[name];
    try {
      bytes = util::read_file(name);
    } catch (const util::InputError &error) {
      log.warn(std::string(error.what()) + "; the scene is saved without it");
    }
  }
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
