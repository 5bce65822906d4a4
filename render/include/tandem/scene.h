// Loading, building and editing a scene.
#pragma once

#include <tandem/export.h>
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

  [[nodiscard]] TANDEM_API std::string to_json() const;
};

struct Box {
  std::array<double, 3> low{};
  std::array<double, 3> high{};
};

// Every shader node: a record of records, each with the lists "inputs" and "outputs". A socket has
// a "name" and a "type"; an input also its "default", any "choices", and whether it is "supported".
// Every node is supported, so its "stand_in" is empty.
TANDEM_API Value node_types();

// Z is up, and lengths are metres. Any number of threads may use the const functions at once.
class Scene {
public:
  // Nothing but a black world, with Blender's settings. Add to it, and call stage().
  TANDEM_API Scene();

  // Reads glTF, GLB, OBJ, PLY, STL, FBX, Collada, Cycles XML or .tandem. A model with no camera is
  // framed, and one with no lights is lit. Whatever is not used gives a warning.
  // Throws FileError, or as LoadOptions::check() does.
  TANDEM_API static Scene load(const std::filesystem::path &path, const LogCallback &log = {},
                               const LoadOptions &options = {});

  // As load() of a .tandem file that holds this record. Throws UsageError if it would be refused.
  TANDEM_API static Scene from_value(const Value &value, const LogCallback &log = {},
                                     const LoadOptions &options = {});

  TANDEM_API Scene(Scene &&other) noexcept;
  TANDEM_API Scene &operator=(Scene &&other) noexcept;
  TANDEM_API ~Scene();
  [[nodiscard]] TANDEM_API Scene copy() const;

  // These throw UsageError outside 1 to 32768 pixels a side, and 1 to 2^24 samples.
  TANDEM_API void set_size(int width, int height);
  TANDEM_API void set_samples(int samples);
  TANDEM_API void set_seed(int seed);
  [[nodiscard]] TANDEM_API int samples() const;

  // A path names a part of the scene by the fields of the .tandem format, as in
  // "camera/field_of_view" or "objects/3/transform"; an item that has a name may go by that.
  // "materials/NAME/INPUT" is that input of the shader's main node. These throw UsageError, and
  // then change nothing.
  [[nodiscard]] TANDEM_API Value get(const std::string &path) const;
  [[nodiscard]] TANDEM_API int count(const std::string &path) const;
  // Fields that a record leaves out stay as they are.
  TANDEM_API void set(const std::string &path, const Value &value);
  // Appends to a list, and returns the index. For "materials", give a "name" and inputs of the
  // Principled BSDF; the index is a shader's. A mesh may have a "material" and "smooth" instead of
  // "slots". A light with no "shader" gets a plain one.
  TANDEM_API int add(const std::string &path, const Value &item);
  // One object, light or group, as in "objects/3". Those after it move up. A group takes with it
  // all that only it used, so meshes and shaders move up too.
  TANDEM_API void remove(const std::string &path);

  // Adds a file's objects and lamps as a group, but not its cameras, world or settings. Returns the
  // group's path, such as "groups/#7", which holds until it is removed. Its fields "transform",
  // "hidden" and "time" place, hide and pose it. Throws FileError or UsageError.
  TANDEM_API std::string add_model(const std::filesystem::path &path, const LogCallback &log = {},
                                   const ModelOptions &options = {});
  // A second group in the same place, which shares the meshes and materials.
  TANDEM_API std::string add_instance(const std::string &group);
  // Scales it so that the longest side of its bounds is `size`, and puts their middle at the
  // origin; or, if it `stands`, the middle of their base.
  TANDEM_API void normalise(const std::string &group, double size = 1, bool stands = false);

  // Multiplies the base colour of a group, an object or a material, in place of its last tint.
  TANDEM_API void tint(const std::string &path, const std::array<float, 3> &color);
  // Gives all of a group or an object one material, by its name or number.
  TANDEM_API void set_material(const std::string &path, const std::string &material);
  // Replaces the world's shader by an equirectangular image, "studio" or "none". The rotation is in
  // degrees, anticlockwise from above. Throws FileError or UsageError.
  TANDEM_API void set_environment(const std::string &environment, float strength = 1,
                                  float rotation = 0);

  TANDEM_API void look_at(const std::array<double, 3> &from, const std::array<double, 3> &target,
                          const std::array<double, 3> &up = {0, 0, 1});
  // Of one object, or of all but an added ground and hidden groups.
  [[nodiscard]] TANDEM_API Box bounds(int object = -1) const;
  [[nodiscard]] TANDEM_API Box bounds(const std::string &path) const; // Of a group or an object.

  // Does once for a scene that was built what load() does for a model: frames it unless its camera
  // was placed, and lights it unless it has light.
  TANDEM_API void stage(const LoadOptions &options = {}, const LogCallback &log = {});

  // As it is now, with the images and IES files that a render uses, as a .tandem file. Throws
  // FileError.
  TANDEM_API void save(const std::filesystem::path &path, const LogCallback &log = {}) const;

  // Those that it was read from, with its textures.
  [[nodiscard]] TANDEM_API std::vector<std::filesystem::path> files() const;
  // To learn before a long render that its outputs would replace one of those: throws UsageError.
  TANDEM_API void check_outputs(const std::vector<std::filesystem::path> &outputs) const;

  // Compiles the scene, so it gives the warnings and errors that rendering would.
  [[nodiscard]] TANDEM_API SceneInfo info(const LogCallback &log = {}) const;

  struct Model;
  [[nodiscard]] const Model &model() const { return *model_; }
  [[nodiscard]] Model &model() { return *model_; }

private:
  explicit Scene(std::unique_ptr<Model> model);
  std::unique_ptr<Model> model_;
};

// Checks a scene's record as Scene::from_value() does, and writes it as a .tandem file, with
// nothing staged or renamed. Throws UsageError or FileError.
TANDEM_API void save_scene(const Value &value, const std::filesystem::path &path,
                           const LogCallback &log = {});

// Writes what Scene::load() would read, with all the files it uses, as one .tandem file. The
// options become that file's own, and whoever loads it can override them. Throws as Scene::load()
// does.
TANDEM_API void convert_scene(const std::filesystem::path &input,
                              const std::filesystem::path &output, const LogCallback &log = {},
                              const LoadOptions &options = {});

} // namespace tandem
