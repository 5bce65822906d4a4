#include "scene/import/meshes/ply.h"

#include "scene/import/common.h"
#include "scene/import/meshes/faces.h"
#include "scene/import/meshes/plain_model.h"
#include "scene/import/meshes/ply_record.h"
#include "scene/import/meshes/words.h"
#include "util/file_finder.h"
#include "util/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace tandem::scene {
namespace {

// Three properties of a record that make a vector.
struct PlyVector {
  std::optional<std::size_t> x, y, z;
  double scale = 1;

  explicit operator bool() const { return x && y && z; }
  [[nodiscard]] Point exact(const PlyRecord &record) const {
    return {record.number(*x) * scale, record.number(*y) * scale, record.number(*z) * scale};
  }
  [[nodiscard]] Vector3 of(const PlyRecord &record) const { return rounded(exact(record)); }
};

PlyVector find_ply_color(const PlyRecord &record) {
  PlyVector color = {record.find_number({"red", "diffuse_red", "r"}),
                     record.find_number({"green", "diffuse_green", "g"}),
                     record.find_number({"blue", "diffuse_blue", "b"})};
  if (color) {
    const PlyType type = record.element().properties[*color.x].type;
    color.scale = type.kind == PlyType::Kind::Real ? 1 : type.bytes == 2 ? 1.0 / 65535 : 1.0 / 255;
  }
  return color;
}

class PlyParser {
public:
  PlyParser(InputFile &file, const PlyHeader &header, util::Log &log)
      : file_(file), header_(header), log_(log) {
    faces_.place = {file.place().file};
  }

  Faces read() && {
    count_vertices();
    UnknownWords unknown(log_);
    for (const PlyElement &element : header_.elements) {
      PlyRecord record(file_, header_.format, element, log_);
      if (element.count == 0) {
        continue;
      }
      if (element.name == "vertex") {
        read_vertices(record);
      } else if (element.name == "face") {
        read_faces(record);
      } else if (element.name == "tristrips") {
        read_strips(record);
      } else {
        unknown.report("element", element.name, faces_.place);
        while (record.next()) {
        }
      }
    }
    check_end();
    faces_.uvs.by_vertex = faces_.uvs.indices.empty() && !faces_.uvs.values.empty();
    if (!faces_.face_colors.empty()) {
      make_colors_linear(faces_.face_colors);
      faces_.face_colors.resize(faces_.sizes.size(), {1, 1, 1});
    }
    make_colors_linear(faces_.vertex_colors);
    return std::move(faces_);
  }

private:
  // Faces may come first.
  void count_vertices() {
    for (const PlyElement &element : header_.elements) {
      if (element.name == "vertex" && element.count > 0) {
        if (vertex_count_ > 0 || element.count > max_mesh_elements) {
          throw util::InputError(faces_.place, "there must be one list of at most 2^29 vertices");
        }
        vertex_count_ = element.count;
      }
    }
  }

  // Counts that are too low would otherwise lose faces without a word.
  void check_end() {
    constexpr std::uint64_t line_ending_bytes = 2;
    bool has_more = header_.format != PlyFormat::Text && file_.bytes_left() > line_ending_bytes;
    while (header_.format == PlyFormat::Text && !has_more && file_.bytes_left() > 0) {
      has_more = !trimmed(without_comment(file_.line().value_or(""))).empty();
    }
    if (has_more) {
      log_.warn_once(file_.place(), "there is more data than the header declares; it is ignored");
    }
  }

