#include "import/archive/full_scene.h"

namespace tandem::test {
namespace {

using namespace scene;

// Floats cannot hold its numbers.
Matrix turned_by(double radians) {
  return Matrix::translation({0.1f, 0.2f, 0.3f}) * Matrix::rotation(radians, {1, 2, 3});
}

// It has a socket of each type.
ShaderGraph painted_graph() {
  ShaderGraph graph;
  const NodeId image = graph.add("image_texture");
  graph.set(image, "filename", std::string("0/paint"));
  graph.set(image, "colorspace", std::string("sRGB"));
  graph.set(image, "interpolation", std::string("cubic"));
  const NodeId profile = graph.add("ies_light");
  graph.set(profile, "filename", std::string("0/lamp.ies"));
  graph.set(profile, "vector", Vector3{1, 2, 3});
  const NodeId ramp = graph.add("rgb_ramp");
  graph.set(ramp, "ramp", std::vector<float>{0, 0.25f, 0.5f, 1, 1, 1});
  graph.set(ramp, "interpolate", false);
  const NodeId occlusion = graph.add("ambient_occlusion");
  graph.set(occlusion, "samples", 2);
  const NodeId surface = graph.add("principled_bsdf");
  graph.set(surface, "roughness", 0.25f);
  graph.set(surface, "coat_tint", Vector3{0.5f, 0.25f, 1});
  graph.connect(image, "alpha", ramp, "fac");
  graph.connect(ramp, "color", surface, "base_color");
  graph.connect(occlusion, "ao", surface, "metallic");
  graph.connect(profile, "fac", surface, "emission_strength");
  graph.connect(surface, "BSDF", ShaderGraph::output, "surface");
  return graph;
}

Mesh full_mesh() {
  return {.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0.5f}},
          .normals = {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
          .triangles = {{0, 1, 2}, {0, 2, 3}},
          .slots = {{0, false}, {2, true}},
          .triangle_slots = {1, 0},
          .continues_polygon = {false, true},
          .attributes = {{"heat", Domain::Vertex, 1, {1, 2, 3, 4}},
                         {"UVMap", Domain::Corner, 2, {0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1}},
                         {"wear", Domain::Triangle, 1, {0.5f, -0.0f}},
                         {"age", Domain::Constant, 2, {3, 4}}}};
}

Object full_object() {
  return {.mesh = 1,
          .transform = turned_by(0.3),
          .terminator_offset = 0.2f,
          .terminator_shading_offset = 0.3f,
          .hidden_from = kernel::RAY_GLOSSY | kernel::RAY_SHADOW,
          .holdout = true,
          .color = {0.1f, 0.2f, 0.3f},
          .alpha = 0.4f,
          .pass_index = -5,
          .random_id = 4000000000,
          .instancer_generated = {6, 7, 8},
          .instancer_uv = {9, 10, 0},
          .catches_shadows = true,
          .is_loose = true,
          .motion = {turned_by(0.2), turned_by(0.4)},
          .name = "vase",
          .asset = "shelf",
          .instances = 0,
          .attributes = {{"rank", Domain::Constant, 1, {2}}},
          .links = {3, 63, {0, 40}, {7}, "vases", true, true, true},
          .ambient_distance = 0.5f};
}

Light full_light(LightType type) {
  return {.type = type,
          .transform = Matrix::translation({0, 0, 2}),
          .shader = 2,
          .strength = {3, 4, 5},
          .normalize = false,
          .visible_to_bounces = true,
          .hidden_from = kernel::RAY_DIFFUSE | kernel::RAY_VOLUME_SCATTER,
          .casts_shadow = type != LightType::Sun,
          .max_bounces = 6,
          .catches_shadows = false,
          .color = {0.3f, 0.2f, 0.1f},
          .alpha = 0.6f,
          .pass_index = 4,
          .random_id = 3000000000,
          .attributes = {{"mood", Domain::Constant, 1, {0.7f}}},
          .name = "bulb",
          .radius = 0.125f,
          .is_sphere = false,
          .spot_angle = 1.5f,
          .spot_smooth = 0.25f,
          .spot_fades_squared = true,
          .width = 0.5f,
          .height = 0.75f,
          .is_ellipse = true,
          .spread = 2,
          .is_portal = type == LightType::Area,
          .sun_angle = 0.0625f};
}

Camera full_camera(CameraType type) {
  return {.transform = Matrix::translation({0, 0, 3}) * Matrix::scale({1, 1, -1}),
          .type = type,
          .width = 4,
          .height = 3,
          .field_of_view = 0.5f,
          .shift_x = 0.01f,
          .shift_y = -0.02f,
          .frame_scale_x = 1.5f,
          .frame_scale_y = 0.75f,
          .window = {-1, 0.25f, 2, 0.5f},
          .near_clip = 0.25f,
          .far_clip = 50,
          .aperture = {0.05f, 3, 5, 0.7f, 1.25f},
          .panorama = {PanoramaType::FisheyePolynomial,
                       {-1, 2},
                       {-0.5f, 1},
                       {-2, 3},
                       {-4, 5},
                       2.5f,
                       12,
                       30,
                       20,
                       {0, -0.1f, 0.01f, 0.002f, 0.0003f}}};
}

Mesh full_cage() {
  Camera camera = full_camera(CameraType::Perspective);
  camera.zoom = {0.4f, 0.6f};
  camera.shutter_curve = {0, 1, 0.5f};
  camera.row_exposure = 0.25f;
  Mesh mesh = full_mesh();
  mesh.dicing = {Subdivision::Linear,        2,        0.5f, 3,           1, camera, false,
                 UvSmoothing::KeepJunctions, {{0, 1}}, {2},  {0, 1, 0, 3}};
  mesh.motion = {{mesh.positions, mesh.normals}, {}};
  return mesh;
}

Mesh full_curves() {
  Mesh mesh;
  mesh.kind = MeshKind::Ribbons;
  mesh.positions = full_mesh().positions;
  mesh.attributes = {{"length", Domain::Curve, 1, {1, 2}}};
  mesh.radii = {0.1f, 0.2f, 0.3f, 0.4f};
  mesh.curve_sizes = {2, 2};
  mesh.ribbon_subdivisions = 1;
  mesh.motion = {{}, {.radii = {0.4f, 0.3f, 0.2f, 0.1f}}};
  return mesh;
}

Mesh full_splats() {
  Mesh mesh;
  mesh.kind = MeshKind::Points;
  mesh.positions = {{1, 2, 3}};
  mesh.radii = {0.9f};
  mesh.splats = {{{0.1f, 0.2f, 0.3f}}, {{1, 2, 3, 4}}, {0.7f}, {{1, 0, -1}, {0.5f, 0, 0}}, "seen"};
  mesh.motion.resize(2);
  mesh.splats->motion = {{{{0.3f, 0.2f, 0.1f}}, {{4, 3, 2, 1}}, {0.6f}, {{0, 1, 0}}}, {}};
  return mesh;
}

Mesh full_volume() {
  const VoxelGrid grid = {"wind",
                          turned_by(0.3),
                          3,
                          {1, 1, 2},
                          {{4, -5, 6}},
                          {1, 2, 3, 4, 5, 6},
                          {{{{0, 0, 0}, {2, 2, 2}}}},
                          {7, 8, 9},
                          {0, 0, 1},
                          VoxelBox{{{0, 0, 0}, {1, 1, 1}}}};
  Mesh mesh;
  mesh.volume = {{grid}, "bytes",  "smoke.vdb", 0.25f, 0.5f, {{"velocity", "wind"}},
                 true,   {"wind"}, 2,           0};
  return mesh;
}

Rig full_rig() {
  const Mesh mesh = full_mesh();
  const Shape shape = {mesh.positions, mesh.normals, {mesh.attributes[0]}};
  return {
      .bones = {{}, {0, turned_by(0.1), {0.1f, 0, 0}, {0, 0.6f, 0, 0.8f}, {1, 2, 3}, {0.25f}}},
      .attachments = {{AttachedKind::Object, 1, 1, turned_by(0.2)},
                      {AttachedKind::Light, 1, 0, Matrix::translation({0, 0, 2})},
                      {AttachedKind::Camera, 1, 1, {}, 0, 1}},
      .deformers = {{.mesh = 1,
                     .bone = 1,
                     .rest = shape,
                     .morph_targets = {shape, {}},
                     .joints = {{0, {}}, {1, turned_by(-0.1)}},
                     .influences = 1,
                     .joint_indices = {0, 1, 1, 0},
                     .joint_weights = {1, 1, 0.5f, 1},
                     .dual_quaternion_shares = {0, 1, 0.5f, 1}}},
      .animations = {
          {"wave",
           {{1, BoneProperty::Translation, KeyInterpolation::Linear, {0, 1}, {0, 0, 0, 1, 0, 0}},
            {1, BoneProperty::Rotation, KeyInterpolation::Step, {0.5f}, {0, 0, 0, 1}},
            {0, BoneProperty::Scale, KeyInterpolation::Linear, {2}, {1, 1, 2}},
            {1,
             BoneProperty::MorphWeights,
             KeyInterpolation::Cubic,
             {0, 1},
             {0, 0, 1, 1, 1, 0}}}}}};
}

Setup full_setup() {
  return {.from_file_axes = Matrix::rotation(1, {1, 0, 0}),
          .origin = {5e5, 0, 5.4e6},
          .needs_camera = true,
          .needs_world = true,
          .lamp_units = LampUnits::Unitless,
          .frame = 12.5,
          .frames_per_second = 29.97,
          .animation = "wave",
          .camera = "near",
          .size_is_chosen = true,
          .look_from = Vector3{1, 2, 3},
          .look_at = Vector3{0, 0, 0},
          .up = Vector3{0, 1, 0},
          .field_of_view = 0.75f,
          .environment = "none",
          .environment_strength = 2,
          .environment_rotation = 0.5f,
          .sun = true,
          .sun_azimuth = 0.25f,
          .sun_elevation = 1,
          .sun_strength = 3,
          .ground = true,
          .ground_catches_shadows = true,
          .shutter = 0.5,
          .turntable_frames = 48};
}

} // namespace

