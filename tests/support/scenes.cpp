#include "support/scenes.h"

#include "device/cpu/cpu_device.h"
#include "scene/compile/compile.h"

#include <cmath>
#include <numeric>

namespace tandem::test {

Recipe::Recipe(std::string type, std::string output)
    : type_(std::move(type)), output_(std::move(output)) {}

Recipe Recipe::with_value(const std::string &input, const SocketValue &value) const {
  Recipe changed = *this;
  changed.values_.emplace_back(input, value);
  return changed;
}

Recipe Recipe::with(const std::string &input, double number) const {
  return with_value(input, static_cast<float>(number));
}

Recipe Recipe::with(const std::string &input, Vector3 vector) const {
  return with_value(input, vector);
}

Recipe Recipe::with(const std::string &input, const std::string &text) const {
  return with_value(input, text);
}

Recipe Recipe::with(const std::string &input, const Recipe &source) const {
  Recipe changed = *this;
  changed.linked_inputs_.push_back(input);
  changed.sources_.push_back(source);
  return changed;
}

void Recipe::connect(ShaderGraph &graph, NodeId target, const std::string &input) const {
  const NodeId node = graph.add(type_);
  for (const auto &[name, value] : values_) {
    graph.set(node, name, value);
  }
  for (std::size_t i = 0; i < sources_.size(); i++) {
    sources_[i].connect(graph, node, linked_inputs_[i]);
  }
  const std::string &first_output = graph.nodes()[node].type->outputs.front().name;
  graph.connect(node, output_.empty() ? first_output : output_, target, input);
}

Recipe diffuse(float grey) {
  return Recipe("diffuse_bsdf").with("color", splat3(grey));
}

Recipe glossy(double roughness) {
  return Recipe("glossy_bsdf").with("color", splat3(1)).with("roughness", roughness);
}

Recipe glass(double roughness) {
  return Recipe("glass_bsdf").with("color", splat3(1)).with("roughness", roughness);
}

Recipe transparent(float grey) {
  return Recipe("transparent_bsdf").with("color", splat3(grey));
}

Recipe emission(double strength) {
  return Recipe("emission").with("color", splat3(1)).with("strength", strength);
}

Recipe mixed(double factor, const Recipe &first, const Recipe &second) {
  return Recipe("mix_closure").with("fac", factor).with("closure1", first).with("closure2", second);
}

Recipe added(const Recipe &first, const Recipe &second) {
  return Recipe("add_closure").with("closure1", first).with("closure2", second);
}

Index add_shader(Scene &scene, const Recipe &surface) {
  Shader &shader = scene.shaders.emplace_back(Shader{.name = "tested"});
  surface.connect(shader.graph, ShaderGraph::output, "surface");
  return static_cast<Index>(scene.shaders.size() - 1);
}

void set_world(Scene &scene, const Recipe &surface) {
  surface.connect(scene.shaders[world_shader].graph, ShaderGraph::output, "surface");
}

Mesh square_mesh() {
  return {.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
          .triangles = {{0, 1, 2}, {0, 2, 3}}};
}

Mesh sphere_mesh(Index rings, bool smooth) {
  const Index segments = 2 * rings;
  const float step = PI / static_cast<float>(rings);
  Mesh mesh = {.positions = {{0, 0, 1}, {0, 0, -1}}, .slots = {{.smooth = smooth}}};
  for (Index ring = 1; ring < rings; ring++) {
    for (Index segment = 0; segment < segments; segment++) {
      const float down = step * static_cast<float>(ring);
      const float around = step * static_cast<float>(segment);
      mesh.positions.push_back(
          {std::sin(down) * std::cos(around), std::sin(down) * std::sin(around), std::cos(down)});
    }
  }
  const auto vertex = [&](Index ring, Index segment) {
    return ring % rings == 0 ? ring / rings : 2 + (ring - 1) * segments + segment % segments;
  };
  for (Index ring = 1; ring < rings; ring++) {
    for (Index segment = 0; segment < segments; segment++) {
      const Index here = vertex(ring, segment);
      const Index next = vertex(ring, segment + 1);
      mesh.triangles.push_back({here, next, vertex(ring - 1, segment)});
      mesh.triangles.push_back({next, here, vertex(ring + 1, segment + 1)});
    }
  }
  return mesh;
}

Matrix placed(Vector3 position, float size) {
  return Matrix::translation(position) * Matrix::scale(splat3(size));
}

Index add_object(Scene &scene, Mesh mesh, const Recipe &surface, const Matrix &transform) {
  const auto index = static_cast<Index>(scene.meshes.size());
  mesh.slots[0].shader = add_shader(scene, surface);
  scene.meshes.push_back(std::move(mesh));
  scene.objects.push_back({index, transform});
  return index;
}

void add_lamp(Scene &scene, Light light) {
  light.shader = add_shader(scene, emission(1));
  light.visible_to_bounces = true;
  scene.lights.push_back(std::move(light));
}

Scene probe_scene() {
  Scene scene;
  scene.camera = {.transform = placed({0, 0, 0.01f}) * Matrix::scale({1, 1, -1}),
                  .width = 1,
                  .height = 1,
                  .field_of_view = 1e-3f};
  scene.integrator.clamp_indirect = 0;
  return scene;
}

Scene floor_scene(const Recipe &floor) {
  Scene scene = probe_scene();
  add_object(scene, square_mesh(), floor, placed({1, 2, 0}, 10));
  return scene;
}

Compiled::Compiled(const Scene &scene, bool surveyed)
    : flat(compile(scene, warnings.log, surveyed ? device::make_quick_tracer : TracerMaker())),
      view(view_of(flat)) {}

std::vector<Vector3> light_in(const std::vector<float> &sums, const FlatScene &flat) {
  std::vector<Vector3> light;
  for (std::size_t i = 0; i < sums.size(); i += flat.constants.film.channels) {
    light.push_back({sums[i], sums[i + 1], sums[i + 2]});
  }
  return light;
}

std::vector<Vector3> render(const Scene &scene, uint samples, bool surveyed) {
  const Compiled compiled(scene, surveyed);
  const device::CpuDevice cpu(compiled.flat, device::make_embree_tracer(compiled.flat));
  std::vector<uint> pixels(static_cast<std::size_t>(scene.camera.width) * scene.camera.height);
  std::iota(pixels.begin(), pixels.end(), 0);
  std::vector<Vector3> picture;
  picture.reserve(pixels.size());
  for (const Vector3 sum : light_in(cpu.render_pixels(pixels, 0, samples), compiled.flat)) {
    picture.push_back(sum / static_cast<float>(samples));
  }
  return picture;
}

double brightness(const Scene &scene, uint samples) {
  const std::vector<Vector3> picture = render(scene, samples);
  double sum = 0;
  for (const Vector3 pixel : picture) {
    sum += average(pixel);
  }
  return sum / static_cast<double>(picture.size());
}

testing::AssertionResult is_near(Vector3 actual, Vector3 expected, float tolerance) {
  if (all_finite(actual) && max_component(fabs(actual - expected)) <= tolerance) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << actual.x << " " << actual.y << " " << actual.z << " should be " << expected.x << " "
         << expected.y << " " << expected.z;
}

} // namespace tandem::test
