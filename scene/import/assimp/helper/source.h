// A file as Assimp has parsed it. Its indices are not yet checked.
#pragma once

#include "scene/model/scene.h"
#include "util/log.h"

#include <assimp/scene.h>

#include <memory>
#include <span>

namespace tandem::scene::assimp {

struct Source {
  void warn(const std::string &message) const { log.warn_once(place, message); }

  util::Place place;
  util::Log &log;
  bool is_fbx = false;
  // Its exporter keeps roughness, metalness and watts in fields that mean other things.
  bool is_blender_fbx = false;
  // Assimp 5.2 drops normals that are indexed by vertex, as Blender writes a smooth mesh's.
  bool has_lost_normals = false;
  std::unique_ptr<aiScene> scene;
  Matrix axes;                     // From the file's to ours. It may mirror.
  double metres = 1;               // In the file's unit.
  std::vector<NamedCamera> lenses; // See ColladaFacts.
};

Source parse_source(const util::Place &place, util::Log &log);

inline Vector3 vector_of(const aiVector3D &vector) {
  return {vector.x, vector.y, vector.z};
}

Matrix matrix_of(const aiMatrix4x4 &matrix);

} // namespace tandem::scene::assimp
