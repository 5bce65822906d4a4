// What a public Scene holds.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/stage/stage.h"

#include <tandem/scene.h>

namespace tandem {

struct Scene::Model : scene::Scene {
  scene::Stage stage;
  std::string file;
  bool strict = false;
  SceneInfo of_file; // What only loading could tell.
};

// Adds to `warnings`, if given. A strict model that gives any throws an InputError.
kernel::FlatScene compile_model(const Scene::Model &model, util::Log &log,
                                std::vector<std::string> *warnings = nullptr);

// The options must have been checked.
void apply_options(const LoadOptions &options, scene::Scene &scene);

} // namespace tandem
