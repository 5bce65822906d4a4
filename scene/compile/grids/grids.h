// The part of the compiler that lays out the grids that shaders read. It runs after the shaders',
// and all later parts see a box of triangles in place of each volume of voxels.
#pragma once

#include "scene/compile/shaders/shaders.h"

namespace tandem::scene {

// Writes grid_words.
class GridCompiler {
public:
  // The result is valid until the next call.
  EvaluatedScene update(const EvaluatedScene &scene, const ShaderCompiler &shaders,
                        kernel::FlatScene &flat, util::Log &log);

  [[nodiscard]] Features features() const { return features_; }

  // For a mesh with a `volume`. Nothing if that has no grid for the attribute.
  [[nodiscard]] std::optional<kernel::KernelAttributeBinding>
  binding(Id mesh, std::string_view attribute, bool is_cubic) const;
  [[nodiscard]] std::optional<kernel::KernelAttributeBinding> velocity(Id mesh) const;

private:
  struct Grid {
    std::size_t offset; // From the first word of its volume.
    kernel::uint width;
    bool is_jittered = false;
  };
  struct Extent {
    Matrix transform;
    VoxelBox box;
  };
  // What one volume has in grid_words.
  struct Packed {
    Revision mesh_revision = 0;
    std::map<std::string, std::string> names; // Of the grids that were sought, by their attributes.
    kernel::IndexRange words;
    std::map<std::string, Grid, std::less<>> grids; // By their attributes.
    std::optional<Grid> velocity;
    std::vector<Extent> extents;
    float reach = 0; // How far the velocity carries anything.
    Revision revision = 0;
  };

  void update_meshes(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
                     kernel::FlatScene &flat, util::Log &log);
  void close_gaps(kernel::FlatScene &flat);
  static void pack(const Mesh &mesh, const Volume &volume, Packed &packed, kernel::FlatScene &flat,
                   util::Log &log);
  static Mesh box_around(const Packed &packed, bool is_cubic, Index index);

  CachedWork looking_;
  std::map<Id, Packed> packed_;
  Replacements<Mesh> meshes_;
  Features features_ = 0;
};

} // namespace tandem::scene
