#pragma once

#include <tandem/log.h>

#include <cstdint>
#include <filesystem>
#include <memory>

namespace tandem {

struct SceneInfo {
  int width = 0;
  int height = 0;
  int samples = 0;
  int max_bounces = 0;
  std::uint64_t meshes = 0;
  std::uint64_t objects = 0;
  std::uint64_t triangles = 0; // As rendered: each instance counts.
  std::uint64_t shaders = 0;   // Without the two built in.
  std::uint64_t textures = 0;
  std::uint64_t lights = 0;
  std::uint64_t emissive_triangles = 0;
  std::uint64_t texture_bytes = 0;
  std::uint64_t total_bytes = 0; // Of the compiled scene, without a BVH.
};

class Scene {
public:
  // Reads Cycles XML. Whatever is not used gives a warning. Throws FileError.
  static Scene load(const std::filesystem::path &path, const LogCallback &log = {});

  Scene(Scene &&other) noexcept;
  Scene &operator=(Scene &&other) noexcept;
  ~Scene();

  // These throw UsageError outside 1 to 32768 pixels a side, and 1 to 2^24 samples.
  void set_size(int width, int height);
  void set_samples(int samples);
  void set_seed(int seed);

  // Compiles the scene, so it gives the warnings and errors that rendering would.
  [[nodiscard]] SceneInfo info(const LogCallback &log = {}) const;

  struct Model;
  [[nodiscard]] const Model &model() const { return *model_; }

private:
  explicit Scene(std::unique_ptr<Model> model);
  std::unique_ptr<Model> model_;
};

} // namespace tandem
