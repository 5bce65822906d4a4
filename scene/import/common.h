// What the readers of models share.
#pragma once

#include "scene/model/scene.h"
#include "util/log.h"

namespace tandem::scene {

enum class UpAxis { Y, Z };

// An empty scene that needs a camera and a world, with settings that suit any model. The reader
// places everything by `setup.from_file_axes`.
Scene scene_for_model(UpAxis up);

// Drops the triangles at points that are not finite, and makes any other number that is not finite
// zero, which has a normal computed. Warns of each kind. Indices must be in range; vertices keep
// theirs.
void clean_mesh(Mesh &mesh, util::Log &log);

// Says how many objects the file hides. Throws if that leaves the scene with none.
void report_hidden(std::size_t count, const Scene &scene, const util::Place &place, util::Log &log);

} // namespace tandem::scene
