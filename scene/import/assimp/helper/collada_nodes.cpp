#include "scene/import/assimp/helper/collada_nodes.h"

#include "scene/import/assimp/helper/collada_meshes.h"
#include "scene/import/meshes/words.h"

#include <fmt/format.h>

#include <set>

namespace tandem::scene::assimp {
namespace {

// Nothing if it has a rare kind of transform.
std::optional<Point> exact_origin(pugi::xml_node node) {
  Matrix place;
  for (const pugi::xml_node step : node.children()) {
    const std::string_view kind = step.name();
    const std::vector<double> numbers = numbers_in(step);
    const Point first = numbers.size() >= 3 ? Point{numbers[0], numbers[1], numbers[2]} : Point{};
    if (kind == "matrix" && numbers.size() >= 12) {
      Matrix matrix;
      for (std::size_t i = 0; i < 12; i++) {
        matrix.rows[i / 4][i % 4] = numbers[i];
      }
      place = place * matrix;
    } else if (kind == "translate" && numbers.size() == 3) {
      place = place * translation_by(first);
    } else if (kind == "scale" && numbers.size() == 3) {
      place = place * Matrix::scale(rounded(first));
    } else if (kind == "rotate" && numbers.size() == 4 && first != Point{}) {
      place = place * Matrix::rotation(numbers[3] * std::numbers::pi / 180, rounded(first));
    } else if (kind == "matrix" || kind == "translate" || kind == "scale" || kind == "lookat" ||
               kind == "skew") {
      return std::nullopt;
    }
  }
  return place.is_finite() ? std::optional(origin_of(place)) : std::nullopt;
}

// Collada has no word for these. The exporters of Maya and 3ds Max put them in <extra>.
std::string_view extra_text(pugi::xml_node element, const char *name) {
  for (const pugi::xml_node extra : element.children("extra")) {
    for (const pugi::xml_node technique : extra.children("technique")) {
      if (const pugi::xml_node found = technique.child(name)) {
        return found.child_value();
      }
    }
  }
  return {};
}

void name_nodes(const pugi::xpath_node_set &nodes) {
  std::set<std::string> taken;
  std::vector<pugi::xml_node> unnamed;
  for (const pugi::xpath_node &found : nodes) {
    const std::string id = found.node().attribute("id").value();
    if (id.empty() || !taken.insert(id).second) {
      unnamed.push_back(found.node());
    }
  }
  std::size_t serial = 0;
  for (pugi::xml_node node : unnamed) {
    const std::string stem =
        node.attribute("sid").as_string(node.attribute("name").as_string("node"));
    std::string id = stem;
    while (id.empty() || !taken.insert(id).second) {
      id = fmt::format("{}-{}", stem, ++serial);
    }
    node.remove_attribute("id");
    node.append_attribute("id") = id.c_str();
  }
}

} // namespace

std::map<std::string, NodeFacts> read_node_facts(pugi::xml_node root, const util::Place &place,
                                                 util::Log &log) {
  std::map<std::string, std::string_view> targets; // By the URL of a camera or lamp.
  for (const pugi::xpath_node &found :
       root.select_nodes("library_cameras/camera | library_lights/light")) {
    targets[std::string("#") + found.node().attribute("id").value()] =
        extra_text(found.node(), "target");
  }
  pugi::xpath_node_set nodes = root.select_nodes(".//node");
  nodes.sort();
  name_nodes(nodes);
  std::map<std::string, NodeFacts> facts;
  for (const pugi::xpath_node &found : nodes) {
    const pugi::xml_node node = found.node();
    std::string_view target = extra_text(node, "target");
    for (const char *instance : {"instance_camera", "instance_light"}) {
      const auto own = targets.find(node.child(instance).attribute("url").value());
      target = own != targets.end() && !own->second.empty() ? own->second : target;
    }
    const std::string_view visibility = extra_text(node, "visibility");
    facts[node.attribute("id").value()] = {
        exact_origin(node), visibility == "false" || to_real(visibility) == 0.0,
        std::string(target.substr(target.starts_with('#') ? 1 : 0))};
  }
  for (const pugi::xpath_node &found : root.select_nodes("library_animations//channel")) {
    if (std::string_view(found.node().attribute("target").value()).ends_with("/visibility")) {
      log.warn_once(place, "changes of visibility are not played; FBX keeps them");
    }
  }
  return facts;
}

} // namespace tandem::scene::assimp