  void read_vertices(PlyRecord &record) {
    const PlyVector position = {record.find_number({"x"}), record.find_number({"y"}),
                                record.find_number({"z"})};
    if (!position) {
      throw util::InputError(faces_.place, "the vertices lack x, y or z");
    }
    const PlyVector normal = {record.find_number({"nx", "normal_x"}),
                              record.find_number({"ny", "normal_y"}),
                              record.find_number({"nz", "normal_z"})};
    const PlyVector color = find_ply_color(record);
    const auto u = record.find_number({"s", "u", "texture_u", "texture_s"});
    const auto v = record.find_number({"t", "v", "texture_v", "texture_t"});
    const bool has_uvs = u && v && faces_.uvs.values.empty();
    faces_.normals.by_vertex = static_cast<bool>(normal);
    std::vector<Point> points;
    while (record.next()) {
      points.push_back(position.exact(record));
      if (normal) {
        faces_.normals.values.push_back(normal.of(record));
      }
      if (color) {
        faces_.vertex_colors.push_back(color.of(record));
      }
      if (has_uvs) {
        faces_.uvs.values.push_back(
            {static_cast<float>(record.number(*u)), static_cast<float>(record.number(*v))});
      }
    }
    faces_.set_positions(points);
  }

  std::size_t find_corners(PlyRecord &record) const {
    const auto corners = record.find_list({"vertex_indices", "vertex_index"});
    if (!corners) {
      throw util::InputError(faces_.place, "the faces have no list 'vertex_indices'");
    }
    return *corners;
  }

  void add_face(std::span<const double> corners, const PlyRecord &record) {
    for (const double index : corners) {
      if (!(index >= 0 && index < static_cast<double>(vertex_count_)) ||
          index != static_cast<Index>(index)) {
        record.fail(
            fmt::format("vertex index {} is out of range: the file has {}", index, vertex_count_));
      }
      faces_.vertices.push_back(static_cast<Index>(index));
    }
    faces_.end_face(corners.size());
  }

  void read_faces(PlyRecord &record) {
    const std::size_t corners = find_corners(record);
    const auto uvs = record.find_list({"texcoord"});
    const auto texture = record.find_number({"texnumber"});
    const PlyVector color = find_ply_color(record);
    while (record.next()) {
      const std::size_t size = record.list(corners).size();
      if (size < 3) {
        log_.warn_once(file_.place(), "faces of fewer than 3 corners are left out");
        continue;
      }
      if (texture) {
        choose_texture(record.number(*texture));
      }
      if (uvs && !record.list(*uvs).empty()) {
        add_corner_uvs(record.list(*uvs), size, record);
      }
      add_face(record.list(corners), record);
      if (color) {
        faces_.face_colors.resize(faces_.sizes.size());
        faces_.face_colors.back() = color.of(record);
      }
    }
  }

  // The material after the last texture's has none.
  void choose_texture(double number) {
    const auto count = static_cast<double>(header_.texture_files.size());
    const auto material = static_cast<Index>(number >= 0 && number < count ? number : count);
    if (material != faces_.runs.back().material) {
      faces_.new_run().material = material;
    }
  }

  void add_corner_uvs(std::span<const double> numbers, std::size_t size, const PlyRecord &record) {
    if (numbers.size() != 2 * size) {
      record.fail(fmt::format("'texcoord' has {} numbers for {} corners", numbers.size(), size));
    }
    for (std::size_t i = 0; i < size; i++) {
      faces_.uvs.refer(faces_.vertices.size() + i, static_cast<Index>(faces_.uvs.values.size()));
      faces_.uvs.values.push_back(
          {static_cast<float>(numbers[2 * i]), static_cast<float>(numbers[2 * i + 1])});
    }
  }

  // An index of -1 starts a new strip, and a repeated one turns a corner.
  void read_strips(PlyRecord &record) {
    const std::size_t corners = find_corners(record);
    while (record.next()) {
      const std::span<const double> strip = record.list(corners);
      std::size_t length = 0;
      for (std::size_t i = 0; i < strip.size(); i++) {
        length = strip[i] == -1 ? 0 : length + 1;
        if (length < 3) {
          continue;
        }
        const std::size_t swapped = length % 2 == 0 ? 1 : 0;
        const std::array face = {strip[i - 2 + swapped], strip[i - 1 - swapped], strip[i]};
        if (face[0] != face[1] && face[1] != face[2] && face[2] != face[0]) {
          add_face(face, record);
        }
      }
    }
  }

