#include "scene/import/assimp/helper/collada_meshes.h"

#include "scene/import/meshes/words.h"
#include "scene/model/ear_clipping.h"
#include "scene/model/require.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace tandem::scene::assimp {
namespace {

pugi::xml_node input_of(pugi::xml_node parent, const char *semantic) {
  return parent.find_child_by_attribute("input", "semantic", semantic);
}

// Relative to `origin`, which is set, and which the file's own numbers lose too.
std::vector<Vector3> take_positions(pugi::xml_node mesh, Point &origin) {
  const std::string url = input_of(mesh.child("vertices"), "POSITION").attribute("source").value();
  const pugi::xml_node source =
      mesh.find_child_by_attribute("source", "id", url.c_str() + (url.empty() ? 0 : 1));
  const pugi::xml_node accessor = source.child("technique_common").child("accessor");
  const std::size_t offset = accessor.attribute("offset").as_uint();
  const std::size_t stride = std::max(accessor.attribute("stride").as_uint(), 3U);
  const pugi::xml_node array = source.child("float_array");
  std::vector<double> numbers = numbers_in(array);
  std::vector<Point> points;
  for (std::size_t i = offset; i + 3 <= numbers.size(); i += stride) {
    points.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
  }
  origin = local_origin(points);
  std::vector<Vector3> positions;
  for (const Point &point : points) {
    for (std::size_t axis = 0; axis < point.size(); axis++) {
      numbers[offset + positions.size() * stride + axis] -= origin[axis];
    }
    positions.push_back(rounded(point, origin));
  }
  if (origin != Point{}) {
    array.text() = fmt::format("{:.9g}", fmt::join(numbers, " ")).c_str();
  }
  return positions;
}

// A <ph> has an outline and holes. It becomes one <p>, which goes to each hole and back.
void join_holes_of(pugi::xml_node polygons, std::span<const Vector3> positions,
                   const util::Place &place, util::Log &log) {
  std::size_t width = 1; // A corner has an index for each input.
  for (const pugi::xml_node input : polygons.children("input")) {
    width = std::max(width, std::size_t{input.attribute("offset").as_uint()} + 1);
  }
  const std::size_t offset = input_of(polygons, "VERTEX").attribute("offset").as_uint();
  for (pugi::xml_node polygon = polygons.child("ph"); !polygon.empty();
       polygon = polygon.next_sibling("ph")) {
    std::vector<double> indices;
    std::vector<Vector3> corners;
    std::vector<Index> sizes;
    for (const pugi::xpath_node &found : polygon.select_nodes("p | h")) {
      const std::vector<double> ring = numbers_in(found.node());
      require(ring.size() % width == 0, place, "a polygon with holes lacks some of its indices");
      for (std::size_t i = offset; i < ring.size(); i += width) {
        require(ring[i] >= 0 && ring[i] < static_cast<double>(positions.size()), place,
                "a polygon with holes has a vertex that does not exist");
        corners.push_back(positions[static_cast<std::size_t>(ring[i])]);
      }
      indices.insert(indices.end(), ring.begin(), ring.end());
      sizes.push_back(static_cast<Index>(ring.size() / width));
    }
    std::vector<Index> outline;
    if (!join_holes(corners, sizes, outline)) {
      log.warn_once(place, "holes that lie outside their polygon are left out");
    }
    std::string text;
    for (const Index corner : outline) {
      text +=
          fmt::format("{:.0f} ", fmt::join(std::span(indices).subspan(corner * width, width), " "));
    }
    polygon.remove_children();
    polygon.set_name("p");
    polygon.text() = text.c_str();
  }
}

} // namespace

std::vector<double> numbers_in(pugi::xml_node element) {
  std::vector<double> numbers;
  std::string_view text = element.child_value();
  while (const std::optional<double> number = to_real(take_word(text))) {
    numbers.push_back(*number);
  }
  return numbers;
}

std::map<std::string, Point> prepare_meshes(pugi::xml_node root, const util::Place &place,
                                            util::Log &log) {
  std::map<std::string, Point> origins;
  for (const pugi::xpath_node &found : root.select_nodes("library_geometries/geometry/mesh")) {
    const pugi::xml_node mesh = found.node();
    Point origin = {};
    const std::vector<Vector3> positions = take_positions(mesh, origin);
    if (origin != Point{}) {
      origins[mesh.parent().attribute("id").value()] = origin;
    }
    for (const pugi::xml_node polygons : mesh.children("polygons")) {
      join_holes_of(polygons, positions, place, log);
    }
  }
  return origins;
}

} // namespace tandem::scene::assimp
