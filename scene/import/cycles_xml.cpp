// The structure of a Cycles XML file: transforms, state and includes.
#include "scene/import/cycles_xml.h"

#include "scene/import/cycles_elements.h"
#include "scene/import/cycles_meshes.h"
#include "scene/shader/emits.h"
#include "util/files.h"
#include "util/os/paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <memory>

namespace tandem::scene {
namespace {

namespace fs = std::filesystem;

constexpr int deepest_nesting = 256;
// A few files that each include the next many times would otherwise never finish loading.
// Work is counted in bytes of text that are read again, and each element as some more. An <include>
// brings an allowance the first time it is read, so that a long list of them is never refused.
constexpr std::size_t free_work = std::size_t{1} << 29;
constexpr std::size_t work_for_each_include = 4096;
constexpr std::size_t work_of_element = 256;
constexpr std::size_t work_of_shader_node = 16 * work_of_element;

// A file of the scene, however often it is included.
struct XmlSource {
  std::size_t number = 0;
  bool is_open = false;
  bool was_read = false;
  // These are kept from the second reading on.
  std::unique_ptr<XmlFile> file;
  std::size_t work = 0;
  std::map<std::string, XmlSource *> included;
};

// What an element inherits from those around it.
struct State {
  Matrix transform;
  MaterialSlot material = {default_shader, false};
  Object object;
  std::optional<float> dicing_rate;
  int depth = 0;
  XmlSource *source = nullptr;
};

// What is in a <mesh> or a <shader> does not count, since it is read only once.
class WorkCounter : public pugi::xml_tree_walker {
public:
  std::size_t work = 0;

  bool for_each(pugi::xml_node &node) override {
    if (depth() > skipped_depth_) {
      return true;
    }
    const std::string_view name = node.name();
    const bool is_shader_node = std::string_view(node.parent().name()) == "background";
    work += (is_shader_node ? work_of_shader_node : work_of_element) + name.size() +
            std::string_view(node.value()).size();
    skipped_depth_ = name == "mesh" || name == "shader" ? depth() : outside;
    for (auto entry = node.first_attribute(); entry && name != "mesh";
         entry = entry.next_attribute()) {
      work += work_of_element / 8 + std::string_view(entry.name()).size() +
              std::string_view(entry.value()).size();
    }
    return true;
  }

private:
  static constexpr int outside = std::numeric_limits<int>::max();
  int skipped_depth_ = outside;
};

std::string wrong_root(std::string_view name) {
  return fmt::format("the root element is <{}>, but a Cycles scene has <cycles>",
                     name.substr(0, 64));
}

// Refuses a long file by its start, if that shows it to be something else.
void require_cycles_start(const fs::path &path) {
  constexpr std::size_t enough = 1 << 16;
  const std::string start = util::read_file(path, enough);
  if (start.size() < enough) {
    return;
  }
  // The parser keeps what it made of the text before the cut.
  pugi::xml_document document;
  const auto result = document.load_buffer(start.data(), start.size(), pugi::parse_fragment);
  const pugi::xml_node first = document.first_child();
  const bool is_binary =
      result.encoding == pugi::encoding_utf8 && start.find('\0') != std::string::npos;
  const bool is_garbled = !first && result.status == pugi::status_unrecognized_tag &&
                          !start.ends_with('<') && !start.ends_with("<!");
  if (first.type() == pugi::node_pcdata || is_garbled || (!first && is_binary)) {
    throw util::InputError({path.string()}, "this is not XML: a Cycles scene starts with <cycles>");
  }
  // The name itself may be cut short.
  if (!std::string_view("cycles").starts_with(first.name())) {
    throw util::InputError({path.string()}, wrong_root(first.name()));
  }
}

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
  explicit Reader(util::Log &log) : log_(log), meshes_(log) {
    for (Index i = 0; i < scene_.shaders.size(); i++) {
      shaders_[scene_.shaders[i].name] = i;
    }
  }

  Scene read(const fs::path &path) {
    scene_.camera.place = {path.string()};
    require_cycles_start(path);
    read_file(XmlFile(path, finder_), {.source = &source_at(path)});
    scene_.meshes = meshes_.take();
    choose_world_shader();
    // A file that lacks these is only a model, of which Cycles would show nothing.
    const bool has_light = has_background_ || !scene_.lights.empty() ||
                           std::ranges::any_of(scene_.shaders, may_emit, &Shader::graph);
    scene_.setup.needs_camera = !has_camera_ && !scene_.objects.empty();
    scene_.setup.needs_world = !has_light && !scene_.objects.empty();
    validate(scene_);
    return std::move(scene_);
  }

