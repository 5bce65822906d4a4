#include "fuzz/targets.h"

#include "fuzz/seeds.h"
#include "import/archive/archive_bytes.h"
#include "scene/import/gltf/meshopt_version_1.h"
#include "scene/import/import.h"
#include "scene/model/pose.h"
#include "scene/shader/nodes/lighting/photometry.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numeric>

namespace tandem::test {
namespace {

namespace fs = std::filesystem;

void insist(bool condition, const std::string &fault) {
  if (!condition) {
    throw std::logic_error(fault);
  }
}

// Unlike util::write_file(), it does not wait for the disk.
void put_file(const fs::path &path, std::string_view bytes) {
  fs::remove(path);
  insist((std::ofstream(path, std::ios::binary) << bytes << std::flush).good(),
         "cannot write " + path.string());
}

bool imports_and_poses(const fs::path &path) {
  util::Log log;
  scene::Scene scene;
  try {
    scene = scene::import_scene(path, {}, log).scene;
  } catch (const util::InputError &error) {
    insist(std::string_view(error.what()).starts_with(path.parent_path().string()),
           std::string("the error names no file: ") + error.what());
    return false;
  }
  std::vector<scene::Index> animations(scene.rig.animations.size());
  std::iota(animations.begin(), animations.end(), 0);
  scene::pose(scene, animations, 0.4);
  return true;
}

bool imports(std::string_view input, const fs::path &folder,
             const std::vector<std::string> &names) {
  for (const std::string &name : names) {
    const std::size_t end = name == names.back() ? input.size() : input.find(next_file);
    put_file(folder / name, input.substr(0, end));
    input.remove_prefix(end < input.size() ? end + next_file.size() : input.size());
  }
  return imports_and_poses(folder / names.front());
}

// Millions of triangles are a fair answer to a high level, but a slow one.
bool subdivides_finely(std::string_view xml) {
  constexpr std::string_view key = "subdivision_level";
  for (auto at = xml.find(key); at != std::string_view::npos; at = xml.find(key, at + 1)) {
    const std::string_view rest = xml.substr(at + key.size());
    if (!rest.starts_with("='1'") && !rest.starts_with("='2'")) {
      return true;
    }
  }
  return false;
}

bool run_archive(std::string_view input, const fs::path &folder) {
  return imports(stored::whole_file(input), folder, {"scene.tandem"});
}

bool run_xml(std::string_view input, const fs::path &folder) {
  return !subdivides_finely(input) && imports(input, folder, {"scene.xml", "1.xml", "2.xml"});
}

bool run_gltf(std::string_view input, const fs::path &folder) {
  return imports(input, folder, {"scene.gltf", "1.bin"});
}

bool run_meshopt(std::string_view input, const fs::path &) {
  if (input.size() < 3) {
    return false;
  }
  const std::size_t stride = 4 * (static_cast<unsigned char>(input[0]) % 64 + std::size_t{1});
  std::vector<char> elements(stride * static_cast<unsigned char>(input[1]));
  const bool is_whole = scene::gltf::decode_meshopt_attributes(input.substr(2), stride, elements);
  if (stride <= 8) {
    scene::gltf::undo_meshopt_color_filter(elements, stride);
  }
  return is_whole;
}

bool run_obj(std::string_view input, const fs::path &folder) {
  return imports(input, folder, {"scene.obj", "1.mtl"});
}

bool run_ply(std::string_view input, const fs::path &folder) {
  return imports(input, folder, {"scene.ply"});
}

bool run_stl(std::string_view input, const fs::path &folder) {
  return imports(input, folder, {"scene.stl"});
}

bool run_fbx(std::string_view input, const fs::path &folder) {
  return imports(input, folder, {"scene.fbx"});
}

bool run_ies(std::string_view input, const fs::path &) {
  scene::Photometry data;
  try {
    data = scene::parse_photometry(input);
  } catch (const util::Error &) {
    return false;
  }
  insist(data.planes.size() >= 2 && data.polar_angles.size() >= 2, "too few angles");
  for (const scene::PhotometricPlane &plane : data.planes) {
    insist(plane.candelas.size() == data.polar_angles.size(), "a plane has the wrong length");
    insist(std::all_of(plane.candelas.begin(), plane.candelas.end(), kernel::is_finite),
           "an intensity is not finite");
  }
  return true;
}

} // namespace

const std::vector<FuzzTarget> &fuzz_targets() {
  static const std::vector<FuzzTarget> targets = {{"tandem", archive_seeds, run_archive},
                                                  {"xml", xml_seeds, run_xml},
                                                  {"gltf", gltf_seeds, run_gltf},
                                                  {"meshopt", meshopt_seeds, run_meshopt},
                                                  {"obj", obj_seeds, run_obj},
                                                  {"ply", ply_seeds, run_ply},
                                                  {"stl", stl_seeds, run_stl},
                                                  {"fbx", fbx_seeds, run_fbx},
                                                  {"ies", ies_seeds, run_ies}};
  return targets;
}

} // namespace tandem::test
