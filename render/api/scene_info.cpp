#include "render/api/boundary.h"
#include "render/api/model.h"
#include "scene/model/pose.h"

namespace tandem {
namespace {

// Measured with tests/bench/loading; see docs/performance.md.
constexpr std::uint64_t program_bytes = 150 << 20;
constexpr std::uint64_t host_bytes_per_triangle = 120;
constexpr std::uint64_t host_bytes_per_object = 400;
constexpr std::uint64_t host_bytes_per_instance = 140;
constexpr std::uint64_t host_bytes_per_pixel = 80;
constexpr std::uint64_t device_bytes_per_triangle = 85;
constexpr std::uint64_t device_bytes_per_instance = 32;

void estimate_memory(const kernel::FlatScene &flat, SceneInfo &info) {
  for (const auto &buffer : buffers_of(flat, {})) {
    info.total_bytes += buffer.size();
  }
  const std::uint64_t pixels =
      std::uint64_t{flat.constants.camera.width} * flat.constants.camera.height;
  // Textures are held twice while they are packed.
  info.host_bytes = program_bytes + info.total_bytes + info.texture_bytes +
                    pixels * host_bytes_per_pixel +
                    flat.primitive_count() * host_bytes_per_triangle +
                    flat.first_objects.size() * host_bytes_per_object +
                    flat.objects.size() * host_bytes_per_instance;
  info.device_bytes = info.total_bytes + flat.primitive_count() * device_bytes_per_triangle +
                      flat.objects.size() * device_bytes_per_instance;
}

} // namespace

SceneInfo Scene::info(const LogCallback &log) const {
  const scene::Scene &model = model_->scene();
  util::Log messages(to_sink(log));
  SceneInfo info = model_->of_file;
  kernel::FlatScene flat;
  ModelCompiler compiler(messages);
  with_public_errors([&] { compiler.compile(*model_, flat); });
  info.warnings.insert(info.warnings.end(), compiler.warnings().begin(), compiler.warnings().end());
  info.width = model.camera.width;
  info.height = model.camera.height;
  info.samples = model.integrator.samples;
  info.max_bounces = model.integrator.max_bounces;
  info.meshes = model.meshes.size();
  info.objects = flat.first_objects.back();
  info.shaders = model.shaders.size() - scene::built_in_shaders().size();
  info.textures = flat.textures.size();
  info.lights = model.lights.size();
  info.emissive_triangles = scene::count_emissive_triangles(flat);
  info.texture_bytes = flat.texture_words.size() * sizeof(kernel::uint);
  if (const std::optional<scene::Stage> &stage = model_->authored().stage()) {
    info.camera = stage->camera_description();
    info.lighting = stage->added_light().description;
  }
  for (std::size_t i = 0; i < model.objects.size(); i++) {
    info.triangles += model.meshes[model.objects[i].mesh].triangles.size() *
                      (flat.first_objects[i + 1] - flat.first_objects[i]);
  }
  for (const scene::NamedCamera &camera : model.cameras) {
    info.cameras.push_back(camera.name);
  }
  for (const scene::Animation &animation : model.rig.animations) {
    info.animations.push_back({animation.name, duration(animation)});
  }
  estimate_memory(flat, info);
  return info;
}

} // namespace tandem