Scene full_scene() {
  Scene scene;
  scene.shaders.push_back({"paint \u00e9", painted_graph(), EmissionSampling::Front, false, false,
                           true, DisplacementMethod::Both, 7, true, false});
  scene.meshes = {full_mesh(),   full_mesh(),   full_cage(),
                  full_curves(), full_volume(), full_splats()};
  scene.instances = {{{{1, 0, 0, 2, 0, 1, 0, 3, 0, 0, 1, 4}}, {7}, {{0.1f, 0.2f, 0.3f, 0.4f}}}};
  scene.instances[0].attributes = {{"tint", Domain::Instance, 2, {0.5f, 1}}};
  scene.objects = {{}, full_object(), {.mesh = 2}, {.mesh = 3}};
  scene.lights = {full_light(LightType::Point), full_light(LightType::Spot),
                  full_light(LightType::Area), full_light(LightType::Sun)};
  scene.images["0/paint"] = {
      1, 2, 4, util::ChannelType::Short, true, std::vector<std::byte>(16, std::byte{200})};
  scene.files["0/lamp.ies"] = "TILT=NONE\n1 1 1 2 1 1 2 0 0 0 1 1 1\n0 180\n0\n5 10\n";
  scene.world = {true, 8, kernel::RAY_CAMERA | kernel::RAY_TRANSMISSION, false, 9, "sky", true};
  scene.camera = full_camera(CameraType::Panorama);
  scene.camera.motion = {turned_by(0.1), turned_by(0.2)};
  scene.camera.stereo = {-0.03f, 2, 1, 1.25f};
  scene.cameras = {{"near", full_camera(CameraType::Perspective), 1.5f}, {}};
  scene.film = {2,    Filter::Gaussian,    1.5f, true, 0.1f, 0.5f, 0.25f, 9, true, false, false,
                true, WorkingSpace::AcesCg};
  scene.integrator = {3,
                      -4,
                      1,
                      8,
                      2,
                      3,
                      4,
                      5,
                      6,
                      9,
                      20,
                      30,
                      LightStrategy::LightOnly,
                      false,
                      0.5f,
                      false,
                      false,
                      RoughDiffuse::Fujii,
                      true,
                      true,
                      2,
                      0.5f,
                      0.25f,
                      3};
  scene.rig = full_rig();
  scene.groups = {{3, "vases", 2, "vase", turned_by(0.3), true, 0, "0", 0.5}};
  scene.group_rigs = {full_rig()};
  scene.shaders.back().group = scene.objects[1].group = scene.lights[0].group = 3;
  scene.objects[1].hidden_from_when_shown = kernel::RAY_SHADOW;
  scene.lights[0].hidden_from_when_shown = kernel::RAY_GLOSSY;
  scene.cameras[1].camera.distortion = {0.1f, 0.2f, 0.01f, 0.02f, 0.3f, 0.4f, 0.5f, 0.6f};
  scene.setup = full_setup();
  scene.output = {{"depth", "aov:rust"},
                  1,
                  9,
                  0.25f,
                  8,
                  60,
                  true,
                  {0.25f, 0, 0.5f, 1},
                  true,
                  {"AgX", "sRGB", 2, std::vector<std::uint16_t>(24, 7)}};
  scene.bake = {0,
                std::vector<Index>(12),
                std::vector(24, 0.25f),
                std::vector(48, 0.125f),
                BakeView::Camera,
                false,
                false,
                false,
                false,
                false,
                true};
  return scene;
}

} // namespace tandem::test
