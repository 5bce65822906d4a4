// Compiles the shaders that a scene uses to SVM programs, each only when it has changed.
#pragma once

#include "scene/compile/shaders/shader_context.h"
#include "scene/compile/shaders/tables.h"
#include "scene/compile/textures/texture_budget.h"

namespace tandem::scene {

using kernel::Features;

// What the rest of the compiler needs to know about a shader.
struct ShaderFacts {
  std::vector<std::string> attributes; // By slot.
  std::vector<kernel::uint> textures;
  bool transparent_shadows = false;
  bool volume_varies = false;
  bool volume_reads_camera = false;
  bool emits = false;
  Vector3 nominal_emission{}; // Cycles' estimate: every input that varies counts as one.
  Features features = 0;
  Features emission_features = 0;
  // A colour program that only the host runs, with attribute slots of its own.
  kernel::uint displacement_program = NO_INDEX;
  std::vector<std::string> displacement_attributes;
  std::vector<kernel::uint> displacement_textures;
  Revision revision = 0;      // Of its programs and its textures. Zero if it is not in use.
  Revision mesh_revision = 0; // Of what its meshes store for it: `attributes` and the shadows.
};

// Writes shaders, svm_words, the start of tables, and through its TextureCompiler the textures.
// A changed shader's programs go at the end; all are written afresh once half of the words are
// dead.
class ShaderCompiler {
public:
  explicit ShaderCompiler(bool is_live = false) : budget_(is_live) {}

  // Afterwards `tables` may be cut back to table_size(). The scene must last until the textures are
  // settled.
  void update(const EvaluatedScene &scene, const kernel::PassChoice &passes, TextureLimits limits,
              kernel::FlatScene &flat, util::Log &log);
  // As TextureBudget's settle() and load_tiles().
  bool settle_textures(kernel::FlatScene &flat, util::Log &log);
  void load_tiles(const TextureBudget::Survey &survey, kernel::FlatScene &flat, util::Log &log);
  [[nodiscard]] Revision texel_revision() const { return budget_.revision(); }

  // For each of the scene's shaders.
  [[nodiscard]] const std::vector<ShaderFacts> &facts() const { return facts_; }
  [[nodiscard]] Features features() const { return features_; }
  [[nodiscard]] std::size_t table_size() const { return tables_.size(); }
  // Where the quantiles of the pixel filter are in `tables`, or NO_INDEX for a box.
  [[nodiscard]] kernel::uint filter_table() const { return filter_table_; }

  // These change with any shader; with one that emits, or did; and with any `mesh_revision`.
  [[nodiscard]] Revision revision() const { return work_.revision(); }
  [[nodiscard]] Revision emission_revision() const { return emission_revision_; }
  [[nodiscard]] Revision mesh_revision() const { return mesh_revision_; }
  [[nodiscard]] const kernel::PassChoice &passes() const { return context_.passes; }
  [[nodiscard]] Revision passes_revision() const { return passes_revision_; }

private:
  enum class Use : std::uint8_t { None, Plain, OnGrids };

  struct Entry {
    CachedWork work;
    std::size_t words = 0; // In svm_words and tables.
  };

  void find_used(const EvaluatedScene &scene);
  void update_context(const EvaluatedScene &scene);
  void start_afresh(kernel::FlatScene &flat);
  void update_all(const EvaluatedScene &scene, kernel::FlatScene &flat, util::Log &log);
  void compile(const Shader &shader, Index index, kernel::FlatScene &flat, util::Log &log);
  void set_facts(Index index, ShaderFacts facts);
  [[nodiscard]] PinnedTextures pinned_textures(const EvaluatedScene &scene) const;
  // Lights are measured again when their textures get other texels.
  void follow_texels();

  CachedWork work_;
  CachedWork finding_used_;
  std::vector<Use> used_;
  Revision used_revision_ = 0;
  ShaderContext context_;
  Revision context_revision_ = 0;
  Revision passes_revision_ = 0;

  std::vector<Entry> entries_;
  std::vector<ShaderFacts> facts_;
  TableList tables_;
  TextureCompiler textures_;
  TextureBudget budget_;
  CachedWork loading_;
  Revision followed_texels_ = 0;
  kernel::uint filter_table_ = NO_INDEX;
  Features features_ = 0;
  Revision emission_revision_ = 0;
  Revision mesh_revision_ = 0;
};

} // namespace tandem::scene
