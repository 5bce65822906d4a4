// tinyobjloader is not used: it reads a word that is no number as zero, does not join continued
// lines, and neither refuses an index past the end nor says on which line it is.
#include "scene/import/meshes/obj.h"

#include "scene/import/common.h"
#include "scene/import/meshes/faces.h"
#include "scene/import/meshes/obj_materials.h"
#include "scene/import/meshes/plain_model.h"
#include "scene/import/meshes/words.h"
#include "util/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

namespace tandem::scene {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// Turns OBJ's numbers for one kind of element into indices. A face may come before its vertices,
// so the highest number is checked at the end.
class ObjNumbering {
public:
  explicit ObjNumbering(const char *kind) : kind_(kind) {}

  Index resolve(std::string_view word, std::size_t count_so_far, const InputFile &file) {
    const std::int64_t number = require_whole(word, file);
    const auto count = static_cast<std::int64_t>(count_so_far);
    if (number == 0 || number < -count) {
      file.fail(fmt::format("{} index {} is out of range: {}", kind_, number,
                            number == 0 ? "indices start at 1"
                                        : fmt::format("there are {} so far", count)));
    }
    if (number > highest_) {
      highest_ = number;
      highest_line_ = file.place().line;
    }
    return static_cast<Index>(number < 0 ? count + number : number - 1);
  }

  void check(std::size_t count, const InputFile &file) const {
    if (static_cast<std::size_t>(highest_) > count) {
      throw util::InputError(
          {file.place().file, highest_line_},
          fmt::format("{} index {} is out of range: the file has {}", kind_, highest_, count));
    }
  }

private:
  const char *kind_;
  std::int64_t highest_ = 0;
  int highest_line_ = 0;
};

bool last_corner_lacks_parts(std::string_view corners) {
  const std::string_view first = take_word(corners);
  std::string_view last = first;
  for (std::string_view word = first; !word.empty(); word = take_word(corners)) {
    last = word;
  }
  return std::ranges::count(last, '/') < std::ranges::count(first, '/') ||
         (last.ends_with('/') && !first.ends_with('/'));
}

class ObjParser {
public:
  ObjParser(const std::filesystem::path &path, ObjMaterials &materials, util::Log &log)
      : file_(path, InputFile::Content::Text), materials_(materials), log_(log), unknown_(log) {
    faces_.place = file_.place();
  }

  Faces read() && {
    while (const auto line = file_.joined_line()) {
      read_statement(*line);
    }
    faces_.set_positions(std::exchange(points_, {}));
    if (faces_.positions.empty() && unknown_.any()) {
      throw util::InputError(faces_.place, "this is not an OBJ file: it has no vertices");
    }
    vertex_numbers_.check(faces_.positions.size(), file_);
    check_optional(faces_.uvs, uv_numbers_, "texture coordinates");
    check_optional(faces_.normals, normal_numbers_, "normals");
    finish_colors();
    return std::move(faces_);
  }

private:
  void read_statement(std::string_view line) {
    std::string_view rest = without_comment(line);
    const std::string_view keyword = take_word(rest);
    if (keyword == "v") {
      read_vertex(rest);
    } else if (keyword == "f" || keyword == "fo") {
      read_face(rest);
    } else if (keyword == "vn") {
      read_numbers(rest, 3);
      append(faces_.normals.values, rounded({numbers_[0], numbers_[1], numbers_[2]}));
    } else if (keyword == "vt") {
      const std::size_t count = read_numbers(rest, 1);
      append(faces_.uvs.values,
             {static_cast<float>(numbers_[0]), count > 1 ? static_cast<float>(numbers_[1]) : 0});
    } else if (keyword == "s") {
      read_smoothing(take_word(rest));
    } else if (!keyword.empty()) {
      // A name may have a # in it.
      read_other(util::lower_case(keyword), line.substr(rest.data() - line.data()));
    }
  }

  void read_other(const std::string &keyword, std::string_view rest) {
    if (keyword == "usemtl") {
      faces_.new_run().material = materials_.use(trimmed(rest), file_.place());
    } else if (keyword == "mtllib") {
      materials_.load(trimmed(rest), file_.place());
    } else if (is_one_of(keyword, {"v", "vt", "vn", "f", "s"})) {
      read_statement(keyword + std::string(rest));
    } else if (keyword == "p" || keyword == "l") {
      log_.warn_once(file_.place(), "points and lines have no area, and are left out");
    } else if (is_one_of(keyword, {"vp", "cstype", "deg", "bmat", "step", "curv", "curv2", "surf",
                                   "parm", "trim", "hole", "scrv", "sp", "end", "con"})) {
      log_.warn_once(file_.place(), "free-form curves and surfaces are not supported, and are left "
                                    "out; export them as polygons");
    } else if (keyword == "call" || keyword == "csh") {
      log_.warn_once(file_.place(), "'call' and 'csh' are never carried out");
    } else if (!is_one_of(keyword, {"o", "g", "mg", "bevel", "c_interp", "d_interp", "lod"})) {
      if (rest.find('\0') != std::string_view::npos) {
        file_.fail(
            "this is not an OBJ file: it has binary data, or UTF-16 with no byte order mark");
      }
      unknown_.report("statement", keyword, file_.place());
    }
  }

  template <class Value> void append(std::vector<Value> &values, Value value) {
    if (values.size() == max_mesh_elements) {
      file_.fail("the file has more than 2^29 vertices, normals or texture coordinates");
    }
    values.push_back(value);
  }

  // Into numbers_, as far as there is room. Returns how many there are.
  std::size_t read_numbers(std::string_view text, std::size_t least) {
    for (std::size_t count = 0;; count++) {
      const std::string_view word = take_word(text);
      if (word.empty() && count >= least) {
        return count;
      }
      numbers_[std::min(count, numbers_.size() - 1)] = require_real(word, file_);
    }
  }

