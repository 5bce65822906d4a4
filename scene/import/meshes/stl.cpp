#include "scene/import/meshes/stl.h"

#include "scene/import/common.h"
#include "scene/import/meshes/distinct.h"
#include "scene/import/meshes/faces.h"
#include "scene/import/meshes/plain_model.h"
#include "scene/import/meshes/words.h"
#include "util/files.h"
#include "util/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace tandem::scene {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t stl_title_bytes = 80;
constexpr std::size_t stl_header_bytes = stl_title_bytes + 4;

// The normals in the file are not used: many exporters leave them zero.
struct [[gnu::packed]] StlFacet {
  float normal[3];
  float corners[3][3];
  std::uint16_t color;
};
static_assert(sizeof(StlFacet) == 50);

struct StlModel {
  Mesh mesh;
  Matrix to_file;
};

// STL repeats a vertex for each of its triangles, which would take six times the memory.
class StlWelder {
public:
  void add(const std::array<Point, 3> &corners, const InputFile &file) {
    if (mesh_.triangles.size() == max_mesh_elements) {
      file.fail("the mesh has more than 2^29 triangles");
    }
    // Adding zero turns -0 into 0.
    const auto number_of = [&](const Point &point) {
      return points_.number_of({point[0] + 0.0, point[1] + 0.0, point[2] + 0.0});
    };
    mesh_.triangles.push_back(
        {number_of(corners[0]), number_of(corners[1]), number_of(corners[2])});
  }
  StlModel finish() && {
    Faces faces;
    faces.set_positions(std::move(points_).take_values());
    mesh_.positions = std::move(faces.positions);
    return {std::move(mesh_), faces.to_file};
  }

private:
  Mesh mesh_;
  Distinct<Point> points_;
};

// Five bits a channel. Materialise's programs put "COLOR=" and the part's colour in the title, red
// in the low bits, and clear the top bit of a facet with its own colour. Others do the opposite.
class StlColors {
public:
  explicit StlColors(std::string_view title) {
    constexpr std::string_view mark = "COLOR=";
    const std::size_t start = title.find(mark);
    is_materialise_ = start != std::string_view::npos && start + mark.size() + 3 <= title.size();
    if (is_materialise_) {
      const auto channel = [&](std::size_t i) {
        return static_cast<float>(static_cast<unsigned char>(title[start + mark.size() + i])) / 255;
      };
      part_color_ = {channel(0), channel(1), channel(2)};
    }
  }

  void add(std::uint16_t code) { codes_.push_back(code); }

  void paint(Mesh &mesh) const {
    // Where all are zero, or all ones, the field is only padding.
    const bool is_padding = std::ranges::all_of(codes_, [&](std::uint16_t code) {
      return code == codes_[0] && (code == 0 || code == 0xffff);
    });
    const auto is_own = [&](std::uint16_t code) {
      return !is_padding && (code >> 15 == 0) == is_materialise_;
    };
    if (!is_materialise_ && std::ranges::none_of(codes_, is_own)) {
      return;
    }
    std::vector<Vector3> colors(codes_.size());
    std::ranges::transform(codes_, colors.begin(), [&](std::uint16_t code) {
      const auto channel = [&](int shift) { return static_cast<float>(code >> shift & 31) / 31; };
      const int red = is_materialise_ ? 0 : 10;
      return is_own(code) ? Vector3{channel(red), channel(5), channel(10 - red)} : part_color_;
    });
    make_colors_linear(colors);
    Attribute attribute = {painted_attribute, Domain::Triangle, 3};
    attribute.values.reserve(3 * colors.size());
    for (const Vector3 &color : colors) {
      attribute.values.insert(attribute.values.end(), {color.x, color.y, color.z});
    }
    mesh.attributes.push_back(std::move(attribute));
  }

private:
  bool is_materialise_ = false;
  Vector3 part_color_ = kernel::splat3(neutral_grey);
  std::vector<std::uint16_t> codes_;
};

