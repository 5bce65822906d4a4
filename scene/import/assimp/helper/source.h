// A file as Assimp has parsed it. Its indices are not yet checked.
#pragma once

#include "scene/import/assimp/helper/collada.h"

#include <assimp/scene.h>

#include <memory>
#include <span>

namespace tandem::scene::assimp {

struct Source {
  void warn(const std::string &message) const { log.warn_once(place, message); }
  // From a mesh's positions to the file's own.
  [[nodiscard]] Matrix to_file(const aiMesh &mesh) const;

  util::Place place;
  util::Log &log;
  ColladaFacts facts;
  std::unique_ptr<aiScene> scene;
  double metres = 1; // In the file's unit.
};

Source parse_source(const util::Place &place, util::Log &log);

inline Vector3 vector_of(const aiVector3D &vector) {
  return {vector.x, vector.y, vector.z};
}

Matrix matrix_of(const aiMatrix4x4 &matrix);

} // namespace tandem::scene::assimp
