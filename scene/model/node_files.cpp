#include "scene/model/node_files.h"

#include "scene/shader/nodes/image/tiles.h"

#include <utility>

namespace tandem::scene {
namespace {

std::vector<std::string> files_of(const Node &node, const Scene &scene) {
  std::vector<std::string> files;
  const std::vector<Socket> &inputs = node.type->inputs;
  const std::optional<std::size_t> tile_numbers = find_socket(inputs, "tiles");
  for (std::size_t i = 0; i < inputs.size(); i++) {
    if (inputs[i].type != SocketType::File) {
      continue;
    }
    const auto &name = std::get<std::string>(node.values[i]);
    std::map<int, std::string> tiles;
    try {
      if (tile_numbers) {
        tiles =
            tile_files(name, std::get<std::vector<float>>(node.values[*tile_numbers]), scene.files);
      }
    } catch (const util::Error &error) {
      throw util::InputError(node.place, error.what());
    }
    if (tiles.empty() && !name.empty()) {
      files.push_back(name);
    }
    for (const auto &[tile, file] : tiles) {
      files.push_back(file);
    }
  }
  return files;
}

std::set<Index> shaders_that_show(const Scene &scene) {
  std::set<Index> shaders = {default_shader, world_shader};
  std::vector<bool> is_placed(scene.meshes.size());
  for (const Object &object : scene.objects) {
    is_placed[object.mesh] = true;
  }
  for (std::size_t i = 0; i < scene.meshes.size(); i++) {
    for (std::size_t slot = 0; is_placed[i] && slot < scene.meshes[i].slots.size(); slot++) {
      shaders.insert(scene.meshes[i].slots[slot].shader);
    }
  }
  for (const Light &light : scene.lights) {
    shaders.insert(light.shader);
  }
  return shaders;
}

std::set<NodeId> nodes_that_show(const ShaderGraph &graph) {
  std::vector<NodeId> open = {ShaderGraph::output};
  for (NodeId id = 0; id < graph.nodes().size(); id++) {
    if (graph.nodes()[id].type->name == "aov_output") {
      open.push_back(id);
    }
  }
  std::set<NodeId> reached(open.begin(), open.end());
  while (!open.empty()) {
    const Node &node = graph.nodes()[open.back()];
    open.pop_back();
    for (const std::optional<Link> &link : node.links) {
      if (link && reached.insert(link->node).second) {
        open.push_back(link->node);
      }
    }
  }
  return reached;
}

} // namespace

std::vector<std::string> files_read_by(const Scene &scene) {
  std::vector<std::string> files;
  std::set<std::string> seen;
  for (const Shader &shader : scene.shaders) {
    for (const Node &node : shader.graph.nodes()) {
      for (const std::string &file : files_of(node, scene)) {
        if (!scene.images.contains(file) && !scene.files.contains(file) &&
            seen.insert(file).second) {
          files.push_back(file);
        }
      }
    }
  }
  return files;
}

std::set<std::string> files_in_use(const Scene &scene) {
  std::set<std::string> files;
  for (const Index shader : shaders_that_show(scene)) {
    const ShaderGraph &graph = scene.shaders[shader].graph;
    for (const NodeId id : nodes_that_show(graph)) {
      const std::vector<std::string> named = files_of(graph.nodes()[id], scene);
      files.insert(named.begin(), named.end());
    }
  }
  return files;
}

std::set<std::string> files_named_by(const Shader &shader, const Scene &scene) {
  std::set<std::string> files;
  for (const Node &node : shader.graph.nodes()) {
    std::ranges::move(files_of(node, scene), std::inserter(files, files.end()));
  }
  return files;
}

void prefix_own_files(Scene &scene, const std::string &prefix) {
  const auto is_own = [&](const std::string &name) {
    return scene.images.contains(name) || scene.files.contains(name);
  };
  for (Shader &shader : scene.shaders) {
    for (NodeId id = 0; id < shader.graph.nodes().size(); id++) {
      const Node &node = shader.graph.nodes()[id];
      const bool is_renamed = std::ranges::any_of(files_of(node, scene), is_own);
      for (std::size_t i = 0; is_renamed && i < node.values.size(); i++) {
        if (const Socket &socket = node.type->inputs[i]; socket.type == SocketType::File) {
          shader.graph.set(id, socket.name, prefix + std::get<std::string>(node.values[i]));
        }
      }
    }
  }
  const auto rename = [&]<class Map>(Map &entries) {
    for (auto &[name, value] : std::exchange(entries, Map())) {
      entries[prefix + name] = std::move(value);
    }
  };
  rename(scene.images);
  rename(scene.files);
}

} // namespace tandem::scene
