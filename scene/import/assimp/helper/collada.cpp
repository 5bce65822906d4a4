#include "scene/import/assimp/helper/collada.h"

#include "scene/import/assimp/helper/collada_meshes.h"
#include "scene/import/meshes/words.h"
#include "scene/model/require.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <cmath>

namespace tandem::scene::assimp {
namespace {

constexpr std::size_t max_collada_nodes = 500000;
constexpr int deepest_collada_node = 1000;

// Assimp makes a copy of a node, with all that is in it, for each instance.
class NodeCounter {
public:
  NodeCounter(const pugi::xml_document &document, util::Place place) : place_(std::move(place)) {
    // Assimp falls back on names.
    for (const char *key : {"id", "name"}) {
      for (const pugi::xpath_node &found : document.select_nodes("//node | //visual_scene")) {
        nodes_.emplace(std::string("#") + found.node().attribute(key).value(), found.node());
      }
    }
    nodes_.erase("#");
  }

  std::size_t count(pugi::xml_node node, int depth = 0) {
    if (const auto [entry, is_new] = counts_.emplace(node, 0); !is_new) {
      if (entry->second == 0) {
        fail(fmt::format("the node {} is an instance within itself",
                         shown(node.attribute("id").value())));
      }
      return entry->second;
    }
    if (depth > deepest_collada_node) {
      fail(fmt::format("nodes are nested more than {} deep", deepest_collada_node));
    }
    std::size_t sum = 1;
    for (const pugi::xml_node child : node.children("node")) {
      sum += count(child, depth + 1);
    }
    for (const pugi::xml_node instance : node.children("instance_node")) {
      const auto found = nodes_.find(instance.attribute("url").value());
      sum += found != nodes_.end() ? count(found->second, depth + 1) : 0;
    }
    if (sum > max_collada_nodes) {
      fail(fmt::format("with their instances, there are more than {} nodes", max_collada_nodes));
    }
    return counts_[node] = sum;
  }

private:
  [[noreturn]] void fail(const std::string &cause) const { throw util::InputError(place_, cause); }

  util::Place place_;
  std::map<std::string, pugi::xml_node> nodes_;
  std::map<pugi::xml_node, std::size_t> counts_; // Zero while it is being counted.
};

// Any two of the width, the height and their ratio may be given, or one size alone.
NamedCamera read_lens(pugi::xml_node optics) {
  constexpr float usual_aspect = 16.0f / 9;
  const bool is_orthographic = std::string_view(optics.name()) == "orthographic";
  const auto half_size = [&](const char *magnitude, const char *angle) {
    return is_orthographic ? optics.child(magnitude).text().as_float()
                           : std::tan(optics.child(angle).text().as_float() * PI / 360);
  };
  const float width = half_size("xmag", "xfov");
  float height = half_size("ymag", "yfov");
  NamedCamera lens;
  lens.aspect =
      width > 0 && height > 0 ? width / height : optics.child("aspect_ratio").text().as_float();
  if (!(height > 0)) {
    height = width / (lens.aspect > 0 ? lens.aspect : usual_aspect);
  }
  if (is_orthographic) {
    lens.camera.type = CameraType::Orthographic;
    lens.camera.transform = Matrix::scale({height, height, 1});
  } else {
    lens.camera.field_of_view = 2 * std::atan(height);
  }
  return lens;
}

// Assimp forgets which cameras are orthographic, and misreads those with only a vertical angle.
std::vector<NamedCamera> take_lenses(pugi::xml_node root) {
  std::vector<NamedCamera> lenses;
  for (const pugi::xpath_node &found :
       root.select_nodes("library_cameras/camera/optics/technique_common")) {
    const NamedCamera lens = read_lens(found.node().first_child());
    pugi::xml_node optics = found.node().parent();
    // It also skips a camera that has no name.
    optics.parent().remove_attribute("name");
    optics.parent().append_attribute("name") = "camera";
    optics.remove_children();
    optics.append_child("technique_common")
        .append_child("perspective")
        .append_child("znear")
        .text() = static_cast<unsigned>(lenses.size());
    lenses.push_back(lens);
  }
  return lenses;
}

// Assimp allocates what a count says.
void check_counts(pugi::xml_node root, std::size_t file_size, const util::Place &place) {
  for (const pugi::xpath_node &found : root.select_nodes(".//@count")) {
    if (found.attribute().as_ullong() > file_size || found.attribute().as_llong() < 0) {
      throw util::InputError(place, fmt::format("the count {} of a {} cannot fit in the file",
                                                shown(found.attribute().value()),
                                                shown(found.parent().name())));
    }
  }
}

// Assimp takes a missing one to be zero.
void add_bind_shapes(pugi::xml_node root) {
  for (const pugi::xpath_node &skin :
       root.select_nodes("library_controllers/controller/skin[not(bind_shape_matrix)]")) {
    skin.node().prepend_child("bind_shape_matrix").text() = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
  }
}

Matrix collada_axes(std::string_view up) {
  if (up == "Z_UP") {
    return {};
  }
  return up == "X_UP" ? Matrix::from_columns({0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 0})
                      : Matrix::from_columns({1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, 0});
}

struct TextWriter : pugi::xml_writer {
  void write(const void *bytes, std::size_t size) override {
    text.append(static_cast<const char *>(bytes), size);
  }
  std::string text;
};

} // namespace

ColladaFacts prepare_collada(std::string &text, const util::Place &place, util::Log &log) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
  if (!parsed) {
    const std::string_view before = std::string_view(text).substr(0, parsed.offset);
    throw util::InputError(
        {place.file, 1 + static_cast<int>(std::ranges::count(before, '\n'))},
        fmt::format("the file is cut short, or is not XML: {}", parsed.description()));
  }
  const pugi::xml_node root = document.child("COLLADA");
  require(!root.empty(), place, "this is not a Collada file: it has no <COLLADA>");
  check_counts(root, text.size(), place);
  NodeCounter counter(document, place);
  for (const pugi::xpath_node &found : root.select_nodes("library_visual_scenes/visual_scene")) {
    counter.count(found.node());
  }
  ColladaFacts facts = {collada_axes(root.child("asset").child_value("up_axis")), take_lenses(root),
                        read_node_facts(root, place, log), prepare_meshes(root, place, log)};
  add_bind_shapes(root);
  TextWriter writer;
  document.save(writer, "", pugi::format_raw);
  text = std::move(writer.text);
  return facts;
}

} // namespace tandem::scene::assimp
