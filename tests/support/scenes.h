// Small scenes, built in code and rendered on the CPU.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/model/scene.h"
#include "util/log.h"

#include <gtest/gtest.h>

namespace tandem::test {

using namespace kernel;
using namespace scene;

// A shader node with all that feeds it.
class Recipe {
public:
  // With no `output`, the node's first.
  explicit Recipe(std::string type, std::string output = "");

  [[nodiscard]] Recipe with(const std::string &input, double number) const;
  [[nodiscard]] Recipe with(const std::string &input, Vector3 vector) const;
  [[nodiscard]] Recipe with(const std::string &input, const std::string &text) const;
  [[nodiscard]] Recipe with(const std::string &input, const Recipe &source) const;

  // For booleans, integers and lists.
  [[nodiscard]] Recipe with_value(const std::string &input, const SocketValue &value) const;

  void connect(ShaderGraph &graph, NodeId target, const std::string &input) const;

private:
  std::string type_;
  std::string output_;
  std::vector<std::pair<std::string, SocketValue>> values_;
  std::vector<std::string> linked_inputs_;
  std::vector<Recipe> sources_;
};

Recipe diffuse(float grey);
Recipe glossy(double roughness);
Recipe glass(double roughness);
Recipe transparent(float grey);
Recipe emission(double strength);
Recipe mixed(double factor, const Recipe &first, const Recipe &second);
Recipe added(const Recipe &first, const Recipe &second);

Index add_shader(Scene &scene, const Recipe &surface);
void set_world(Scene &scene, const Recipe &surface);

// From -1 to 1 in the plane z = 0, facing +Z.
Mesh square_mesh();
// Closed, of radius 1, with 2 * rings segments.
Mesh sphere_mesh(Index rings, bool smooth = false);
Matrix placed(Vector3 position, float size = 1);
// Returns the mesh's index.
Index add_object(Scene &scene, Mesh mesh, const Recipe &surface, const Matrix &transform = {});
// A lamp whose shader has a strength of one, and which bounce rays can hit.
void add_lamp(Scene &scene, Light light);

// One pixel that sees the origin from just above. Nothing is clamped.
Scene probe_scene();
// The probe, over a wide floor.
Scene floor_scene(const Recipe &floor = diffuse(1));

struct Warnings {
  std::vector<std::string> lines;
  util::Log log{[this](util::LogLevel level, const std::string &line) {
    if (level == util::LogLevel::Warning) {
      lines.push_back(line);
    }
  }};
};

struct Compiled {
  // Only with `surveyed` is the sampling of daylight fitted to the scene.
  explicit Compiled(const Scene &scene, bool surveyed = false);

  Warnings warnings;
  FlatScene flat;
  SceneView view;
};

// The combined pass, from what CpuDevice::render_pixels() gives.
std::vector<Vector3> light_in(const std::vector<float> &sums, const FlatScene &flat);

// The mean of each pixel's samples.
std::vector<Vector3> render(const Scene &scene, uint samples, bool surveyed = false);
// The mean over all pixels and channels.
double brightness(const Scene &scene, uint samples = 4096);

testing::AssertionResult is_near(Vector3 actual, Vector3 expected, float tolerance = 1e-5f);

} // namespace tandem::test
