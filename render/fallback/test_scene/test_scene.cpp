#include "render/fallback/test_scene/test_scene.h"

#include "render/fallback/test_scene/parts.h"
#include "scene/compile/compile.h"
#include "scene/compile/film/passes.h"
#include "scene/compile/lights/mesh_lights.h"
#include "scene/compile/textures/mip_levels.h"

#include <cmath>

namespace tandem::render {
namespace {

using namespace test_scene;
using namespace kernel;

// Each stripe is `scale` texels wide.
util::Raster stripes(int scale) {
  util::Raster image = {8 * scale, 4 * scale, 3, util::ChannelType::Byte};
  for (int i = 0; i < image.width * image.height * 3; i++) {
    const int stripe = i / 3 / image.width / scale * 8 + i / 3 % image.width / scale;
    image.bytes.push_back(static_cast<std::byte>(90 + (3 * stripe + i % 3) * 37 % 160));
  }
  return image;
}

void add_surfaces(Scene &scene, Features features) {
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
  if ((features & FEATURE_SHADING_OFFSET) != 0) {
    scene.objects.back().terminator_shading_offset = 0.5f;
  }
  if ((features & FEATURE_INSTANCES) != 0) {
    scene.objects.push_back({scene.objects.back().mesh, Matrix::translation({0, -1.5f, 0.7f}) *
                                                            Matrix::scale({-0.7f, 0.5f, 0.6f})});
  }
  if ((features & FEATURE_TRANSPARENCY) != 0) {
    add_quad(scene, {-2, -2, 2.4f}, {3, 0, 0}, {0, 2, 0.3f},
             ShaderMaker("principled_bsdf", "BSDF").checkered("alpha"));
  }
}

// Instances share their lights only if there would otherwise be many.
void add_glowing_instances(Scene &scene, const ShaderMaker &glow) {
  constexpr Index sides = 256;
  Mesh cone;
  cone.positions.push_back({0, 0, 1});
  cone.slots[0].shader = glow.add_to(scene);
  for (Index i = 0; i < sides; i++) {
    const float angle = TWO_PI * static_cast<float>(i) / sides;
    cone.positions.push_back({std::cos(angle), std::sin(angle), 0});
    cone.triangles.push_back({0, 1 + i, 1 + (i + 1) % sides});
  }
  for (Index i = 0; i < max_flattened_lights / sides + 2; i++) {
    const float along = 0.1f * static_cast<float>(i) - 3.2f;
    scene.objects.push_back({static_cast<Index>(scene.meshes.size()),
                             Matrix::translation({along, -2.5f, 0.6f}) *
                                 Matrix::scale({0.04f, i % 2 == 0 ? 0.3f : -0.3f, 0.1f})});
  }
  scene.meshes.push_back(std::move(cone));
}

void add_lights(Scene &scene, Features features) {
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
  scene.lights.back().casts_shadow = (features & FEATURE_CAUTIOUS_TREE) == 0;
  scene.integrator.use_light_tree = (features & FEATURE_LIGHT_TREE) != 0;
  // A tree is built only for more than a handful of lights.
  const int copies = (features & FEATURE_LIGHT_TREE) != 0 ? 9 : 1;
  if ((features & FEATURE_LAMPS) != 0) {
    light.strength = splat3(20 / static_cast<float>(copies));
    light.radius = 0.4f;
    light.width = light.height = 1.5f;
    for (int i = 0; i < 3 * copies; i++) {
      light.type = static_cast<LightType>(i % 3);
      light.transform = Matrix::translation(
          {static_cast<float>(2 * (i % 3) - 2), 0.1f * static_cast<float>(i) - 1, 3.2f});
      scene.lights.push_back(light);
    }
    light.is_portal = true;
    if ((features & FEATURE_PORTALS) != 0) {
      scene.lights.push_back(light);
    }
  }
  for (int i = 0; i < copies && (features & FEATURE_MESH_LIGHTS) != 0; i++) {
    const float step = 2 / static_cast<float>(copies);
    add_quad(scene, {2.7f, step * static_cast<float>(i) - 1, 0.5f}, {0, step, 0}, {0, 0, 2}, glow);
  }
  if ((features & FEATURE_INSTANCED_LIGHTS) != 0) {
    add_glowing_instances(scene, glow);
  }
  ShaderMaker world("background_shader", "background");
  if ((features & (FEATURE_PORTALS | FEATURE_LAMPS)) == FEATURE_PORTALS) {
    // Without portals, it is the sky's sun that guides the world's samples.
    world.set("strength", 0.02f)
        .feed("color", "sky_texture", "color",
              {{"sky_type", "single_scattering"}, {"sun_size", 0.3f}});
  } else {
    world.set("strength", 0.5f)
        .feed("color", "environment_texture", "color", {{"filename", image_name}});
  }
  scene.shaders[world_shader].graph = world.graph();
  scene.world = {.importance_sampled = (features & FEATURE_WORLD_LIGHT) != 0, .map_width = 16};
}

// The sun passes the glass, and does not light the wall.
void add_links(Scene &scene) {
  scene.objects[1].links.receiver_set = 40;
  scene.objects[2].links.blocker_set = 1;
  scene.lights[0].links = {.unlit_sets = {40}, .unblocking_sets = {1}, .light_group = "sun"};
}

void add_motion(Scene &scene, Features features) {
  const auto swing = [](const Matrix &middle) {
    return std::vector{Matrix::rotation(-0.1, {0, 0, 1}) * middle, middle,
                       Matrix::translation({0, 0, 0.4f}) * middle};
  };
  scene.camera.motion = swing(scene.camera.transform);
  if ((features & FEATURE_CAMERAS) != 0) {
    scene.camera.zoom = {0.75f, 0.8f};
    scene.camera.shutter_curve = {0, 1, 0.5f};
    scene.camera.row_exposure = 0.8f;
  }
  if ((features & FEATURE_INSTANCES) != 0) {
    scene.objects.back().motion = swing(scene.objects.back().transform);
  }
}

// The sun shines through the glass onto the floor.
void add_caustics(Scene &scene) {
  scene.objects[0].links.is_caustics_receiver = true;
  scene.objects[2].links.is_caustics_caster = true;
  scene.lights[0].links.is_caustics_light = true;
}

void add_bake(Scene &scene) {
  scene.bake = {.object = 0, .view = BakeView::Camera, .glossy = false};
  for (int i = 0; i < scene.camera.width * scene.camera.height; i++) {
    scene.bake.triangles.push_back(i % 9 == 0 ? NO_INDEX : i % 2);
    scene.bake.weights.insert(scene.bake.weights.end(), {0.02f * static_cast<float>(i % 37), 0.2f});
    scene.bake.steps.insert(scene.bake.steps.end(), {0.02f, 0, 0, 0.3f});
  }
}

PassChoice add_passes(Scene &scene, Features features) {
  if ((features & FEATURE_LIGHT_PASSES) == 0) {
    PassChoice passes;
    for (uint kind = 0; !is_light_pass(kind); kind++) {
      passes.kinds.insert(kind);
    }
    return passes;
  }
  scene.objects[1].catches_shadows = (features & FEATURE_VISIBILITY) != 0;
  ShaderGraph &graph = scene.shaders[scene.meshes[0].slots[0].shader].graph;
  const NodeId aov = graph.add("aov_output");
  graph.set(aov, "name", std::string("test"));
  graph.connect(graph.add("checker_texture"), "color", aov, "color");
  PassChoice passes = {.aovs = aovs_of(scene)};
  for (uint kind = 0; kind < PASS_AOV; kind++) {
    if ((kind != PASS_AMBIENT_OCCLUSION || (features & FEATURE_AMBIENT) != 0) &&
        (!is_rare_pass(kind) || (features & FEATURE_RARE_PASSES) != 0)) {
      passes.kinds.insert(kind);
    }
  }
  passes.kinds.erase(PASS_RENDER_TIME);
  if ((features & (FEATURE_RARE_PASSES | FEATURE_MOTION)) == FEATURE_RARE_PASSES) {
    scene.film.motion_spans_frames = true;
    add_motion(scene, features);
  }
  std::ranges::copy(light_groups_of(scene), std::back_inserter(passes.aovs));
  return passes;
}

// Its cells get three levels in turn.
void tile_first_texture(FlatScene &flat) {
  KernelTexture &texture = flat.textures.at(0);
  const ImageSize size = {static_cast<int>(texture.width), static_cast<int>(texture.height)};
  std::vector<std::uint8_t> levels(size.tiles().texels());
  for (std::size_t i = 0; i < levels.size(); i++) {
    levels[i] = static_cast<std::uint8_t>(i % 3);
  }
  std::vector<uint> &words = flat.texture_words;
  const Texels whole = {.size = size,
                        .format = texture.format,
                        .words = {words.begin() + texture.offset, words.end()}};
  texture.offset = static_cast<uint>(words.size());
  texture.format |= TEXTURE_TILED;
  std::ranges::copy(tiled_words(whole, TileLayout(size, levels)), std::back_inserter(words));
  flat.constants.features |= FEATURE_TEXTURE_TILES;
}

Scene make_test_scene(Features features, int side) {
  Scene scene;
  scene.images[image_name] = stripes((features & FEATURE_TEXTURE_TILES) != 0 ? 70 : 1);
  scene.camera.transform =
      Matrix::from_columns({1, 0, 0}, {0, 0.6f, 0.8f}, {0, 0.8f, -0.6f}, {0.1f, -6, 5.8f});
  scene.camera.width = scene.camera.height = side;
  // One path that rounding sends another way must not move the mean.
  scene.integrator.clamp_direct = scene.integrator.clamp_indirect = 3;
  add_surfaces(scene, features);
  if ((features & FEATURE_MOTION) != 0) {
    add_motion(scene, features);
  }
  add_materials(scene, features);
  add_rare_geometry(scene, features);
  add_lights(scene, features);
  if ((features & FEATURE_LINKS) != 0) {
    add_links(scene);
  }
  if ((features & FEATURE_CAUSTICS) != 0) {
    add_caustics(scene);
  }
  if ((features & FEATURE_AMBIENT) != 0) {
    scene.integrator.ambient_bounces = 3;
    scene.integrator.ambient_added = 0.1f;
    scene.integrator.ambient_distance = 2;
  }
  if ((features & FEATURE_CAMERAS) != 0) {
    scene.camera.aperture = {.radius = 0.1f, .focus_distance = 8, .blades = 5};
    scene.camera.stereo = {.eye_offset = 0.1f, .convergence_distance = 8, .pole_merge_to = 1.5f};
  }
  if ((features & FEATURE_BAKE) != 0) {
    add_bake(scene);
  }
  return scene;
}

} // namespace

FlatScene compile_test_scene(Features features, util::Log &log, int side) {
  Scene scene = make_test_scene(features, side);
  const PassChoice passes =
      (features & FEATURE_PASSES) != 0 ? add_passes(scene, features) : PassChoice{};
  FlatScene flat = compile(scene, log, {}, passes);
  if ((features & FEATURE_TEXTURE_TILES) != 0) {
    tile_first_texture(flat);
  }
  if ((features & FEATURE_CAUTIOUS_TREE) == 0) {
    // What tests the other features may have called for it. Any tree can be walked without.
    flat.constants.features &= ~FEATURE_CAUTIOUS_TREE;
    flat.constants.lights.tree_is_cautious = 0;
  }
  // Only the top rows are baked, so that the camera still shows the other features.
  flat.constants.bake.texel_count /= 8;
  return flat;
}

} // namespace tandem::render
