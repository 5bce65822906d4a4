#include "scene/model/node_files.h"

#include "scene/shader/nodes/image/tiles.h"

namespace tandem::scene {
namespace {

void add_files_of(const Node &node, const Scene &scene, std::set<std::string> &files) {
  const std::vector<Socket> &inputs = node.type->inputs;
  const std::optional<std::size_t> tile_numbers = find_socket(inputs, "tiles");
  for (std::size_t i = 0; i < inputs.size(); i++) {
    if (inputs[i].type != SocketType::File) {
      continue;
    }
    const auto &name = std::get<std::string>(node.values[i]);
    std::map<int, std::string> tiles;
    if (tile_numbers) {
      tiles =
          tile_files(name, std::get<std::vector<float>>(node.values[*tile_numbers]), scene.files);
    }
    if (tiles.empty()) {
      files.insert(name);
    }
    for (const auto &[tile, file] : tiles) {
      files.insert(file);
    }
  }
}

} // namespace

std::set<std::string> files_read_by(const Scene &scene) {
  std::set<std::string> files;
  for (const Shader &shader : scene.shaders) {
    for (const Node &node : shader.graph.nodes()) {
      try {
        add_files_of(node, scene, files);
      } catch (const util::Error &error) {
        throw util::InputError(node.place, error.what());
      }
    }
  }
  std::erase_if(files, [&](const std::string &file) {
    return file.empty() || scene.images.contains(file) || scene.files.contains(file);
  });
  return files;
}

} // namespace tandem::scene