StlModel read_binary_stl(const std::filesystem::path &path, util::Log &log) {
  InputFile file(path, InputFile::Content::Bytes);
  StlColors colors({file.bytes(stl_title_bytes), stl_title_bytes});
  std::uint32_t stated = 0;
  std::memcpy(&stated, file.bytes(sizeof(stated)), sizeof(stated));
  const std::uint64_t room = file.bytes_left() / sizeof(StlFacet);
  if (stated > room) {
    file.fail(fmt::format("the file is cut short, or is not STL: it says that it has {} triangles, "
                          "but has room for {}",
                          stated, room));
  }
  // A program that writes to a pipe cannot go back to fill in the count.
  const bool is_uncounted = stated == 0 && file.bytes_left() % sizeof(StlFacet) == 0;
  const std::uint64_t count = is_uncounted ? room : stated;
  constexpr std::uint64_t max_spare_facets = 1 << 16;
  if (room - count > std::max(count, max_spare_facets)) {
    file.fail(fmt::format("this is not an STL file: it has room for {} triangles, but says that it "
                          "has {}",
                          room, stated));
  }
  if (stated < room) {
    log.warn_once(file.place(),
                  fmt::format("the file says that it has {} triangles, but has room for {}; {} "
                              "are read",
                              stated, room, count));
  }
  StlWelder welder;
  for (std::uint64_t i = 0; i < count; i++) {
    const char *facet = file.bytes(sizeof(StlFacet));
    std::array<Vector3, 3> corners{};
    std::uint16_t color = 0;
    std::memcpy(corners.data(), facet + offsetof(StlFacet, corners), sizeof(corners));
    std::memcpy(&color, facet + offsetof(StlFacet, color), sizeof(color));
    const auto exact = [&](std::size_t at) {
      return Point{corners[at].x, corners[at].y, corners[at].z};
    };
    welder.add({exact(0), exact(1), exact(2)}, file);
    colors.add(color);
  }
  StlModel model = std::move(welder).finish();
  colors.paint(model.mesh);
  return model;
}

// Line breaks matter only in that they end the name of a solid.
class StlText {
public:
  explicit StlText(const std::filesystem::path &path) : file_(path, InputFile::Content::Text) {}

  StlModel read(util::Log &log) && {
    bool is_closed = false;
    for (std::string word = keyword(); !word.empty(); word = keyword()) {
      if (word == "facet") {
        read_facet();
      } else if (word.starts_with("solid")) {
        skip_name();
      } else if (word.starts_with("end") || word == "color") {
        line_ = {};
      } else {
        file_.fail(fmt::format("{} is where 'facet' or 'endsolid' should be", shown(word)));
      }
      is_closed = word.starts_with("end");
    }
    if (!is_closed) {
      log.warn_once(file_.place(), "there is no 'endsolid', so the file may be cut short");
    }
    return std::move(welder_).finish();
  }

private:
  // Empty at the end of the file.
  std::string_view next_word() {
    std::string_view word = take_word(line_);
    while (word.empty()) {
      const std::optional<std::string_view> line = file_.line();
      if (!line) {
        break;
      }
      line_ = *line;
      word = take_word(line_);
    }
    return word;
  }
  std::string keyword() { return util::lower_case(next_word()); }

  void skip_name() {
    const std::size_t facet = line_.find("facet normal");
    line_.remove_prefix(std::min(facet, line_.size()));
  }

  double coordinate() {
    const std::string_view word = next_word();
    if (word.empty()) {
      file_.fail("the file is cut short in a facet");
    }
    return require_real(word, file_);
  }

  void read_facet() {
    std::array<Point, 3> corners{};
    std::size_t count = 0;
    for (std::string word = keyword(); word != "endfacet"; word = keyword()) {
      if (word == "vertex") {
        corners[count++ % 3] = {coordinate(), coordinate(), coordinate()};
      } else if (word == "normal") {
        coordinate();
        coordinate();
        coordinate();
      } else if (word.empty()) {
        file_.fail("the file is cut short in a facet");
      } else if (word != "outer" && word != "loop" && word != "endloop") {
        file_.fail(fmt::format("{} does not belong in a facet", shown(word)));
      }
    }
    if (count != 3) {
      file_.fail(fmt::format("a facet has {} vertices, but needs 3", count));
    }
    welder_.add(corners, file_);
  }

  InputFile file_;
  std::string_view line_;
  StlWelder welder_;
};

// The title of a binary file may start with "solid" too. But its count, for any mesh that fits in
// memory, or else its first facets, have bytes that text does not.
bool is_text_stl(const std::filesystem::path &path) {
  constexpr std::size_t enough_bytes = stl_header_bytes + 8 * sizeof(StlFacet);
  const std::string start = util::read_file(path, enough_bytes);
  std::string letters = util::lower_case(start);
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  if (!letters.starts_with("solid") && !letters.starts_with("facet")) {
    return false;
  }
  const bool has_control = std::ranges::any_of(start, [](char letter) {
    return is_blank(letter) && letter != ' ' && (letter < '\t' || letter > '\r');
  });
  // UTF-16 has such bytes too.
  return !has_control || letters.find("outerloop") != std::string::npos;
}

} // namespace

Scene read_stl(const std::filesystem::path &path, util::Log &log) {
  auto [mesh, to_file] = is_text_stl(path) ? StlText(path).read(log) : read_binary_stl(path, log);
  mesh.place = {path.string()};
  clean_mesh(mesh, log);
  Scene scene = scene_for_model(UpAxis::Z);
  mesh.slots = {{add_plain_shader(scene, paint_of(mesh))}};
  place_model(scene, std::move(mesh), to_file, log);
  return scene;
}

} // namespace tandem::scene
