#include "render/api/boundary.h"
#include "scene/compile/compile.h"
#include "scene/import/import.h"

#include <fmt/core.h>

namespace tandem {

Scene::Scene(std::unique_ptr<Model> model) : model_(std::move(model)) {}
Scene::Scene(Scene &&other) noexcept = default;
Scene &Scene::operator=(Scene &&other) noexcept = default;
Scene::~Scene() = default;

Scene Scene::load(const std::filesystem::path &path, const LogCallback &log) {
  util::Log messages(to_sink(log));
  return with_public_errors([&] {
    return Scene(std::make_unique<Model>(Model{scene::import_scene(path, {}, messages).scene}));
  });
}

void Scene::set_size(int width, int height) {
  if (std::min(width, height) < 1 || std::max(width, height) > scene::most_pixels_a_side) {
    throw UsageError(fmt::format("the size is {}x{}, but each side must be 1 to {} pixels", width,
                                 height, scene::most_pixels_a_side));
  }
  model_->camera.width = width;
  model_->camera.height = height;
}

void Scene::set_samples(int samples) {
  if (samples < 1 || samples > scene::most_samples) {
    throw UsageError(fmt::format("the number of samples is {}, but must be 1 to {}", samples,
                                 scene::most_samples));
  }
  model_->integrator.samples = samples;
}

void Scene::set_seed(int seed) {
  model_->integrator.seed = seed;
}

SceneInfo Scene::info(const LogCallback &log) const {
  util::Log messages(to_sink(log));
  const kernel::FlatScene flat = with_public_errors([&] { return compile(*model_, messages); });
  SceneInfo info = {.width = model_->camera.width,
                    .height = model_->camera.height,
                    .samples = model_->integrator.samples,
                    .max_bounces = model_->integrator.max_bounces,
                    .meshes = model_->meshes.size(),
                    .objects = model_->objects.size(),
                    .shaders = model_->shaders.size() - scene::built_in_shaders().size(),
                    .textures = flat.textures.size(),
                    .lights = model_->lights.size(),
                    .emissive_triangles = flat.mesh_lights.size(),
                    .texture_bytes = flat.texture_words.size() * sizeof(kernel::uint)};
  for (const scene::Object &object : model_->objects) {
    info.triangles += model_->meshes[object.mesh].triangles.size();
  }
  for (const auto &buffer : buffers_of(flat, {})) {
    info.total_bytes += buffer.size();
  }
  return info;
}

} // namespace tandem
