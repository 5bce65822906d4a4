#include "scene/import/fbx/geometry.h"

#include "scene/import/meshes/distinct.h"
#include "scene/import/meshes/faces.h"
#include "scene/import/meshes/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tandem::scene::fbx {
namespace {

struct Corner {
  std::size_t polygon = 0;
  std::size_t number = 0;
  std::size_t control_point = 0;
};

// Values for corners, vertices or polygons, stored directly or through indices.
class Layer {
public:
  Layer(Document &document, const Record &layer, const char *values, const char *indices,
        std::size_t width)
      : document_(&document), width_(width), numbers_(document.numbers(layer[values])) {
    if (layer["ReferenceInformationType"].text().starts_with("Index") && indices != nullptr) {
      indices_ = document.numbers(layer[indices]);
    }
    const std::string_view mapping = layer["MappingInformationType"].text();
    if (mapping == "ByPolygonVertex") {
      key_ = &Corner::number;
    } else if (mapping == "ByPolygon") {
      key_ = &Corner::polygon;
    } else if (mapping.starts_with("ByVert") || mapping == "ByControlPoint") {
      key_ = &Corner::control_point;
    } else if (mapping != "AllSame") {
      numbers_.clear();
    }
  }

  [[nodiscard]] std::size_t size() const { return numbers_.size() / width_; }
  [[nodiscard]] float number(std::size_t index, std::size_t part = 0) const {
    return static_cast<float>(numbers_[index * width_ + part]);
  }
  [[nodiscard]] Vector3 vector(std::size_t index) const {
    return {number(index), number(index, 1), number(index, 2)};
  }

  // NO_INDEX if the corner has no value.
  [[nodiscard]] Index index_at(const Corner &corner) const {
    if (numbers_.empty()) {
      return NO_INDEX;
    }
    const std::size_t key = key_ != nullptr ? corner.*key_ : 0;
    const double index = indices_.empty()        ? static_cast<double>(key)
                         : key < indices_.size() ? indices_[key]
                                                 : HUGE_VAL;
    if (index >= 0 && index < static_cast<double>(size())) {
      return static_cast<Index>(index);
    }
    if (index != -1 && !std::exchange(has_warned_, true)) {
      document_->warn("some corners have no normal, UV, colour or material: a list is too short");
    }
    return NO_INDEX;
  }
  [[nodiscard]] double number_at(const Corner &corner) const {
    const Index index = index_at(corner);
    return index != NO_INDEX ? numbers_[index] : 0;
  }

private:
  Document *document_;
  std::size_t width_;
  std::vector<double> numbers_;
  std::vector<double> indices_;
  std::size_t Corner::*key_ = nullptr;
  mutable bool has_warned_ = false;
};

class GeometryReader {
public:
  GeometryReader(Document &document, const Record &record,
                 std::span<const std::string_view> uv_sets)
      : document_(document), record_(record),
        normals_(document, record["LayerElementNormal"], "Normals", "NormalsIndex", 3),
        colors_(document, record["LayerElementColor"], "Colors", "ColorIndex", 4),
        materials_(document, record["LayerElementMaterial"], "Materials", nullptr, 1),
        groups_(document, record["LayerElementSmoothing"], "Smoothing", nullptr, 1),
        holes_(document, record["LayerElementHole"], "Hole", nullptr, 1) {
    faces_.place = document.place();
    read_positions();
    for (std::size_t i = 0; i < normals_.size(); i++) {
      faces_.normals.values.push_back(normals_.vector(i));
    }
    for (const std::string_view name : uv_sets) {
      material_uvs_.push_back(&uv_set_named(name));
    }
    // Exporters fill a set of colours that was never painted with black.
    for (std::size_t i = 0; i < colors_.size() && !is_painted_; i++) {
      is_painted_ = max_component(colors_.vector(i)) > 0;
    }
    // Without normals, only a mesh with no hard edge at all is known to be smooth.
    const Record &smoothing = record["LayerElementSmoothing"];
    if (normals_.size() == 0 && smoothing["MappingInformationType"].text() == "ByEdge") {
      is_smooth_ = std::ranges::count(document.numbers(smoothing["Smoothing"]), 0) == 0;
    }
  }

  Geometry read() && {
    // The last corner of each polygon has its bits inverted.
    const std::vector<double> corners = document_.numbers(record_["PolygonVertexIndex"]);
    constexpr std::size_t bytes_a_corner = 24;
    document_.spend(corners.size(), bytes_a_corner);
    for (std::size_t first = 0, end = 1, polygon = 0; end <= corners.size(); end++) {
      if (corners[end - 1] < 0 || end == corners.size()) {
        add_polygon({polygon++, first}, std::span(corners).subspan(first, end - first));
        first = end;
      }
    }
    Geometry made = {.to_file = faces_.to_file, .control_point_count = faces_.positions.size()};
    const std::vector<Painted> painted = std::move(painted_).take_values();
    if (is_painted_) {
      const std::vector<Vector3> positions = std::exchange(faces_.positions, {});
      for (const auto &[control_point, color] : painted) {
        faces_.positions.push_back(positions[control_point]);
        faces_.vertex_colors.push_back(color);
      }
      make_colors_linear(faces_.vertex_colors);
    }
    made.mesh = mesh_from_faces(faces_, document_.log(), &made.control_points);
    for (Index &position : made.control_points) {
      position = is_painted_ ? painted[position].control_point : position;
    }
    return made;
  }

private:
  struct UvSet {
    Layer layer;
    Index first; // Among the faces' UVs.
  };
  struct Painted {
    Index control_point;
    Vector3 color;
  };

