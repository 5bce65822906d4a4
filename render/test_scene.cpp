#include "render/test_scene.h"

#include "kernel/layout/features.h"

namespace tandem::render {
namespace {

using namespace scene;
using namespace kernel;

constexpr const char *image_name = "stripes";

util::Raster stripes() {
  util::Raster image = {8, 4, 3, util::ChannelType::Byte};
  for (int i = 0; i < image.width * image.height * image.channels; i++) {
    image.bytes.push_back(static_cast<std::byte>(90 + i * 37 % 160));
  }
  return image;
}

// One node, and a way to wire more into it.
class ShaderMaker {
public:
  ShaderMaker(const char *type, const char *output) : node_(graph_.add(type)) {
    graph_.connect(node_, output, ShaderGraph::output, "surface");
  }

  ShaderMaker &set(const char *input, SocketValue value) {
    graph_.set(node_, input, std::move(value));
    return *this;
  }

  ShaderMaker &feed(const char *input, const char *type, const char *output,
                    std::initializer_list<std::pair<const char *, SocketValue>> values = {}) {
    const NodeId source = graph_.add(type);
    for (const auto &[name, value] : values) {
      graph_.set(source, name, value);
    }
    graph_.connect(source, output, node_, input);
    return *this;
  }

  ShaderMaker &checkered(const char *input) {
    return feed(input, "checker_texture", "color",
                {{"color1", Vector3{0.8f, 0.7f, 0.3f}},
                 {"color2", Vector3{0.2f, 0.4f, 0.7f}},
                 {"scale", 1.3f}});
  }

  [[nodiscard]] const ShaderGraph &graph() const { return graph_; }

  Index add_to(Scene &scene) const {
    scene.shaders.push_back({"test", graph_});
    return static_cast<Index>(scene.shaders.size() - 1);
  }

private:
  ShaderGraph graph_;
  NodeId node_;
};

void add_quad(Scene &scene, Vector3 corner, Vector3 u, Vector3 v, const ShaderMaker &shader) {
  scene.objects.push_back({static_cast<Index>(scene.meshes.size())});
  Mesh &mesh = scene.meshes.emplace_back();
  mesh.positions = {corner, corner + u, corner + u + v, corner + v};
  mesh.triangles = {{0, 1, 2}, {0, 2, 3}};
  mesh.slots = {{shader.add_to(scene)}};
  mesh.attributes = {{uv_attribute, Domain::Vertex, 2, {0, 0, 1, 0, 1, 1, 0, 1}}};
}

void add_octahedron(Scene &scene, Vector3 center, const ShaderMaker &shader) {
  Mesh mesh;
  mesh.positions = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  mesh.slots = {{shader.add_to(scene), true}};
  for (Index i = 0; i < 4; i++) {
    mesh.triangles.push_back({i, (i + 1) % 4, 4});
    mesh.triangles.push_back({(i + 1) % 4, i, 5});
  }
  scene.objects.push_back({static_cast<Index>(scene.meshes.size()),
                           Matrix::translation(center) * Matrix::rotation(0.4, {1, 2, 3})});
  scene.meshes.push_back(std::move(mesh));
}

void add_surfaces(Scene &scene, std::uint32_t features) {
  add_quad(scene, {-4, -4, 0.1f}, {8, 0, 0}, {0, 7, 0},
           ShaderMaker("principled_bsdf", "BSDF").checkered("base_color").set("metallic", 0.3f));
  add_quad(scene, {-4, 2.5f, 0}, {6, 0, 0}, {0, 0, 3},
           ShaderMaker("diffuse_bsdf", "BSDF")
               .feed("color", "image_texture", "color", {{"filename", image_name}}));
  add_octahedron(scene, {-1.2f, 0, 1.2f}, ShaderMaker("glass_bsdf", "BSDF").set("roughness", 0.3f));
  ShaderMaker mixed("mix_closure", "closure");
  mixed.checkered("fac").feed("closure1", "glossy_bsdf", "BSDF", {{"distribution", "multi_ggx"}});
  mixed.feed("closure2", (features & FEATURE_MANY_LOBES) != 0 ? "principled_bsdf" : "diffuse_bsdf",
             "BSDF");
  add_octahedron(scene, {1.2f, 0.5f, 1.2f}, mixed);
  if ((features & FEATURE_INSTANCES) != 0) {
    scene.objects.push_back({scene.objects.back().mesh, Matrix::translation({0, -1.5f, 0.7f}) *
                                                            Matrix::scale({-0.7f, 0.5f, 0.6f})});
  }
  if ((features & FEATURE_TRANSPARENCY) != 0) {
    add_quad(scene, {-2, -2, 2.4f}, {3, 0, 0}, {0, 2, 0.3f},
             ShaderMaker("principled_bsdf", "BSDF").checkered("alpha"));
  }
}

void add_lights(Scene &scene, std::uint32_t features) {
  ShaderMaker glow("emission", "emission");
  glow.set("strength", 2.0f);
  if ((features & FEATURE_SHADED_LIGHTS) != 0) {
    glow.checkered("color");
  }
  Light light;
  light.type = LightType::Sun;
  light.shader = glow.add_to(scene);
  light.visible_to_bounces = true;
  light.transform = Matrix::rotation(0.5, {1, 1, 0});
  light.sun_angle = 0.3f;
  scene.lights.push_back(light);
  if ((features & FEATURE_LAMPS) != 0) {
    light.strength = splat3(20);
    light.radius = 0.4f;
    light.width = light.height = 1.5f;
    for (const LightType type : {LightType::Point, LightType::Spot, LightType::Area}) {
      light.type = type;
      light.transform = Matrix::translation({2.0f * static_cast<float>(type) - 2, -1, 3.2f});
      scene.lights.push_back(light);
    }
  }
  if ((features & FEATURE_MESH_LIGHTS) != 0) {
    add_quad(scene, {2.7f, -1, 0.5f}, {0, 2, 0}, {0, 0, 2}, glow);
  }
  ShaderMaker world("background_shader", "background");
  world.set("strength", 0.5f)
      .feed("color", "environment_texture", "color", {{"filename", image_name}});
  scene.shaders[world_shader].graph = world.graph();
  scene.world = {.importance_sampled = (features & FEATURE_WORLD_LIGHT) != 0, .map_width = 16};
}

} // namespace

Scene make_test_scene(std::uint32_t features) {
  Scene scene;
  scene.images[image_name] = stripes();
  scene.camera.transform =
      Matrix::from_columns({1, 0, 0}, {0, 0.6f, 0.8f}, {0, 0.8f, -0.6f}, {0.1f, -6, 5.8f});
  scene.camera.width = scene.camera.height = 32;
  // One path that rounding sends another way must not move the mean.
  scene.integrator.clamp_direct = scene.integrator.clamp_indirect = 3;
  add_surfaces(scene, features);
  add_lights(scene, features);
  return scene;
}

} // namespace tandem::render
