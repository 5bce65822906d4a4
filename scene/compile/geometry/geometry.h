// Lays out the scene's geometry. A mesh of triangles that is used once and keeps still is moved to
// world space and merged with the others of its kind; any other is instanced.
#pragma once

#include "scene/compile/geometry/mesh_copy.h"
#include "scene/compile/geometry/objects.h"

#include <set>

namespace tandem::scene {

// Writes vertices, primitives, parts and trees, and the start of objects, motions and the
// attributes.
//
// A copy that changes is written where it was, or else at the end; all are laid out afresh once the
// gaps are half of the arrays, or when the merged ones no longer fit. In a live session the merged
// tree is not built again: an object that changes is retired from it, and becomes an instance.
class GeometryCompiler {
public:
  explicit GeometryCompiler(bool is_live = false) : is_live_(is_live) {}

  // The revisions that it reads.
  static std::vector<Revision> inputs(const EvaluatedScene &scene, const ShaderCompiler &shaders);
  // Drops what others have appended to the arrays that it shares.
  void update(const EvaluatedScene &scene, const ShaderCompiler &shaders, kernel::FlatScene &flat,
              util::Log &log);

  [[nodiscard]] Features features() const { return features_; }
  // Changes with anything that emits, and when triangles or objects get other numbers.
  [[nodiscard]] Revision emitter_revision() const { return emitter_revision_; }

  // Where its own part of those arrays ends.
  struct Ends {
    std::size_t motions = 0, bindings = 0, values = 0;
  };
  [[nodiscard]] const Ends &ends() const { return ends_; }

private:
  struct Plan {
    std::vector<MeshCopy> copies;    // The merged ones first.
    std::vector<kernel::uint> trees; // For each object.
    std::size_t merged_count = 0;
  };

  void write(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
             const kernel::PassChoice &passes, kernel::FlatScene &flat, util::Log &log);
  [[nodiscard]] const MeshCopy *written_copy(const MeshCopy &wanted) const;
  bool stays_merged(const MeshCopy &wanted);
  Plan make_plan(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
                 const kernel::FlatScene &flat, util::Log &log);
  [[nodiscard]] bool fits(const EvaluatedScene &scene, const Plan &plan,
                          const kernel::FlatScene &flat) const;
  void start_afresh(kernel::FlatScene &flat);
  // Returns whether anything that emits was written, or any copy came or went.
  bool write_copies(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
                    Plan &plan, kernel::FlatScene &flat, util::Log &log);
  // Returns whether any tree is new, or has another number.
  bool list_trees(const Plan &plan, kernel::FlatScene &flat);

  bool is_live_;
  bool is_writing_ = false;
  Id scene_ = 0;
  std::set<Id> loose_; // Objects that a live edit has taken out of the merged tree.
  std::map<Id, MeshCopy> merged_;
  std::map<Id, MeshCopy> instanced_;
  kernel::KernelTree merged_tree_;
  ObjectWriter objects_;
  ObjectAttributes object_attributes_;
  Ends ends_;
  Features features_ = 0;
  Revision emitter_revision_ = 0;
};

} // namespace tandem::scene