  void read_positions() {
    const std::vector<double> numbers = document_.numbers(record_["Vertices"]);
    std::vector<Point> points(numbers.size() / 3);
    for (std::size_t i = 0; i < points.size(); i++) {
      points[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
    }
    faces_.set_positions(points);
  }

  // The first, if none has the name.
  const UvSet &uv_set_named(std::string_view name) {
    document_.spend(record_.children.size(), sizeof(Record));
    const auto named = std::ranges::find_if(record_.children, [&](const Record &layer) {
      return layer.name == "LayerElementUV" && !name.empty() && layer["Name"].text() == name;
    });
    const Record &layer = named != record_.children.end() ? *named : record_["LayerElementUV"];
    if (!uv_sets_.contains(&layer)) {
      UvSet set = {{document_, layer, "UV", "UVIndex", 2},
                   static_cast<Index>(faces_.uvs.values.size())};
      for (std::size_t i = 0; i < set.layer.size(); i++) {
        faces_.uvs.values.push_back({set.layer.number(i), set.layer.number(i, 1)});
      }
      uv_sets_.emplace(&layer, std::move(set));
    }
    return uv_sets_.at(&layer);
  }

  void add_polygon(Corner corner, std::span<const double> indices) {
    if (indices.size() < 3) {
      document_.warn("points and lines have no area, and are left out");
      return;
    }
    if (holes_.number_at(corner) != 0) {
      return;
    }
    const double stated = materials_.number_at(corner);
    const bool exists = stated >= 0 && stated < static_cast<double>(material_uvs_.size());
    const auto material = static_cast<Index>(exists ? stated : 0);
    const Index group = is_smooth_ ? 1 : bits_of_group(groups_.number_at(corner));
    if (material != faces_.runs.back().material || group != faces_.runs.back().smoothing_group) {
      FaceRun &run = faces_.new_run();
      run = {run.first_face, material, group};
    }
    for (const double index : indices) {
      const double control_point = index < 0 ? -index - 1 : index;
      if (!(control_point >= 0 && control_point < static_cast<double>(faces_.positions.size()))) {
        document_.fail(fmt::format("vertex index {} is out of range: the mesh has {}",
                                   control_point, faces_.positions.size()));
      }
      corner.control_point = static_cast<std::size_t>(control_point);
      add_corner(corner, *material_uvs_[material]);
      corner.number++;
    }
    faces_.end_face(indices.size());
  }

  static Index bits_of_group(double group) {
    return std::abs(group) < 0x1p32 ? static_cast<Index>(static_cast<std::int64_t>(group)) : 0;
  }

  void add_corner(const Corner &corner, const UvSet &uvs) {
    auto position = static_cast<Index>(corner.control_point);
    if (is_painted_) {
      const Index color = colors_.index_at(corner);
      position = painted_.number_of(
          {position, color != NO_INDEX ? colors_.vector(color) : Vector3{1, 1, 1}});
    }
    if (const Index normal = normals_.index_at(corner); normal != NO_INDEX) {
      faces_.normals.refer(faces_.vertices.size(), normal);
    }
    if (const Index uv = uvs.layer.index_at(corner); uv != NO_INDEX) {
      faces_.uvs.refer(faces_.vertices.size(), uvs.first + uv);
    }
    faces_.vertices.push_back(position);
  }

  Document &document_;
  const Record &record_;
  Layer normals_, colors_, materials_, groups_, holes_;
  std::map<const Record *, UvSet> uv_sets_;
  std::vector<const UvSet *> material_uvs_;
  bool is_painted_ = false;
  bool is_smooth_ = false;
  Distinct<Painted> painted_;
  Faces faces_;
};

} // namespace

Geometry read_geometry(Document &document, const Element &geometry,
                       std::span<const std::string_view> uv_sets) {
  if (uv_sets.size() >= max_face_materials) {
    document.fail(fmt::format("a mesh has more than {} materials", max_face_materials - 1));
  }
  const Record &record = *geometry.record;
  if (record["Smoothness"].value().number() >= 2) {
    document.warn("meshes are not subdivided; export them with the smoothing applied");
  }
  return GeometryReader(document, record, uv_sets).read();
}

} // namespace tandem::scene::fbx
