#include "scene/import/meshes/obj_materials.h"

#include "scene/import/meshes/faces.h"
#include "scene/import/meshes/mtl_shader.h"
#include "scene/import/meshes/plain_model.h"
#include "scene/import/meshes/words.h"
#include "util/os/paths.h"
#include "util/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::scene {
namespace {

constexpr std::size_t max_mtl_files = 4096;

std::string loose_name(std::string_view name) {
  return util::lower_case(util::join(util::split(bare_name(name), " \t"), " "));
}

// Spaces part the names of a list, but are also found inside them. So where there are extensions,
// those end the names.
std::vector<std::string> library_names(std::string_view text) {
  const bool has_extensions = util::lower_case(text).find(".mtl") != std::string::npos;
  std::vector<std::string> names;
  const char *start = text.data();
  while (!text.empty() && names.size() <= max_mtl_files) {
    const std::string word = util::lower_case(take_word(text));
    if (!has_extensions || text.empty() || word.ends_with(".mtl") || word.ends_with(".mtl\"")) {
      names.emplace_back(bare_name({start, text.data()}));
      start = text.data();
    }
  }
  return names;
}

float longest_side(const Mesh &mesh) {
  Vector3 low = mesh.positions.empty() ? Vector3{} : mesh.positions[0];
  Vector3 high = low;
  for (const Vector3 &position : mesh.positions) {
    low = fmin(low, position);
    high = fmax(high, position);
  }
  return max_component(high - low);
}

} // namespace

ObjMaterials::ObjMaterials(std::filesystem::path obj_path, util::Log &log)
    : obj_path_(std::move(obj_path)), log_(log) {}

bool ObjMaterials::try_to_load(std::string_view name) {
  names_tried_.emplace(name);
  if (names_tried_.size() > max_mtl_files) {
    throw util::InputError({obj_path_.string()},
                           fmt::format("more than {} MTL files are named", max_mtl_files));
  }
  const auto path = finder_.find(obj_path_.parent_path(), std::string(name));
  if (path && loaded_.insert(util::resolved_path(*path)).second) {
    read_mtl(*path, defined_, log_);
  }
  return path.has_value();
}

void ObjMaterials::load(std::string_view text, const util::Place &place) {
  if (text.empty() || names_tried_.contains(std::string(text)) || try_to_load(text)) {
    return;
  }
  for (const std::string &name : library_names(trimmed(before_remark(text)))) {
    if (!try_to_load(name)) {
      lacks_library_ = true;
      log_.warn_once(place, fmt::format("the MTL file {} is missing", shown(name)));
    }
  }
}

Index ObjMaterials::use(std::string_view text, const util::Place &place) {
  const auto [entry, is_new] = use_numbers_.emplace(text, static_cast<Index>(uses_.size()));
  if (is_new) {
    uses_.push_back({entry->first, place});
  }
  if (uses_.size() > max_face_materials) {
    throw util::InputError(place,
                           fmt::format("more than {} materials are used", max_face_materials - 1));
  }
  return entry->second;
}

const MtlMaterial *ObjMaterials::find(const Use &use) {
  if (use.name.empty()) {
    return nullptr;
  }
  if (const auto found = exact_names_.find(use.name); found != exact_names_.end()) {
    return &defined_[found->second];
  }
  // "Material #2 # a comment" has to lose its comment, and not its number.
  const std::string uncommented(trimmed(std::string_view(use.name).substr(0, use.name.rfind('#'))));
  if (const auto found = exact_names_.find(uncommented); found != exact_names_.end()) {
    return &defined_[found->second];
  }
  const std::string name = loose_name(use.name);
  if (const auto found = loose_names_.find(name); found != loose_names_.end()) {
    return &defined_[found->second];
  }
  constexpr std::size_t max_reported = 10;
  const bool means_none = name == "(null)" || name == "none" || name == "default";
  if (!means_none && !lacks_library_ && undefined_count_++ < max_reported) {
    log_.warn_once(use.place, fmt::format("no MTL file has the material {}; it is plain instead",
                                          shown(use.name)));
  }
  return nullptr;
}

std::vector<std::filesystem::path> ObjMaterials::named_images() const {
  std::vector<std::filesystem::path> images;
  for (const MtlMaterial &material : defined_) {
    for (const auto &[statement, texture] : material.textures) {
      images.push_back(util::path_from(std::filesystem::path(texture.place.file).parent_path(),
                                       std::string(bare_name(texture.name))));
    }
  }
  return images;
}

void ObjMaterials::assign(Mesh &mesh, Scene &scene) {
  // People rename an OBJ and its MTL together, and leave the name inside as it was.
  if (loaded_.empty() && uses_.size() > 1) {
    try_to_load(obj_path_.stem().string() + ".mtl");
  }
  for (std::size_t i = 0; i < defined_.size(); i++) {
    exact_names_.emplace(defined_[i].name, i);
    loose_names_.emplace(loose_name(defined_[i].name), i);
  }
  MtlShaderMaker maker(obj_path_.parent_path(), longest_side(mesh), scene.files, log_);
  std::map<const MtlMaterial *, Index> shaders;
  for (MaterialSlot &slot : mesh.slots) {
    const MtlMaterial *material = find(uses_[slot.shader]);
    const auto [entry, is_new] =
        shaders.emplace(material, static_cast<Index>(scene.shaders.size()));
    if (is_new && material != nullptr) {
      scene.shaders.push_back(maker.make(*material, paint_of(mesh)));
    } else if (is_new) {
      add_plain_shader(scene, paint_of(mesh));
    }
    slot.shader = entry->second;
  }
}

} // namespace tandem::scene
