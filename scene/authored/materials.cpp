// A base colour that can be tinted passes two products: by the shader's tint, which is a value, and
// then by the object's, which is an attribute. So instances that share a shader can differ.
#include "scene/authored/materials.h"

#include "scene/model/node_files.h"

namespace tandem::scene {
namespace {

constexpr const char *tint_attribute = "tandem_tint";

std::size_t input_of(const Node &node, const char *name) {
  return find_socket(node.type->inputs, name).value_or(0);
}

std::optional<std::size_t> base_color_of(const Node &node) {
  const std::string &type = node.type->name;
  const bool scatters = type.ends_with("_bsdf") || type == "subsurface_scattering";
  if (!scatters || type == "transparent_bsdf" || type == "ray_portal_bsdf") {
    return std::nullopt;
  }
  const std::optional<std::size_t> base = find_socket(node.type->inputs, "base_color");
  return base ? base : find_socket(node.type->inputs, "color");
}

// The product by the shader's tint, if this link comes from the two.
std::optional<NodeId> tint_before(const ShaderGraph &graph, const std::optional<Link> &link) {
  const Node &product = graph.nodes()[link ? link->node : ShaderGraph::output];
  if (product.type->name != "vector_math") {
    return std::nullopt;
  }
  const std::optional<Link> &first = product.links[input_of(product, "vector1")];
  const std::optional<Link> &second = product.links[input_of(product, "vector2")];
  const Node &factor = graph.nodes()[second ? second->node : ShaderGraph::output];
  const bool is_ours = first && factor.type->name == "attribute" &&
                       std::get<std::string>(factor.values[0]).starts_with(tint_attribute);
  return is_ours ? std::optional(first->node) : std::nullopt;
}

NodeId insert_tints(ShaderGraph &graph, NodeId closure, std::size_t input) {
  const Node old = graph.nodes()[closure];
  const NodeId by_shader = graph.add("vector_math");
  const NodeId by_object = graph.add("vector_math");
  const NodeId attribute = graph.add("attribute");
  graph.set(attribute, "attribute", std::string(tint_attribute) + or_one_suffix);
  graph.set(by_shader, "math_type", std::string("multiply"));
  graph.set(by_object, "math_type", std::string("multiply"));
  graph.set(by_shader, "vector1", old.values[input]);
  graph.set(by_shader, "vector2", Vector3{1, 1, 1});
  if (const std::optional<Link> &link = old.links[input]) {
    graph.connect(link->node, graph.nodes()[link->node].type->outputs[link->output].name, by_shader,
                  "vector1");
  }
  graph.connect(by_shader, "vector", by_object, "vector1");
  graph.connect(attribute, "color", by_object, "vector2");
  graph.connect(by_object, "vector", closure, old.type->inputs[input].name);
  return by_shader;
}

// Returns its products by the shader's tint, having added any that it lacks.
std::vector<NodeId> make_tintable(ShaderGraph &graph) {
  std::vector<NodeId> products;
  for (NodeId id = 0, end = graph.nodes().size(); id < end; id++) {
    if (const std::optional<std::size_t> input = base_color_of(graph.nodes()[id])) {
      const std::optional<NodeId> found = tint_before(graph, graph.nodes()[id].links[*input]);
      products.push_back(found ? *found : insert_tints(graph, id, *input));
    }
  }
  return products;
}

void require_tint(bool has_base_color, Vector3 color) {
  if (!has_base_color) {
    throw util::Error("it has no material with a base colour to tint");
  }
  if (!all_finite(color)) {
    throw util::Error("the tint is not finite");
  }
}

} // namespace

void tint_shader(AuthoredScene &scene, Index shader, Vector3 color) {
  Shader tinted = scene.scene().shaders[shader];
  const std::vector<NodeId> products = make_tintable(tinted.graph);
  require_tint(!products.empty(), color);
  for (const NodeId product : products) {
    tinted.graph.set(product, "vector2", color);
  }
  scene.set(&Scene::shaders, shader, std::move(tinted));
}

void tint_objects(AuthoredScene &authored, const std::vector<bool> &is_chosen, Vector3 color) {
  const Scene &scene = authored.scene();
  require_tint(true, color);
  const Usage used(scene, is_chosen, {});
  bool has_base_color = false;
  for (std::size_t i = 0; i < scene.shaders.size(); i++) {
    if (used.shaders[i]) {
      Shader shader = scene.shaders[i];
      has_base_color = !make_tintable(shader.graph).empty() || has_base_color;
      if (shader.graph.nodes().size() > scene.shaders[i].graph.nodes().size()) {
        authored.set(&Scene::shaders, i, std::move(shader));
      }
    }
  }
  require_tint(has_base_color, color);
  for (std::size_t i = 0; i < scene.objects.size(); i++) {
    if (is_chosen[i]) {
      Object object = scene.objects[i];
      std::erase_if(object.attributes,
                    [](const Attribute &held) { return held.name == tint_attribute; });
      object.attributes.push_back(
          {tint_attribute, Domain::Constant, 3, {color.x, color.y, color.z}});
      authored.set(&Scene::objects, i, std::move(object));
    }
  }
}

void override_shader(AuthoredScene &authored, const std::vector<bool> &is_chosen, Index shader) {
  const Scene &scene = authored.scene();
  std::vector<bool> others = is_chosen;
  others.flip();
  const Usage by_chosen(scene, is_chosen, {});
  const Usage by_others(scene, others, {});
  Renumbering copies = {.meshes = indices_of_kept(std::vector(scene.meshes.size(), true))};
  for (Index i = 0; i < copies.meshes.size(); i++) {
    if (by_chosen.meshes[i]) {
      copies.meshes[i] = by_others.meshes[i] ? authored.copy_mesh(i) : i;
      Mesh mesh = scene.meshes[i];
      for (MaterialSlot &slot : mesh.slots) {
        slot.shader = shader;
      }
      authored.set(&Scene::meshes, copies.meshes[i], std::move(mesh));
    }
  }
  for (std::size_t i = 0; i < scene.objects.size(); i++) {
    if (Object object = scene.objects[i]; is_chosen[i] && copies.apply(object)) {
      authored.set(&Scene::objects, i, std::move(object));
    }
  }
}

void replace_world(AuthoredScene &authored, Scene sky) {
  const Scene &scene = authored.scene();
  std::set<std::string> freed = files_named_by(scene.shaders[world_shader], scene);
  for (auto &[name, image] : sky.images) {
    authored.set(&Scene::images, name, std::move(image));
  }
  authored.set(&Scene::shaders, world_shader, std::move(sky.shaders[world_shader]));
  authored.pin(&Scene::shaders, std::array{world_shader});
  World world = scene.world;
  world.importance_sampled = sky.world.importance_sampled;
  authored.set(&Scene::world, world);
  for (const Shader &shader : scene.shaders) {
    for (const std::string &name : files_named_by(shader, scene)) {
      freed.erase(name);
    }
  }
  for (const std::string &name : freed) {
    authored.remove_file(name);
  }
}

} // namespace tandem::scene
