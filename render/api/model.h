// What a public Scene holds.
#pragma once

#include "device/cpu/tracers.h"
#include "render/api/overrides.h"
#include "render/api/provenance.h"
#include "render/api/warning_record.h"
#include "scene/compile/compile.h"
#include "scene/stage/stage.h"

#include <tandem/scene.h>

namespace tandem {

struct Scene::Model : scene::Scene {
  scene::Stage stage;
  std::string file;
  bool strict = false;
  SceneInfo of_file; // What only loading could tell.
  Provenance provenance;
  Overrides overrides;
  std::uint64_t revision = 0; // Counts its edits.
  bool is_staged = false;
  bool is_new = true; // No session has compiled it, though it may replace a scene that one has.
  bool samples_are_chosen = false; // By the user, not by the file.
  scene::Changes changes;          // Since it was last compiled.
};

// Compiles one model into one FlatScene, as often as the model changes.
class ModelCompiler {
public:
  explicit ModelCompiler(util::Log &log, bool is_live = false);

  // A strict model that gives any warning throws an InputError.
  void compile(const Scene::Model &model, kernel::FlatScene &flat,
               const kernel::PassChoice &passes = {});
  // For a few rays in the scene as it was last compiled.
  std::shared_ptr<const kernel::HostTracer> quick_tracer(const kernel::FlatScene &flat);
  [[nodiscard]] const std::vector<std::string> &warnings() const { return record_.warnings; }

private:
  WarningRecord record_;
  std::shared_ptr<device::UpdatedTracer> tracer_;
  scene::Compiler compiler_;
};

// The options must have been checked.
void apply_options(const LoadOptions &options, scene::Scene &scene);

} // namespace tandem