  InputFile &file_;
  const PlyHeader &header_;
  util::Log &log_;
  Faces faces_;
  std::uint64_t vertex_count_ = 0;
};

// A scan has many small faces that nearly agree with their neighbours. A machined part has most of
// its area in faces that end at sharp edges, and would look melted if it were smooth.
bool looks_scanned(const Mesh &mesh) {
  constexpr std::size_t min_triangles = 1000;
  constexpr float gentle = 0.9f; // The cosine of 26 degrees.
  constexpr double min_gentle_share = 0.8;
  if (mesh.triangles.size() < min_triangles) {
    return false;
  }
  const auto area_vector = [&](const std::array<Index, 3> &triangle) {
    const Vector3 first = mesh.positions[triangle[0]];
    return cross(mesh.positions[triangle[1]] - first, mesh.positions[triangle[2]] - first);
  };
  std::vector<Vector3> sums(mesh.positions.size());
  for (const auto &triangle : mesh.triangles) {
    const Vector3 normal = normalize_or(area_vector(triangle), {});
    for (const Index vertex : triangle) {
      sums[vertex] += normal;
    }
  }
  double area = 0;
  double gentle_area = 0;
  for (const auto &triangle : mesh.triangles) {
    const Vector3 vector = area_vector(triangle);
    const float size = length(vector);
    const bool is_gentle = std::all_of(triangle.begin(), triangle.end(), [&](Index vertex) {
      return dot(sums[vertex], vector) > gentle * size * length(sums[vertex]);
    });
    area += size;
    gentle_area += is_gentle ? size : 0;
  }
  return gentle_area > min_gentle_share * area;
}

void assign_ply_shaders(const std::filesystem::path &path, const std::vector<std::string> &textures,
                        Mesh &mesh, Scene &scene, util::Log &log) {
  const bool has_uvs =
      std::ranges::count(mesh.attributes, std::string(uv_attribute), &Attribute::name) != 0;
  util::FileFinder finder(log);
  const auto make_shader = [&](Index material) {
    if (material < textures.size() && has_uvs) {
      if (const auto image = finder.find(path.parent_path(), textures[material])) {
        return add_textured_shader(scene, *image);
      }
      log.warn_once(mesh.place,
                    fmt::format("the texture {} is missing", shown(textures[material])));
    }
    return add_plain_shader(scene, paint_of(mesh));
  };
  std::map<Index, Index> shaders;
  for (MaterialSlot &slot : mesh.slots) {
    if (!shaders.contains(slot.shader)) {
      shaders[slot.shader] = make_shader(slot.shader);
    }
    slot.shader = shaders[slot.shader];
  }
}

} // namespace

Scene read_ply(const std::filesystem::path &path, util::Log &log) {
  if (!util::lower_case(trimmed(TextStart(path).text).substr(0, 3)).starts_with("ply")) {
    throw util::InputError({path.string(), 1},
                           "this is not a PLY file: it does not start with 'ply'");
  }
  InputFile file(path, InputFile::Content::Text);
  const PlyHeader header = read_ply_header(file);
  if (header.texture_files.size() >= max_face_materials) {
    file.fail(fmt::format("more than {} textures are named", max_face_materials - 1));
  }
  if (header.format != PlyFormat::Text) {
    file.forget_line();
  }
  bool has_normals = false;
  Matrix to_file;
  Mesh mesh = [&] {
    const Faces faces = PlyParser(file, header, log).read();
    has_normals = !std::ranges::all_of(faces.normals.values, kernel::is_zero);
    to_file = faces.to_file;
    return mesh_from_faces(faces, log);
  }();
  if (!has_normals && looks_scanned(mesh)) {
    for (MaterialSlot &slot : mesh.slots) {
      slot.smooth = true;
    }
  }
  Scene scene = scene_for_model(UpAxis::Z);
  assign_ply_shaders(path, header.texture_files, mesh, scene, log);
  place_model(scene, std::move(mesh), to_file, log);
  return scene;
}

} // namespace tandem::scene
