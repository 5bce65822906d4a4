#include "scene/compile/film/passes.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::scene {
namespace {

class NameList {
public:
  explicit NameList(std::vector<std::string> &names) : names_(names) {}

  Index id_of(const std::string &name) {
    const auto [entry, is_new] = ids_.try_emplace(name, static_cast<Index>(names_.size() + 1));
    if (is_new) {
      names_.push_back(name);
    }
    return entry->second;
  }

private:
  std::vector<std::string> &names_;
  std::map<std::string, Index> ids_;
};

} // namespace

std::vector<kernel::Aov> aovs_of(const Scene &scene) {
  struct Use {
    bool color = false;
    bool value = false;
  };
  std::map<std::string, Use> uses;
  for (const Shader &shader : scene.shaders) {
    for (const Node &node : shader.graph.nodes()) {
      if (node.type->name != "aov_output") {
        continue;
      }
      const auto input = [&](const char *name) {
        return find_socket(node.type->inputs, name).value_or(0);
      };
      Use &use = uses[std::get<std::string>(node.values[input("name")])];
      use.color = use.color || node.links[input("color")] ||
                  !is_zero(std::get<Vector3>(node.values[input("color")]));
      use.value = use.value || node.links[input("value")] ||
                  std::get<float>(node.values[input("value")]) != 0;
    }
  }
  uses.erase("");
  std::vector<kernel::Aov> aovs;
  aovs.reserve(uses.size());
  for (const auto &[name, use] : uses) {
    aovs.push_back({name, use.color || !use.value});
  }
  return aovs;
}

std::vector<kernel::Aov> light_groups_of(const Scene &scene) {
  std::set<std::string> names = {scene.world.light_group};
  for (const Object &object : scene.objects) {
    names.insert(object.links.light_group);
  }
  for (const Light &light : scene.lights) {
    names.insert(light.links.light_group);
  }
  names.erase("");
  std::vector<kernel::Aov> groups;
  groups.reserve(names.size());
  for (const std::string &name : names) {
    groups.push_back({.name = name, .is_light_group = true});
  }
  return groups;
}

kernel::PassChoice with_needed_passes(kernel::PassChoice choice, bool has_shadow_catcher) {
  if (has_shadow_catcher) {
    choice.kinds.insert({kernel::PASS_CATCHER_LIT, kernel::PASS_CATCHER_BARE,
                         kernel::PASS_CATCHER_BACKDROP, kernel::PASS_CATCHER_BESIDE});
  }
  return choice;
}

std::vector<std::string> material_names(const Scene &scene) {
  std::vector<std::string> materials;
  materials.reserve(scene.shaders.size());
  for (const Shader &shader : scene.shaders) {
    materials.push_back(shader.name.empty() ? fmt::format("material {}", materials.size())
                                            : shader.name);
  }
  return materials;
}

MatteIds matte_ids(const Scene &scene, const kernel::PassChoice &choice) {
  MatteIds ids;
  if (!choice.has_mattes()) {
    return ids;
  }
  NameList objects(ids.names.objects);
  NameList assets(ids.names.assets);
  for (const Object &object : scene.objects) {
    const std::string name =
        object.name.empty() ? fmt::format("object {}", ids.objects.size()) : object.name;
    ids.objects.push_back(objects.id_of(name));
    ids.assets.push_back(assets.id_of(object.asset.empty() ? name : object.asset));
  }
  ids.names.materials = material_names(scene);
  return ids;
}

} // namespace tandem::scene
