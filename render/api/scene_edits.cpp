// Reading and changing the parts of a scene.
#include "render/api/boundary.h"
#include "render/api/calibration.h"
#include "render/api/model.h"
#include "render/api/scene_paths.h"
#include "render/api/value_stream.h"
#include "scene/archive/access.h"
#include "scene/authored/groups.h"
#include "scene/model/pose.h"
#include "util/text.h"

namespace tandem {
namespace {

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

List describe_animations(const scene::Rig &rig) {
  List described;
  for (const scene::Animation &animation : rig.animations) {
    described.emplace_back(Record{{"name", animation.name}, {"seconds", duration(animation)}});
  }
  return described;
}

void put_at_rest(Scene::Model &model, scene::Index index) {
  scene::Group group = model.scene().groups[index];
  group.time.reset();
  model.edit([&](scene::AuthoredScene &authored) { set_group(authored, index, group); });
}

// What is worked out from the fields, rather than one of them.
std::optional<Value> derived_value(const Scene &scene, const Steps &steps) {
  const Scene::Model &model = scene.model();
  if (steps == Steps{"camera", "opencv"} || steps == Steps{"camera", "opengl"}) {
    return (steps[1] == "opencv" ? opencv_camera : opengl_camera)(model.evaluated().camera);
  }
  if (steps == Steps{"animations"}) {
    return describe_animations(model.scene().rig);
  }
  const bool is_of_item = steps.size() == 3 && (steps[0] == "groups" || steps[0] == "objects");
  if (steps == Steps{"bounds"} || (is_of_item && steps[2] == "bounds")) {
    const Box box = is_of_item ? scene.bounds(steps[0] + "/" + steps[1]) : scene.bounds();
    return Record{{"low", box.low}, {"high", box.high}};
  }
  if (is_of_item && steps[0] == "groups") {
    const scene::Group &group = model.scene().groups[group_at(model.scene(), {steps[0], steps[1]})];
    if (steps[2] == "animations") {
      return group.rig != NO_INDEX ? describe_animations(model.scene().group_rigs[group.rig])
                                   : List();
    }
    if (steps[2] == "time" && !group.time) {
      return Value();
    }
  }
  return std::nullopt;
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
  return about_path(path, [&] {
    const Steps steps = steps_of(model_->scene(), path);
    if (std::optional<Value> derived = derived_value(*this, steps)) {
      return std::move(*derived);
    }
    ValueSink sink;
    write_value_at(model_->evaluated(), steps, sink);
    return sink.take();
  });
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
    if (steps == Steps{"camera", "opencv"} || steps == Steps{"camera", "opengl"}) {
      const auto convert = steps[1] == "opencv" ? camera_from_opencv : camera_from_opengl;
      return set("camera", convert(value, model.evaluated().camera));
    }
    if (steps.size() == 3 && steps[0] == "groups" && steps[2] == "time" && value.is_null()) {
      put_at_rest(model, group_at(model.scene(), {steps[0], steps[1]}));
      return model.provenance.note_edit(path, "rest");
    }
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
    if (steps[0] == "groups") {
      model_->provenance.forget_removed(model_->scene());
    }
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

} // namespace tandem
