// Finds the volumes, gives the heterogeneous ones their majorants, and finds which the camera is
// in.
#pragma once

#include "scene/compile/geometry/geometry.h"
#include "scene/compile/grids/grids.h"
#include "scene/compile/volumes/majorant_grid.h"

namespace tandem::scene {

// Writes volumes and each object's `first_volume`, and appends to tables and the attributes.
class VolumeCompiler {
public:
  // A live one keeps the world's majorants when the camera or an object moves.
  explicit VolumeCompiler(bool is_live = false) : is_live_(is_live) {}

  // The revisions that it reads.
  [[nodiscard]] std::vector<Revision> inputs(const EvaluatedScene &scene,
                                             const ShaderCompiler &shaders,
                                             const kernel::FlatScene &flat) const;
  // After the geometry and the camera.
  void update(const EvaluatedScene &scene, const ShaderCompiler &shaders,
              const GeometryCompiler &geometry, const GridCompiler &grids, kernel::FlatScene &flat,
              util::Log &log);
  // For each frame, since the constants are made afresh.
  void set_constants(const EvaluatedScene &scene, kernel::FlatScene &flat, util::Log &log) const;

private:
  void list(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
            const GeometryCompiler &geometry, const GridCompiler &grids, kernel::FlatScene &flat);
  void add_majorants(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
                     kernel::FlatScene &flat, util::Log &log);

  bool is_live_;
  std::map<Index, Bounds> mesh_bounds_; // Of those that have a volume.
  // By all that each was made from.
  std::map<std::vector<Revision>, MajorantGrid> grids_;
};

} // namespace tandem::scene
