// Reading and changing the parts of a scene.
#include "render/api/boundary.h"
#include "render/api/model.h"
#include "render/api/value_stream.h"
#include "scene/archive/access.h"
#include "scene/model/placements.h"
#include "util/text.h"

namespace tandem {
namespace {

using Steps = std::vector<std::string>;

template <class Work> auto about_path(const std::string &path, const Work &work) {
  try {
    return work();
  } catch (const util::Error &error) {
    const std::string_view cause = error.what();
    throw UsageError(cause.starts_with(path) ? std::string(cause)
                                             : fmt::format("{}: {}", path, cause));
  }
}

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

// A value that a link overrides would change nothing.
void refuse_linked_inputs(const Scene &scene, Steps steps, const Value &value) {
  constexpr std::size_t to_node = 4;
  const Value links =
      scene.get(util::join({steps.begin(), steps.begin() + to_node}, "/") + "/links");
  for (const auto &[name, link] : links.record()) {
    if (steps.size() > to_node + 1 ? steps.back() == name : !value[name].is_null()) {
      throw util::Error(fmt::format("'{}' is linked to node {}, so it has no value of its own",
                                    name, link["node"].integer()));
    }
  }
}

Record shader_of(const std::string &name, const char *type, const char *output,
                 const Record &inputs) {
  const Record link = {{"node", 1}, {"output", output}};
  return {{"name", name},
          {"nodes", List{Record{{"type", "output"}, {"links", Record{{"surface", link}}}},
                         Record{{"type", type}, {"inputs", inputs}}}}};
}

Value take_field(Record &fields, const std::string &name, const Value &otherwise) {
  const auto entry = fields.extract(name);
  return entry ? entry.mapped() : otherwise;
}

Value socket_value(const scene::SocketValue &value) {
  const auto convert = []<class Held>(const Held &held) -> Value {
    if constexpr (std::is_same_v<Held, std::monostate>) {
      return {};
    } else if constexpr (std::is_same_v<Held, kernel::float3>) {
      return std::array{held.x, held.y, held.z};
    } else {
      return held;
    }
  };
  return std::visit(convert, value);
}

List describe_sockets(const std::vector<scene::Socket> &sockets) {
  constexpr std::array types = {"float",  "color", "vector", "closure", "boolean",
                                "choice", "text",  "file",   "integer", "numbers"};
  List described;
  for (const scene::Socket &socket : sockets) {
    described.emplace_back(Record{{"name", socket.name},
                                  {"type", types.at(static_cast<std::size_t>(socket.type))},
                                  {"default", socket_value(socket.initial)},
                                  {"choices", List(socket.choices.begin(), socket.choices.end())},
                                  {"supported", socket.support == scene::Support::Full}});
  }
  return described;
}

} // namespace

Value node_types() {
  Record types;
  for (const scene::NodeType &type : scene::node_types()) {
    types[type.name] = Record{{"inputs", describe_sockets(type.inputs)},
                              {"outputs", describe_sockets(type.outputs)},
                              {"stand_in", std::string()}};
  }
  return types;
}

Value Scene::get(const std::string &path) const {
  ValueSink sink;
  about_path(path,
             [&] { write_value_at(model_->evaluated(), steps_of(model_->scene(), path), sink); });
  return sink.take();
}

int Scene::count(const std::string &path) const {
  return about_path(path, [&] {
    return static_cast<int>(count_at(model_->scene(), steps_of(model_->scene(), path)));
  });
}

void Scene::set(const std::string &path, const Value &value) {
  Model &model = *model_;
  about_path(path, [&] {
    const Steps steps = steps_of(model.scene(), path);
    if (path.starts_with("materials/") && steps.size() > 1) {
      refuse_linked_inputs(*this, steps, value);
    }
    ValueSource source(value, util::join(steps, "/"));
    model.edit([&](scene::AuthoredScene &authored) {
      assign_at(authored, model.evaluated(), steps, source);
    });
    // More samples add to the same picture, and a film says itself which passes and pixels it has.
    if (steps != Steps{"integrator", "samples"} && steps[0] != "output") {
      model.provenance.note_edit(path, value);
    }
  });
}

int Scene::add(const std::string &path, const Value &item) {
  const auto append = [&](const std::string &list, const Value &value) {
    const int index = count(list);
    set(fmt::format("{}/{}", list, index), value);
    return index;
  };
  if (path != "materials" && path != "meshes" && path != "lights") {
    return append(path, item);
  }
  Record fields = item.record();
  if (path == "materials") {
    const std::string name = take_field(fields, "name", "").text();
    return append("shaders", shader_of(name, "principled_bsdf", "BSDF", fields));
  }
  if (path == "meshes" && !fields.contains("slots")) {
    Value material = take_field(fields, "material", 0);
    if (const auto *name = std::get_if<std::string>(&material.data())) {
      material = about_path(path, [&] { return index_of_shader(model_->scene(), *name); });
    }
    Record slot = {{"shader", material}};
    slot["smooth"] = take_field(fields, "smooth", false);
    fields["slots"] = List(1, slot);
  }
  if (path != "lights" || fields.contains("shader")) {
    return append(path, fields);
  }
  fields.try_emplace("visible_to_bounces", true);
  const int light = append(path, fields);
  const Record white = {{"color", {1, 1, 1}}, {"strength", 1}};
  set(fmt::format("lights/{}/shader", light),
      append("shaders", shader_of("lamp", "emission", "emission", white)));
  return light;
}

void Scene::remove(const std::string &path) {
  about_path(path, [&] {
    const Steps steps = steps_of(model_->scene(), path);
    model_->edit([&](scene::AuthoredScene &authored) { remove_at(authored, steps); });
    model_->provenance.note_edit(path, "removed");
  });
}

void Scene::look_at(const std::array<double, 3> &from, const std::array<double, 3> &target,
                    const std::array<double, 3> &up) {
  const auto vector = [](double x, double y, double z) {
    return scene::Vector3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
  };
  const scene::Vector3 forward =
      normalize_or(vector(target[0] - from[0], target[1] - from[1], target[2] - from[2]), {});
  if (is_zero(forward)) {
    throw UsageError("the camera cannot look at the very point it looks from");
  }
  const scene::Vector3 any_side = normalize_or(cross(forward, {0, 1, 0}), {1, 0, 0});
  const scene::Vector3 right = normalize_or(cross(forward, vector(up[0], up[1], up[2])), any_side);
  const scene::Camera camera = model_->evaluated().camera;
  // An orthographic camera's size is in its transform.
  const float size =
      camera.type == scene::CameraType::Orthographic ? length(camera.transform.column(1)) : 1;
  const scene::Matrix axes =
      camera.type == scene::CameraType::Panorama
          ? scene::Matrix::from_columns(forward, -right, cross(right, forward), {})
          : scene::Matrix::from_columns(right * size, cross(right, forward) * size, forward, {});
  std::vector<double> numbers;
  for (std::size_t row = 0; row < 3; row++) {
    numbers.insert(numbers.end(),
                   {axes.rows[row][0], axes.rows[row][1], axes.rows[row][2], from[row]});
  }
  set("camera/transform", numbers);
}

Box Scene::bounds(int object) const {
  const scene::EvaluatedScene model = model_->evaluated();
  if (object < -1 || object >= static_cast<int>(model.objects.size())) {
    throw UsageError(fmt::format("there is no object {}", object));
  }
  std::map<scene::Index, scene::Bounds> of_meshes;
  scene::Bounds all;
  bool has_any = false;
  const std::size_t end = object < 0 ? model.objects.size() : object + 1;
  for (std::size_t index = std::max(object, 0); index < end; index++) {
    const scene::Object &placed = model.objects[index];
    const std::vector<scene::Vector3> &points = model.meshes[placed.mesh].positions;
    if (points.empty() || (object < 0 && model.authored.setup.ground && placed.name == "ground")) {
      continue;
    }
    const auto [entry, is_new] = of_meshes.try_emplace(placed.mesh);
    scene::Bounds &box = entry->second;
    std::for_each(points.begin(), is_new ? points.end() : points.begin(),
                  [&](scene::Vector3 point) { box.grow(point); });
    for (std::size_t i = 0; i < count_placements(model.authored, placed); i++) {
      const scene::Matrix transform = placement_of(model.authored, placed, i);
      for (unsigned corner = 0; corner < 8; corner++) {
        all.grow(transform.apply(box.corner(corner)));
      }
      has_any = true;
    }
  }
  return has_any ? Box{{all.low.x, all.low.y, all.low.z}, {all.high.x, all.high.y, all.high.z}}
                 : Box{};
}

} // namespace tandem
