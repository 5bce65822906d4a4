#include "scene/import/import.h"

#include "scene/archive/archive.h"
#include "scene/import/assimp/assimp.h"
#include "scene/import/cycles_xml.h"
#include "scene/import/fbx/fbx.h"
#include "scene/import/gltf/gltf.h"
#include "scene/import/meshes/obj.h"
#include "scene/import/meshes/ply.h"
#include "scene/import/meshes/stl.h"
#include "scene/import/vdb/vdb.h"
#include "util/files.h"
#include "util/text.h"

#include <fmt/format.h>

namespace tandem::scene {
namespace {

// The usual extension of the file's format. A signature counts for more than the file's name.
std::string format_extension(const std::filesystem::path &path) {
  static constexpr std::array<std::pair<std::string_view, const char *>, 7> signatures = {{
      {"glTF", ".glb"},
      {"\x89TANDEM", ".tandem"},
      {"ply\n", ".ply"},
      {"ply\r", ".ply"},
      {"Kaydara FBX", ".fbx"},
      {"<cycles", ".xml"},
      {vdb_signature, ".vdb"},
  }};
  const std::string start = util::read_file(path, 32);
  if (start.empty()) {
    throw util::InputError({path.string()}, "the file is empty");
  }
  if (start.starts_with("version https://git-lfs")) {
    throw util::InputError({path.string()},
                           "this is only a Git LFS pointer; 'git lfs pull' fetches the file");
  }
  std::string extension = util::lower_case(path.extension().string());
  for (const auto &[signature, usual] : signatures) {
    // A binary STL may start with anything.
    if (start.starts_with(signature) && extension != ".stl") {
      return usual;
    }
  }
  return extension;
}

Imported read_by_format(const std::filesystem::path &path, const ImportChoices &choices,
                        util::Log &log) {
  const std::string extension = format_extension(path);
  if (extension == ".gltf" || extension == ".glb" || extension == ".vrm") {
    return read_gltf(path, choices, log);
  }
  if (!choices.scene.empty() || !choices.variant.empty()) {
    throw util::InputError({path.string()}, "only glTF has scenes and variants to choose from");
  }
  if (extension == ".obj") {
    Imported imported = {.format = "OBJ"};
    imported.scene = read_obj(path, log, &imported.sources, &imported.named_images);
    return imported;
  }
  if (extension == ".ply") {
    return {read_ply(path, log), "PLY"};
  }
  if (extension == ".stl") {
    return {read_stl(path, log), "STL"};
  }
  if (extension == ".fbx") {
    return {read_fbx(path, log), "FBX"};
  }
  if (extension == ".dae") {
    return {read_collada(path, log), "Collada"};
  }
  if (extension == ".vdb") {
    return {read_vdb(path, log), "OpenVDB"};
  }
  if (extension == ".tandem") {
    return {read_archive(path, log), "Tandem"};
  }
  // Cycles XML goes by any name.
  constexpr std::size_t room_for_mark_and_spaces = 256;
  const std::string start = util::read_file(path, room_for_mark_and_spaces);
  const std::size_t first =
      start.find_first_not_of(std::string(" \t\r\n\xef\xbb\xbf\xff\xfe\0", 10));
  if (extension == ".xml" || first == std::string::npos || start[first] == '<') {
    Imported imported = {.format = "Cycles XML"};
    imported.scene = read_cycles_xml(path, log, &imported.sources);
    return imported;
  }
  throw util::InputError({path.string()},
                         "the format is not known: Tandem reads .gltf, .glb, "
                         ".obj, .ply, .stl, .fbx, .dae, .vdb, .tandem and Cycles .xml");
}

} // namespace

Imported import_scene(const std::filesystem::path &path, const ImportChoices &choices,
                      util::Log &log) {
  Imported imported = read_by_format(path, choices, log);
  validate(imported.scene);
  return imported;
}

} // namespace tandem::scene
