// Matches the materials that an OBJ file uses with those of its MTL files.
#pragma once

#include "scene/import/meshes/mtl.h"
#include "scene/model/scene.h"
#include "util/file_finder.h"

#include <map>
#include <set>

namespace tandem::scene {

class ObjMaterials {
public:
  ObjMaterials(std::filesystem::path obj_path, util::Log &log);

  // Each takes the rest of its statement: `mtllib`, and `usemtl`. Material 0 is none.
  void load(std::string_view text, const util::Place &place);
  Index use(std::string_view text, const util::Place &place);

  // Makes shaders for the mesh's slots, which until now hold numbers from use().
  void assign(Mesh &mesh, Scene &scene);

  [[nodiscard]] const std::set<std::filesystem::path> &libraries() const { return loaded_; }
  // Of all their materials, used or not, as they are written.
  [[nodiscard]] std::vector<std::filesystem::path> named_images() const;

private:
  struct Use {
    std::string name;
    util::Place place;
  };

  bool try_to_load(std::string_view name);
  const MtlMaterial *find(const Use &use);

  std::filesystem::path obj_path_;
  util::Log &log_;
  util::FileFinder finder_{log_};
  std::set<std::string> names_tried_;
  std::set<std::filesystem::path> loaded_;
  bool lacks_library_ = false;
  std::vector<MtlMaterial> defined_;
  std::map<std::string, std::size_t> exact_names_;
  std::map<std::string, std::size_t> loose_names_;
  std::vector<Use> uses_ = {{}};
  std::map<std::string, Index, std::less<>> use_numbers_ = {{"", 0}};
  std::size_t undefined_count_ = 0;
};

} // namespace tandem::scene
