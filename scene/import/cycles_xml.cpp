// The structure of a Cycles XML file: transforms, state and includes.
#include "scene/import/cycles_xml.h"

#include "scene/import/cycles_elements.h"

#include <fmt/core.h>

#include <algorithm>

namespace tandem::scene {
namespace {

namespace fs = std::filesystem;

constexpr int deepest_nesting = 256;
// A few files that each include the next many times would otherwise never finish loading.
constexpr int most_includes = 100000;

// What an element inherits from those around it.
struct State {
  Matrix transform;
  MaterialSlot material = {default_shader, false};
  Object object;
  int depth = 0;
};

Matrix read_transform(XmlElement &element) {
  Matrix result;
  if (std::array<float, 16> m{}; element.read_exactly("matrix", m)) {
    result = Matrix::from_columns({m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]},
                                  {m[12], m[13], m[14]});
    if (m[3] != 0 || m[7] != 0 || m[11] != 0 || m[15] != 1) {
      element.warn("a matrix's last row is not 0 0 0 1, and is ignored; matrices are written "
                   "column by column");
    }
  }
  if (Vector3 offset{}; element.read("translate", offset)) {
    result = result * Matrix::translation(offset);
  }
  if (std::array<float, 4> turn{}; element.read_exactly("rotate", turn) && turn[0] != 0) {
    const Vector3 axis = {turn[1], turn[2], turn[3]};
    if (is_zero(axis)) {
      element.fail_at("rotate", "has no axis: it is degrees, then x, y and z");
    }
    result = result * Matrix::rotation(turn[0] * std::numbers::pi / 180, axis);
  }
  if (Vector3 factors{}; element.read("scale", factors)) {
    result = result * Matrix::scale(factors);
  }
  element.finish();
  return result;
}

class Reader {
public:
  explicit Reader(util::Log &log) : log_(log) {
    for (Index i = 0; i < scene_.shaders.size(); i++) {
      shaders_[scene_.shaders[i].name] = i;
    }
  }

  Scene read(const fs::path &path) {
    read_file(XmlFile(path), {});
    validate(scene_);
    return std::move(scene_);
  }

private:
  void read_file(const XmlFile &file, const State &state) {
    open_files_.push_back(file.path());
    for (XmlElement &root : XmlElement(file, file.document(), log_).children()) {
      if (root.name() != "cycles") {
        root.fail(
            fmt::format("the root element is <{}>, but a Cycles scene has <cycles>", root.name()));
      }
      root.finish();
      read_children(root, state);
    }
    open_files_.pop_back();
  }

  void read_children(const XmlElement &parent, State state) {
    if (++state.depth > deepest_nesting) {
      parent.fail(fmt::format("elements and includes nest more than {} deep", deepest_nesting));
    }
    for (XmlElement &element : parent.children()) {
      read_element(element, state);
    }
  }

  void read_element(XmlElement &element, State state) {
    const std::string_view name = element.name();
    if (name == "transform") {
      state.transform = state.transform * read_transform(element);
      read_children(element, state);
    } else if (name == "state") {
      read_state(element, state);
      read_children(element, state);
    } else if (name == "include") {
      read_include(element, state);
    } else if (name == "mesh") {
      state.object.mesh = static_cast<Index>(scene_.meshes.size());
      state.object.transform = state.transform;
      scene_.meshes.push_back(read_mesh(element, state.material));
      scene_.objects.push_back(state.object);
    } else if (name == "shader") {
      add_shader(element);
    } else if (name == "light") {
      read_light(element, state.transform, state.material.shader, scene_);
    } else if (name == "object") {
      read_object(element, objects_[element.require_text("name")]);
    } else if (name == "background") {
      read_background(element, scene_);
    } else if (name == "camera") {
      read_camera(element, state.transform, scene_.camera);
    } else if (name == "film") {
      read_film(element, scene_.film);
    } else if (name == "integrator") {
      read_integrator(element, scene_.integrator);
    } else {
      element.warn(fmt::format("there is no element <{}>; it is ignored", name));
    }
  }

  void add_shader(XmlElement &element) {
    Shader shader = read_shader(element);
    if (shaders_.try_emplace(shader.name, static_cast<Index>(scene_.shaders.size())).second) {
      scene_.shaders.push_back(std::move(shader));
    } else {
      element.warn(fmt::format(
          "there is already a shader named '{}'; as in Cycles, the first is used", shader.name));
    }
  }

  template <class Value>
  static void look_up(XmlElement &element, const char *attribute,
                      const std::map<std::string, Value> &known, Value &value) {
    if (std::string name; element.read(attribute, name)) {
      if (!known.contains(name)) {
        element.fail(fmt::format("no {} named '{}' is defined before this line", attribute, name));
      }
      value = known.at(name);
    }
  }

  void read_state(XmlElement &element, State &state) const {
    look_up(element, "shader", shaders_, state.material.shader);
    look_up(element, "object", objects_, state.object);
    if (const auto interpolation = element.read_choice("interpolation", {"flat", "smooth"})) {
      state.material.smooth = *interpolation == 1;
    }
    element.accept({"dicing_rate"});
    element.finish();
  }

  void read_include(XmlElement &element, const State &state) {
    const fs::path path = element.resolve(element.require_text("src"));
    element.finish_leaf();
    std::error_code error;
    if (!fs::is_regular_file(path, error)) {
      element.fail(fmt::format("cannot include {}: there is no such file", path.string()));
    }
    if (std::any_of(open_files_.begin(), open_files_.end(),
                    [&](const fs::path &open) { return fs::equivalent(open, path, error); })) {
      element.fail(fmt::format("cannot include {}: the includes form a cycle", path.string()));
    }
    if (++include_count_ > most_includes) {
      element.fail(fmt::format("the scene has more than {} includes", most_includes));
    }
    read_file(XmlFile(path), state);
  }

  util::Log &log_;
  Scene scene_;
  std::map<std::string, Index> shaders_;
  std::map<std::string, Object> objects_;
  std::vector<fs::path> open_files_;
  int include_count_ = 0;
};

} // namespace

Scene read_cycles_xml(const fs::path &path, util::Log &log) {
  return Reader(log).read(path);
}

} // namespace tandem::scene
