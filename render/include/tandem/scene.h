#pragma once

#include <tandem/load_options.h>
#include <tandem/log.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

namespace tandem {

struct AnimationInfo {
  std::string name;
  double seconds = 0;
};

// Counts include any light and ground that Tandem added.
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
  // Estimates of the most that a render needs.
  std::uint64_t host_bytes = 0;
  std::uint64_t device_bytes = 0; // Without the paths in flight, which take what room there is.

  std::string format;
  std::string camera;   // The one in use.
  std::string lighting; // What Tandem added or changed; empty if nothing.
  // What LoadOptions can choose from.
  std::vector<std::string> scenes;
  std::vector<std::string> variants;
  std::vector<std::string> cameras;
  std::vector<AnimationInfo> animations;
  std::vector<std::string> warnings; // Of loading and compiling: what is ignored or missing.

  [[nodiscard]] std::string to_json() const;
};

class Scene {
public:
  // Reads glTF, GLB, OBJ, PLY, STL, FBX, Collada, Cycles XML or .tandem. A model with no camera is
  // framed, and one with no lights is lit. Whatever is not used gives a warning.
  // Throws FileError, or as LoadOptions::check() does.
  static Scene load(const std::filesystem::path &path, const LogCallback &log = {},
                    const LoadOptions &options = {});

  Scene(Scene &&other) noexcept;
  Scene &operator=(Scene &&other) noexcept;
  ~Scene();

  // These throw UsageError outside 1 to 32768 pixels a side, and 1 to 2^24 samples.
  void set_size(int width, int height);
  void set_samples(int samples);
  void set_seed(int seed);
  [[nodiscard]] int samples() const;

  // Compiles the scene, so it gives the warnings and errors that rendering would.
  [[nodiscard]] SceneInfo info(const LogCallback &log = {}) const;

  struct Model;
  [[nodiscard]] const Model &model() const { return *model_; }
  [[nodiscard]] Model &model() { return *model_; }

private:
  explicit Scene(std::unique_ptr<Model> model);
  std::unique_ptr<Model> model_;
};

// Writes what Scene::load() would read, with all the files it uses, as one .tandem file. The
// options become that file's own, and whoever loads it can override them. Throws as Scene::load()
// does.
void convert_scene(const std::filesystem::path &input, const std::filesystem::path &output,
                   const LogCallback &log = {}, const LoadOptions &options = {});

} // namespace tandem
