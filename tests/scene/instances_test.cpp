#include "device/cpu/tracers.h"
#include "scene/compile/bvh/bvh.h"
#include "scene/stage/face_tracer.h"
#include "support/random.h"
#include "support/scenes.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

std::array<float, 12> in_floats(const Matrix &matrix) {
  return std::bit_cast<std::array<float, 12>>(matrix.to_kernel());
}

Scene scattered(std::size_t count, float size, const Recipe &surface) {
  Scene scene = probe_scene();
  scene.camera = {.transform = placed({0, 0, -4}), .width = 16, .height = 16};
  set_world(scene, emission(1));
  add_object(scene, sphere_mesh(3), surface, Matrix::scale({2, 1, -1}));
  scene.objects[0].instances = 0;
  Instances &instances = scene.instances.emplace_back();
  Random random;
  for (std::size_t i = 0; i < count; i++) {
    instances.transforms.push_back(in_floats(placed(random.point(), size)));
  }
  return scene;
}

TEST(Instances, AnArrayGivesThePictureOfAnObjectForEach) {
  Scene scene = scattered(20, 0.2f,
                          Recipe("diffuse_bsdf")
                              .with("color", Recipe("object_info", "color"))
                              .with("roughness", Recipe("object_info", "random")));
  scene.objects[0].motion = {scene.objects[0].transform,
                             placed({0.3f, 0, 0}) * scene.objects[0].transform};
  Instances &instances = scene.instances[0];
  Scene separate = scene;
  separate.objects.clear();
  Random random;
  for (std::uint32_t i = 0; i < instances.transforms.size(); i++) {
    Object &object = separate.objects.emplace_back(scene.objects[0]);
    object.instances = NO_INDEX;
    for (Matrix *place : {&object.transform, &object.motion.front(), &object.motion.back()}) {
      *place = *place * instances.transform(i);
    }
    object.color = random.numbers();
    instances.colors.push_back({object.color.x, object.color.y, object.color.z, 0});
    instances.random_ids.push_back(object.random_id = i * 200000000);
  }
  const std::vector<Vector3> expected = render(separate, 4);
  const std::vector<Vector3> actual = render(scene, 4);
  for (std::size_t i = 0; i < expected.size(); i++) {
    ASSERT_TRUE(is_near(actual[i], expected[i], 0));
  }
  EXPECT_LT(brightness(scene, 1), 0.95);
}

// Beyond 65,536 the CPU takes rays into instances in another way.
TEST(Instances, BothTracersAgreeOnVeryMany) {
  Scene scene = scattered(70000, 0.004f, mixed(0.5, diffuse(1), transparent(1)));
  scene.instances[0].transforms[5] = {};
  scene.objects.push_back(scene.objects[0]);
  add_object(scene, sphere_mesh(3), diffuse(1), placed({0, 0.1f, 0}));
  scene.objects[1].mesh = 1;
  scene.objects[1].transform = placed({0, 0, 0.01f}, 0.9f);
  scene.objects.pop_back();
  const Compiled compiled(scene);
  EXPECT_EQ(compiled.flat.triangles.size(), 2 * scene.meshes[0].triangles.size());
  const FlatBvh bvh = build_bvh(compiled.flat);
  const device::BvhTracer ours(compiled.flat, bvh);
  const auto embree = device::make_embree_tracer(compiled.flat);
  Random random;
  std::map<uint, int> shadows;
  int differences = 0;
  for (int i = 0; i < 2000; i++) {
    Ray ray{};
    ray.origin = random.point();
    ray.direction = random.direction();
    ray.t_max = 9;
    ray.source = i % 2 == 0 ? no_primitive() : ours.closest(ray).primitive;
    const Primitive expected = ours.closest(ray).primitive;
    const Primitive actual = embree->closest(ray).primitive;
    differences += expected.instance != actual.instance || expected.id != actual.id ||
                           ours.shadow(ray) != embree->shadow(ray)
                       ? 1
                       : 0;
    shadows[embree->shadow(ray)]++;
  }
  EXPECT_LE(differences, 4);
  EXPECT_GT(
      std::min({shadows[SHADOW_BLOCKED], shadows[SHADOW_CLEAR], shadows[SHADOW_ONLY_TRANSPARENT]}),
      100);
}

TEST(Instances, EachHasARandomNumberOfItsOwn) {
  std::set<float> numbers;
  const Compiled compiled(scattered(50, 0.1f, diffuse(1)));
  for (const KernelObject &object : compiled.flat.objects) {
    numbers.insert(object.random);
  }
  EXPECT_EQ(numbers.size(), 50);
}

TEST(Instances, OneThatIsFlattenedIsReported) {
  Scene scene = scattered(3, 0.1f, diffuse(1));
  scene.instances[0].transforms[0] = {};
  EXPECT_THAT(Compiled(scene).warnings.lines, testing::IsEmpty());
  scene.instances[0].transforms[1] = in_floats(Matrix::scale({1, 1, 0}));
  EXPECT_THAT(Compiled(scene).warnings.lines,
              testing::ElementsAre(testing::HasSubstr("1 instances")));
}

TEST(Instances, ObjectsOfNoSizeTakeNoTriangles) {
  Scene scene = probe_scene();
  add_object(scene, sphere_mesh(8), diffuse(1), Matrix::scale({0, 0, 0}));
  scene.objects.resize(100, scene.objects[0]);
  EXPECT_EQ(Compiled(scene).flat.triangles.size(), 0);
}

TEST(Instances, ThatAllShrinkToOnePointAreTracedAsNothing) {
  Scene scene = probe_scene();
  add_object(scene, {.positions = {{}, {}, {}}, .triangles = {{0, 1, 2}}}, diffuse(1));
  scene.objects.resize(10, scene.objects[0]);
  Ray ray{};
  ray.origin = {0, 0, 1};
  ray.direction = {0, 0, -1};
  ray.t_max = 9;
  EXPECT_FALSE(
      is_primitive(device::make_quick_tracer(Compiled(scene).flat)->closest(ray).primitive));
  EXPECT_FALSE(
      FaceTracer(scene).nearest(ray.origin, ray.direction, [](const FaceHit &) { return true; }));
}

TEST(Instances, ListsThatDoNotMatchAreRefused) {
  Scene scene = scattered(3, 0.1f, diffuse(1));
  scene.instances[0].colors.resize(2);
  EXPECT_THROW(validate(scene), util::InputError);
  scene.instances.clear();
  EXPECT_THROW(validate(scene), util::InputError);
}

} // namespace
} // namespace tandem::test