  [[nodiscard]] std::vector<fs::path> included_files() const {
    std::vector<fs::path> files;
    for (const auto &[path, source] : sources_) {
      if (source.number > 0) {
        files.push_back(path);
      }
    }
    return files;
  }

private:
  // As in Cycles, a shader that a <background> names holds for the later ones too, over their
  // nodes.
  void choose_world_shader() {
    Shader &world = scene_.shaders[world_shader];
    if (!uses_background_shader_) {
      world.graph = {};
    } else if (background_shader_ != world_shader) {
      Shader named = scene_.shaders[background_shader_];
      if (world.graph.nodes().size() > 1) {
        log_.warn_once(
            world.graph.place(),
            fmt::format("as in Cycles, the nodes in <background> give way to the shader '{}'",
                        named.name));
      }
      named.name = world.name;
      world = std::move(named);
    }
  }

  // A link to a file is another source, since the names in it mean other files.
  XmlSource &source_at(const fs::path &path) {
    const fs::path key =
        util::resolved_path(path.has_parent_path() ? path.parent_path() : ".") / path.filename();
    return sources_.try_emplace(key, XmlSource{sources_.size()}).first->second;
  }

  void read_file(const XmlFile &file, const State &state) {
    state.source->is_open = true;
    for (XmlElement &root : XmlElement(file, file.document(), log_).children()) {
      if (root.name() != "cycles") {
        root.fail(wrong_root(root.name()));
      }
      root.finish();
      read_children(root, state);
    }
    state.source->is_open = false;
    state.source->was_read = true;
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
      state.object.transform = state.transform;
      state.object.mesh =
          meshes_.add(element, state.source->number, state.material,
                      scene_.shaders[state.material.shader], state.object, state.dicing_rate);
      scene_.objects.push_back(state.object);
    } else if (name == "shader") {
      add_shader(element, state.source->was_read);
    } else if (name == "light") {
      read_light(element, state.transform, state.material.shader, scene_);
    } else if (name == "object") {
      read_object(element, objects_[element.require_text("name")]);
    } else if (name == "background") {
      look_up(element, "shader", shaders_, background_shader_);
      element.read("use_shader", uses_background_shader_);
      read_background(element, scene_);
      has_background_ = true;
    } else if (name == "camera") {
      read_camera(element, state.transform, scene_.camera);
      has_camera_ = true;
    } else if (name == "film") {
      read_film(element, scene_.film);
    } else if (name == "integrator") {
      read_integrator(element, scene_.integrator);
    } else {
      element.warn(fmt::format("there is no element <{}>; it is ignored", name));
    }
  }

  void add_shader(XmlElement &element, bool was_read) {
    Shader shader = was_read ? Shader{element.require_text("name")} : read_shader(element);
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
    if (float rate = 0; element.read("dicing_rate", rate, 0)) {
      state.dicing_rate = rate;
    }
    element.finish();
  }

  void read_include(XmlElement &element, State state) {
    const std::string name = element.require_text("src");
    const fs::path &path = element.resolve(name);
    element.finish_leaf();
    XmlSource *&source = state.source->included[name];
    if (source == nullptr) {
      if (!util::is_file(path)) {
        element.fail(fmt::format("cannot include {}: there is no such file", path.string()));
      }
      source = &source_at(path);
    }
    if (source->is_open) {
      element.fail(fmt::format("cannot include {}: the includes form a cycle", path.string()));
    }
    allowed_work_ += state.source->was_read ? 0 : work_for_each_include;
    state.source = source;
    if (source->was_read) {
      read_file(open_again(element, path, *source), state);
    } else {
      require_cycles_start(path);
      read_file(XmlFile(path, finder_), state);
    }
  }

  const XmlFile &open_again(const XmlElement &element, const fs::path &path, XmlSource &source) {
    if (!source.file) {
      source.file = std::make_unique<XmlFile>(path, finder_);
      WorkCounter counter;
      source.file->document().traverse(counter);
      source.work = counter.work;
    }
    repeated_work_ += source.work;
    if (repeated_work_ > allowed_work_) {
      element.fail(fmt::format("the includes multiply: they repeat more than {} elements or {} MiB",
                               allowed_work_ / work_of_element, allowed_work_ >> 20));
    }
    return *source.file;
  }

  util::Log &log_;
  Scene scene_;
  std::map<std::string, Index> shaders_;
  std::map<std::string, Object> objects_;
  XmlMeshes meshes_;
  util::FileFinder finder_{log_};
  std::map<fs::path, XmlSource> sources_;
  bool has_camera_ = false;
  bool has_background_ = false;
  Index background_shader_ = world_shader;
  bool uses_background_shader_ = true;
  std::size_t repeated_work_ = 0;
  std::size_t allowed_work_ = free_work;
};

} // namespace

Scene read_cycles_xml(const fs::path &path, util::Log &log, std::vector<fs::path> *files_read) {
  Reader reader(log);
  Scene scene = reader.read(path);
  if (files_read != nullptr) {
    *files_read = reader.included_files();
  }
  return scene;
}

} // namespace tandem::scene
