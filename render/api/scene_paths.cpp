#include "render/api/scene_paths.h"

#include "scene/archive/access.h"
#include "scene/archive/path.h"

namespace tandem {
namespace {

// The first node from the output that is not a mix; for the world and for volumes too.
std::size_t main_node_of(const scene::ShaderGraph &graph) {
  std::size_t id = scene::ShaderGraph::output;
  for (std::size_t steps = 0; steps < graph.nodes().size(); steps++) {
    const scene::Node &node = graph.nodes()[id];
    std::optional<scene::Link> next;
    for (std::size_t i = 0; i < node.links.size(); i++) {
      const bool is_better =
          !next ||
          (node.links[i] && graph.nodes()[node.links[i]->node].type->name == "principled_bsdf");
      next = node.type->inputs[i].type == scene::SocketType::Closure && is_better ? node.links[i]
                                                                                  : next;
    }
    id = next ? next->node : id;
  }
  return id;
}

// A path may go on to a field of an image that the scene has, as "images/maps/sky/width" does.
Steps file_steps(const scene::Scene &model, const std::string &list, const std::string &rest) {
  const std::size_t slash = rest.rfind('/');
  if (list == "images" && !model.images.contains(rest) && slash != std::string::npos &&
      model.images.contains(rest.substr(0, slash))) {
    return {list, rest.substr(0, slash), rest.substr(slash + 1)};
  }
  return {list, rest};
}

} // namespace

Steps steps_of(const scene::Scene &model, const std::string &path) {
  Steps steps = util::split(path, "/");
  // The name of a file or image is all the rest, with its slashes as they are.
  if (steps.size() > 1 && (steps[0] == "files" || steps[0] == "images")) {
    return file_steps(model, steps[0], path.substr(path.find(steps[0]) + steps[0].size() + 1));
  }
  // By number, since a name may change.
  if (steps.size() > 1 && steps[0] == "objects" && !util::parse_number<std::size_t>(steps[1])) {
    const auto named = std::ranges::find(model.objects, steps[1], &scene::Object::name);
    steps[1] =
        named != model.objects.end() ? std::to_string(named - model.objects.begin()) : steps[1];
  }
  if (steps.size() > 1 && steps[0] == "groups" && steps[1].starts_with('#')) {
    const scene::Group *group =
        find_group(model.groups, util::parse_number<std::uint32_t>(steps[1].substr(1)).value_or(0));
    if (group == nullptr) {
      throw util::Error("no group has that id; it may have been removed");
    }
    steps[1] = std::to_string(group - model.groups.data());
  }
  if (steps.empty() || steps[0] != "materials") {
    return steps;
  }
  steps[0] = "shaders";
  if (steps.size() > 1) {
    const std::size_t shader = scene::index_of_shader(model, steps[1]);
    steps.insert(steps.begin() + 2,
                 {"nodes", std::to_string(main_node_of(model.shaders[shader].graph)), "inputs"});
  }
  return steps;
}

scene::Index group_at(const scene::Scene &model, const Steps &steps) {
  if (steps.size() != 2 || steps[0] != "groups") {
    throw util::Error("it is not a group");
  }
  return static_cast<scene::Index>(scene::archive::index_in(model.groups, steps[1], false));
}

std::vector<bool> objects_at(const scene::Scene &model, const Steps &steps) {
  if (steps.size() != 2 || (steps[0] != "groups" && steps[0] != "objects")) {
    throw util::Error("it is not a group or an object");
  }
  if (steps[0] == "groups") {
    return members_of(model.groups[group_at(model, steps)].id, model.objects);
  }
  std::vector<bool> is_chosen(model.objects.size());
  is_chosen[scene::archive::index_in(model.objects, steps[1], false)] = true;
  return is_chosen;
}

} // namespace tandem