  // A fourth number is a weight, which only free-form surfaces use; a seventh is an alpha.
  void read_vertex(std::string_view text) {
    const std::size_t count = read_numbers(text, 3);
    if (count == 5 || count > 7) {
      file_.fail(fmt::format("a vertex has {} numbers, but needs 3, or 6 with a colour", count));
    }
    append(points_, {numbers_[0], numbers_[1], numbers_[2]});
    if (count >= 6) {
      faces_.vertex_colors.resize(points_.size());
      faces_.vertex_colors.back() = rounded({numbers_[3], numbers_[4], numbers_[5]});
      has_color_.resize(points_.size());
      has_color_.back() = true;
    }
  }

  void read_face(std::string_view text) {
    std::string_view ahead = text;
    take_word(ahead);
    take_word(ahead);
    if (take_word(ahead).empty()) {
      if (file_.line_was_cut()) {
        file_.fail("the file is cut short in a face");
      }
      log_.warn_once(file_.place(), "faces of fewer than 3 corners are left out");
      return;
    }
    if (file_.line_was_cut() && last_corner_lacks_parts(text)) {
      file_.fail("the file is cut short in a face");
    }
    const std::size_t first = faces_.vertices.size();
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
      read_corner(word);
    }
    faces_.end_face(faces_.vertices.size() - first);
  }

  // One of v, v/vt, v//vn and v/vt/vn.
  void read_corner(std::string_view word) {
    const auto take_part = [&] {
      const std::string_view part = word.substr(0, word.find('/'));
      word.remove_prefix(std::min(part.size() + 1, word.size()));
      return part;
    };
    const std::size_t corner = faces_.vertices.size();
    faces_.vertices.push_back(vertex_numbers_.resolve(take_part(), points_.size(), file_));
    // Some exporters write 0 for none.
    if (const std::string_view uv = take_part(); !uv.empty() && uv != "0") {
      faces_.uvs.refer(corner, uv_numbers_.resolve(uv, faces_.uvs.values.size(), file_));
    }
    if (!word.empty() && word != "0") {
      const std::size_t count = faces_.normals.values.size();
      faces_.normals.refer(corner, normal_numbers_.resolve(word, count, file_));
    }
  }

  void read_smoothing(std::string_view word) {
    const std::string name = util::lower_case(word);
    const bool is_off = is_one_of(name, {"", "off", "null"});
    const std::int64_t group = is_off ? 0 : name == "on" ? 1 : require_whole(word, file_);
    faces_.new_run().smoothing_group = static_cast<Index>(group);
  }

  // Some exporters write 1/1/1 even when they write no such values at all.
  template <class Value>
  void check_optional(CornerValues<Value> &list, const ObjNumbering &numbers, const char *kind) {
    if (list.values.empty() && list.is_used()) {
      log_.warn_once(faces_.place, fmt::format("faces refer to {}, but the file has none", kind));
      list = {};
      return;
    }
    numbers.check(list.values.size(), file_);
  }

  void finish_colors() {
    std::vector<Vector3> &colors = faces_.vertex_colors;
    if (colors.empty()) {
      return;
    }
    make_colors_linear(colors);
    colors.resize(faces_.positions.size());
    has_color_.resize(colors.size());
    for (std::size_t i = 0; i < colors.size(); i++) {
      colors[i] = has_color_[i] ? colors[i] : Vector3{1, 1, 1};
    }
  }

  InputFile file_;
  ObjMaterials &materials_;
  util::Log &log_;
  UnknownWords unknown_;
  Faces faces_;
  std::vector<bool> has_color_;
  std::vector<Point> points_;
  std::array<double, 7> numbers_{};
  ObjNumbering vertex_numbers_{"vertex"};
  ObjNumbering uv_numbers_{"texture coordinate"};
  ObjNumbering normal_numbers_{"normal"};
};

// OBJ has no signature. A long file's first lines must have a statement, or be mostly comments.
bool may_be_obj(const TextStart &start) {
  std::ptrdiff_t comments_over_others = 0;
  for (const std::string &line : util::split(start.text, "\r\n")) {
    std::string_view rest = line;
    const std::string keyword = util::lower_case(take_word(rest));
    if (is_one_of(keyword, {"v", "vt", "vn", "f", "o", "g", "mtllib", "usemtl"})) {
      return !start.is_binary();
    }
    comments_over_others += keyword.empty() || keyword[0] == '#' ? 1 : -1;
  }
  return start.is_whole || (comments_over_others >= 0 && !start.is_binary());
}

} // namespace

Scene read_obj(const std::filesystem::path &path, util::Log &log,
               std::vector<std::filesystem::path> *libraries_read,
               std::vector<std::filesystem::path> *named_images) {
  if (!may_be_obj(TextStart(path))) {
    throw util::InputError({path.string()}, "this is not an OBJ file: it does not start as one");
  }
  Scene scene = scene_for_model(UpAxis::Y);
  ObjMaterials materials(path, log);
  Matrix to_file;
  Mesh mesh = [&] {
    const Faces faces = ObjParser(path, materials, log).read();
    to_file = faces.to_file;
    return mesh_from_faces(faces, log);
  }();
  materials.assign(mesh, scene);
  place_model(scene, std::move(mesh), to_file, log);
  if (libraries_read != nullptr) {
    libraries_read->assign(materials.libraries().begin(), materials.libraries().end());
  }
  if (named_images != nullptr) {
    *named_images = materials.named_images();
  }
  return scene;
}

} // namespace tandem::scene
