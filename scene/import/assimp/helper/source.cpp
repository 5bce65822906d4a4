#include "scene/import/assimp/helper/source.h"

#include "scene/import/meshes/words.h"
#include "scene/model/require.h"
#include "util/encoding.h"
#include "util/files.h"

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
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
};

class ComplaintSorter : public Assimp::LogStream {
public:
  explicit ComplaintSorter(Complaints &heard) : heard_(heard) {}

  void write(const char *message) override {
    constexpr std::size_t most = 10;
    // Good files draw these, or we report the matter ourselves.
    static constexpr std::array harmless = {"No material specified for subgroup",
                                            "unable to determine UV channel",
                                            "UVs are declared to be 3D"};
    const std::string_view whole = message;
    const auto is_said = [&](const char *words) { return whole.find(words) != whole.npos; };
    // It starts with a level and a thread.
    const std::string line = one_line(whole.substr(whole.find(':') + 1));
    if (is_said("index out of range")) {
      heard_.damage = line;
    } else if (heard_.warnings.size() < most && std::ranges::none_of(harmless, is_said)) {
      heard_.warnings.insert(line);
    }
  }

private:
  Complaints &heard_;
};

std::unique_ptr<aiScene> run_assimp(const std::string &bytes, const Source &source) {
  Complaints complaints;
  Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0)
      ->attachStream(std::make_unique<ComplaintSorter>(complaints).release(),
                     Assimp::Logger::Warn | Assimp::Logger::Err);
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
  // The hint keeps the file from Assimp's other readers.
  const bool is_read = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, "dae") != nullptr;
  Assimp::DefaultLogger::kill();
  require(is_read, source.place,
          "the file is broken, cut short, or of a kind that Assimp cannot read: " +
              one_line(importer.GetErrorString()));
  require(complaints.damage.empty(), source.place, "the file is broken: " + complaints.damage);
  for (const std::string &complaint : complaints.warnings) {
    source.warn("Assimp says: " + complaint);
  }
  return std::unique_ptr<aiScene>(importer.GetOrphanedScene());
}

} // namespace

Source parse_source(const util::Place &place, util::Log &log) {
  Source source = {place, log};
  std::string bytes = util::to_utf8(util::read_file(place.file), place);
  source.facts = prepare_collada(bytes, place, log);
  source.scene = run_assimp(bytes, source);
  require(source.scene->mRootNode != nullptr, place, "the file has no nodes");
  source.metres = source.scene->mRootNode->mTransformation.a1;
  if (!(source.metres > 0) || !std::isfinite(source.metres)) {
    source.warn("the file's unit of length makes no sense; it is taken to be a metre");
    source.metres = 1;
  }
  return source;
}

Matrix Source::to_file(const aiMesh &mesh) const {
  const auto found = facts.mesh_origins.find(mesh.mName.C_Str());
  return found != facts.mesh_origins.end() ? translation_by(found->second) : Matrix{};
}

Matrix matrix_of(const aiMatrix4x4 &matrix) {
  return {{{{matrix.a1, matrix.a2, matrix.a3, matrix.a4},
            {matrix.b1, matrix.b2, matrix.b3, matrix.b4},
            {matrix.c1, matrix.c2, matrix.c3, matrix.c4}}}};
}

} // namespace tandem::scene::assimp
