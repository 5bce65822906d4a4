#include "scene/import/assimp/helper/source.h"

#include "scene/import/assimp/helper/collada.h"
#include "scene/import/meshes/words.h"
#include "scene/model/require.h"
#include "util/encoding.h"
#include "util/files.h"
#include "util/text.h"

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace tandem::scene::assimp {
namespace {

// Assimp's messages may quote binary data.
std::string one_line(std::string_view text) {
  constexpr std::size_t longest = 300;
  std::string line(trimmed(text.substr(0, longest)));
  std::ranges::replace_if(
      line, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return line;
}

struct Complaints {
  std::set<std::string> warnings; // The first few.
  std::string damage;             // Assimp leaves out a broken object, and goes on.
  bool lost_vertex_data = false;
};

class ComplaintSorter : public Assimp::LogStream {
public:
  explicit ComplaintSorter(Complaints &heard) : heard_(heard) {}

  void write(const char *message) override {
    constexpr std::size_t most = 10;
    // Good files draw these, or we report the matter ourselves.
    static constexpr std::array harmless = {"No material specified for subgroup",
                                            "no material assigned",
                                            "unable to determine UV channel",
                                            "UVs are declared to be 3D",
                                            "cannot represent area light",
                                            "cannot represent volume light",
                                            "shading mode not",
                                            "newer format version",
                                            "no Definitions dictionary",
                                            "ignoring additional binormal",
                                            "ignoring additional tangent"};
    const std::string_view whole = message;
    const auto is_said = [&](const char *words) { return whole.find(words) != whole.npos; };
    // It starts with a level and a thread.
    const std::string line = one_line(whole.substr(whole.find(':') + 1));
    if (is_said("index out of range") || is_said("FBX-Parser")) {
      heard_.damage = line;
    } else if (is_said("unexpected for ByVertice mapping")) {
      heard_.lost_vertex_data = true;
    } else if (heard_.warnings.size() < most && std::ranges::none_of(harmless, is_said)) {
      heard_.warnings.insert(line);
    }
  }

private:
  Complaints &heard_;
};

std::unique_ptr<aiScene> run_assimp(const std::string &bytes, Source &source) {
  Complaints complaints;
  Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0)
      ->attachStream(std::make_unique<ComplaintSorter>(complaints).release(),
                     Assimp::Logger::Warn | Assimp::Logger::Err);
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
  // The hint keeps the file from Assimp's other readers.
  const bool is_read = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0,
                                                   source.is_fbx ? "fbx" : "dae") != nullptr;
  Assimp::DefaultLogger::kill();
  require(is_read, source.place,
          "the file is broken, cut short, or of a kind that Assimp cannot read: " +
              one_line(importer.GetErrorString()));
  require(complaints.damage.empty(), source.place, "the file is broken: " + complaints.damage);
  source.has_lost_normals = complaints.lost_vertex_data;
  if (source.has_lost_normals) {
    source.log.info_once(source.place, "Assimp cannot read indexed values on vertices; meshes that "
                                       "have no normals are made smooth");
  }
  for (const std::string &complaint : complaints.warnings) {
    source.warn("Assimp says: " + complaint);
  }
  return std::unique_ptr<aiScene>(importer.GetOrphanedScene());
}

template <class Value> Value setting_of(const aiScene &scene, const char *key, Value usual) {
  if (scene.mMetaData != nullptr) {
    scene.mMetaData->Get(key, usual);
  }
  return usual;
}

Matrix fbx_axes(const aiScene &scene) {
  Matrix axes = Matrix::scale({0, 0, 0});
  // Our +Y points away from the viewer, and FBX's front towards them.
  for (const auto &[row, key, sign] :
       {std::tuple{0, "CoordAxis", 1}, {1, "FrontAxis", -1}, {2, "UpAxis", 1}}) {
    const int axis = std::clamp(setting_of(scene, key, 0), 0, 2);
    const bool is_reversed = setting_of(scene, (key + std::string("Sign")).c_str(), 1) < 0;
    axes.rows[row][axis] = is_reversed ? -sign : sign;
  }
  return axes;
}

// Before 2.80 its materials were Phong's, and its lamps had no unit.
bool is_modern_blender(std::string_view maker) {
  const std::size_t version = std::min(maker.find_first_of("0123456789"), maker.size());
  return maker.starts_with("Blender") && maker.substr(version) >= "2.8";
}

void read_fbx_settings(Source &source) {
  const aiScene &scene = *source.scene;
  source.axes = fbx_axes(scene);
  if (source.axes.determinant() == 0) {
    source.warn("the file's axes make no sense; Y is taken to be up");
    source.axes = Matrix::from_columns({1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, 0});
  }
  // Its type depends on Assimp's version.
  source.metres =
      setting_of<double>(scene, "UnitScaleFactor", setting_of(scene, "UnitScaleFactor", 1.0f)) /
      100;
  const aiString maker = setting_of(scene, AI_METADATA_SOURCE_GENERATOR, aiString());
  source.is_blender_fbx = is_modern_blender(maker.C_Str());
}

} // namespace

Source parse_source(const util::Place &place, util::Log &log) {
  Source source = {place, log};
  std::string bytes = util::to_utf8(util::read_file(place.file), place);
  source.is_fbx =
      bytes.starts_with("Kaydara FBX") || !util::lower_case(place.file).ends_with(".dae");
  if (!source.is_fbx) {
    ColladaFacts facts = prepare_collada(bytes, place);
    source.axes = facts.axes;
    source.lenses = std::move(facts.lenses);
  }
  source.scene = run_assimp(bytes, source);
  require(source.scene->mRootNode != nullptr, place, "the file has no nodes");
  if (source.is_fbx) {
    read_fbx_settings(source);
  } else {
    source.metres = source.scene->mRootNode->mTransformation.a1;
  }
  if (!(source.metres > 0) || !std::isfinite(source.metres)) {
    source.warn("the file's unit of length makes no sense; it is taken to be a metre");
    source.metres = 1;
  }
  return source;
}

Matrix matrix_of(const aiMatrix4x4 &matrix) {
  return {{{{matrix.a1, matrix.a2, matrix.a3, matrix.a4},
            {matrix.b1, matrix.b2, matrix.b3, matrix.b4},
            {matrix.c1, matrix.c2, matrix.c3, matrix.c4}}}};
}

} // namespace tandem::scene::assimp
