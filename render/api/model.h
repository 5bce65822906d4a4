// What a public Scene holds.
#pragma once

#include "device/cpu/tracers.h"
#include "render/api/provenance.h"
#include "render/api/warning_record.h"
#include "scene/compile/compile.h"
#include "scene/evaluate/evaluator.h"

#include <tandem/scene.h>

namespace tandem {

struct Scene::Model {
  explicit Model(scene::AuthoredScene first) : authored_(std::move(first)) {
    evaluator_.update(authored_);
  }

  [[nodiscard]] const scene::AuthoredScene &authored() const { return authored_; }
  [[nodiscard]] const scene::Scene &scene() const { return authored_.scene(); }
  [[nodiscard]] scene::EvaluatedScene evaluated() const { return evaluator_.view(authored_); }
  // Changes with any edit.
  [[nodiscard]] scene::Revision revision() const { return authored_.stamps().any; }

  // The only way to change the scene, which is then evaluated again.
  template <class Change> void edit(const Change &change) {
    change(authored_);
    evaluator_.update(authored_);
  }

  // Does nothing unless it is staged. If it throws, the frame stays as it was.
  void set_frame(double frame);

  std::string file;
  bool strict = false;
  SceneInfo of_file; // What only loading could tell.
  Provenance provenance;
  bool samples_are_chosen = false; // By the user, not by the file.
  // The file that set_environment() last read, and the revision that its image got.
  std::pair<util::FileStamp, scene::Revision> environment;

private:
  scene::AuthoredScene authored_;
  scene::Evaluator evaluator_;
};

// Compiles one model into one FlatScene, as often as the model changes.
class ModelCompiler {
public:
  explicit ModelCompiler(util::Log &log, bool is_live = false);

  // A strict model that gives any warning throws an InputError. A preview has a `size` of its own.
  void compile(const Scene::Model &model, kernel::FlatScene &flat,
               const kernel::PassChoice &passes = {},
               std::optional<std::array<int, 2>> size = std::nullopt,
               scene::TextureLimits limits = {});
  // For a few rays in the scene as it was last compiled.
  std::shared_ptr<const kernel::HostTracer> quick_tracer(const kernel::FlatScene &flat);
  void set_views_share_survey(bool shares) { compiler_.set_views_share_survey(shares); }
  [[nodiscard]] scene::Revision shader_revision() const { return compiler_.shader_revision(); }
  [[nodiscard]] const std::vector<std::string> &warnings() const { return record_.warnings; }

private:
  WarningRecord record_;
  std::shared_ptr<device::UpdatedTracer> tracer_;
  scene::Evaluator across_frames_{true}; // For the passes of motion.
  scene::Compiler compiler_;
};

// The options must have been checked.
void apply_options(const LoadOptions &options, scene::Scene &scene);

} // namespace tandem
