// After any run of edits, what was kept up to date must equal what is made afresh.
#include "device/cpu/cpu_device.h"
#include "device/cpu/tracers.h"
#include "device/worker/device_arrays.h"
#include "device/worker/pages.h"
#include "edited_scene.h"
#include "scene/compile/bvh/bvh.h"
#include "support/random.h"
#include "support/rasters.h"

#include <functional>
#include <numeric>

namespace tandem::test {
namespace {

class RandomEditor : public EditedScene {
public:
  explicit RandomEditor(bool is_live) : EditedScene(first_scene(), is_live) {}

  // Returns which kind it was.
  std::size_t edit() {
    const std::size_t kind = below(edits_.size());
    edits_[kind]();
    return kind;
  }

private:
  static Scene first_scene() {
    Scene scene = probe_scene();
    scene.camera = {.transform = placed({0, 0, -6}), .width = 12, .height = 12};
    scene.integrator.max_bounces = 2;
    set_world(scene, emission(0.3));
    for (int i = 0; i < 6; i++) {
      add_object(scene, sphere_mesh(4), diffuse(0.5f),
                 placed({static_cast<float>(i) - 2.5f, 0, 0}, 0.4f));
    }
    scene.instances.emplace_back();
    add_lamp(scene, {.transform = placed({0, 3, -3}), .strength = splat3(50)});
    return scene;
  }

  std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(random_.number() * static_cast<float>(count));
  }
  template <class Item> Index any(const std::vector<Item> &items) {
    return static_cast<Index>(below(items.size()));
  }
  // The lamp's is the last.
  Index any_material() { return static_cast<Index>(2 + below(6)); }
  Matrix any_place() { return placed(random_.point() * 2.0f, 0.2f + random_.number() / 2); }

  template <class Change> void change_object(const Change &work) {
    change(&Scene::objects, any(now.objects), work);
  }

  Shader any_shader() {
    const auto coloured = [](const Recipe &color) {
      return Recipe("diffuse_bsdf").with("color", color);
    };
    const Recipe image = Recipe("image_texture").with("filename", std::string(1, "abc"[below(3)]));
    const std::array recipes = {
        diffuse(random_.number()),
        emission(1 + random_.number()),
        mixed(0.5, diffuse(0.8f), transparent(1)),
        coloured(image),
        Recipe("emission").with("color", image),
        coloured(Recipe("geometry", "pointiness")),
        coloured(Recipe("object_info", "random")),
        coloured(Recipe("attribute").with("attribute", "dupli_uv")),
        coloured(Recipe("attribute").with("attribute", "tint")),
        coloured(Recipe("hair_info", "intercept")),
        coloured(Recipe("wavelength").with("wavelength", Recipe("object_info", "random")))};
    Shader shader;
    if (const std::size_t kind = below(recipes.size() + 2); kind < recipes.size()) {
      recipes.at(kind).connect(shader.graph, ShaderGraph::output, "surface");
    } else {
      const Recipe fog("scatter_volume");
      (kind == recipes.size() ? fog : fog.with("density", Recipe("gradient_texture", "fac")))
          .connect(shader.graph, ShaderGraph::output, "volume");
    }
    if (below(5) == 0) {
      Recipe("displacement")
          .with("height", image)
          .connect(shader.graph, ShaderGraph::output, "displacement");
      shader.displacement = DisplacementMethod::True;
    }
    return shader;
  }

  Mesh any_mesh() {
    Mesh mesh = sphere_mesh(static_cast<Index>(below(8) == 0 ? 50 : 3 + below(3)), below(2) == 0);
    mesh.slots[0].shader = any_material();
    if (below(3) == 0) {
      mesh.kind = static_cast<MeshKind>(1 + below(4));
      mesh.triangles.clear();
      mesh.normals.clear();
      mesh.positions.resize(12);
      mesh.radii.assign(12, 0.3f);
      mesh.curve_sizes.assign(mesh.has_curves() ? 3 : 0, 4);
    } else if (below(4) == 0) {
      mesh.dicing.emplace().edge_length = 0.4f;
    }
    if (below(3) == 0) {
      mesh.motion = {{}, {mesh.positions}};
      mesh.motion[1].positions[0] *= 2.0f;
    }
    return mesh;
  }

  Links any_links() {
    const auto set = [&] { return static_cast<Index>(below(2)); };
    return {set(), set(), std::vector(below(2), Index{1}), std::vector(below(2), Index{0})};
  }

  Instances any_instances() {
    Instances instances;
    instances.transforms.resize(below(4));
    for (auto &transform : instances.transforms) {
      transform = std::bit_cast<std::array<float, 12>>(any_place().to_kernel());
    }
    if (below(2) == 0) {
      Attribute &tint = instances.attributes.emplace_back(Attribute{"tint", Domain::Instance, 1});
      std::generate_n(std::back_inserter(tint.values), instances.transforms.size(),
                      [&] { return random_.number(); });
    }
    return instances;
  }

  util::Raster any_image() {
    const int side = static_cast<int>(1 + below(20));
    std::vector<float> pixels(std::size_t{3} * side * side);
    std::ranges::generate(pixels, [&] { return random_.number(); });
    return make_raster(side, 3, util::ChannelType::Float, pixels);
  }

  const Scene &now = authored.scene();
  Random random_;
  const std::vector<std::function<void()>> edits_ = {
      [&] { authored.set(&Scene::shaders, any_material(), any_shader()); },
      [&] { authored.set(&Scene::shaders, any_material(), any_shader()); },
      [&] { authored.set(&Scene::images, std::string(1, "abc"[below(3)]), any_image()); },
      [&] { authored.set(&Scene::meshes, any(now.meshes), any_mesh()); },
      [&] {
        change(&Scene::meshes, any(now.meshes), [&](Mesh &mesh) { mesh.positions[0] *= 1.1f; });
      },
      [&] { authored.set(&Scene::instances, 0, any_instances()); },
      [&] { change_object([&](Object &object) { object.transform = any_place(); }); },
      [&] { change_object([&](Object &object) { object.transform = any_place(); }); },
      [&] {
        change_object([&](Object &object) {
          object.transform = any_place() * Matrix::scale({1, below(2) == 0 ? 0.0f : 1.0f, 0});
        });
      },
      [&] { change_object([&](Object &object) { object.mesh = any(now.meshes); }); },
      [&] {
        change_object([&](Object &object) { object.instances = below(2) == 0 ? 0 : NO_INDEX; });
      },
      [&] { change_object([&](Object &object) { object.instancer_uv = random_.numbers(); }); },
      [&] {
        change_object([&](Object &object) {
          object.attributes.assign(below(2), {"tint", Domain::Constant, 1, {random_.number()}});
        });
      },
      [&] { change_object([&](Object &object) { object.hidden_from ^= RAY_SHADOW; }); },
      [&] { change_object([&](Object &object) { object.links = any_links(); }); },
      [&] { change(&Scene::lights, 0, [&](Light &light) { light.links = any_links(); }); },
      [&] {
        change_object([&](Object &object) {
          object.motion =
              below(2) == 0 ? std::vector{any_place(), any_place()} : std::vector<Matrix>();
        });
      },
      [&] {
        if (now.objects.size() < 9) {
          authored.set(&Scene::meshes, now.meshes.size(), any_mesh());
          authored.set(&Scene::objects, now.objects.size(),
                       Object{static_cast<Index>(now.meshes.size() - 1), any_place()});
        }
      },
      [&] {
        if (now.objects.size() > 3) {
          authored.remove_object(any(now.objects));
        }
      },
      [&] { change(&Scene::lights, 0, [&](Light &light) { light.transform = any_place(); }); },
      [&] {
        Camera camera = now.camera;
        camera.transform = placed(random_.point() + Vector3{0, 0, -6});
        camera.motion.assign(2 * below(2), camera.transform);
        authored.set(&Scene::camera, camera);
      },
      [&] { authored.set(&Scene::film, Film{.filter = static_cast<Filter>(below(3))}); }};
};

// A device's memory, which is sent only the ranges that were noted.
class Mirror {
public:
  testing::AssertionResult follows(const FlatScene &flat, const FlatBvh &bvh) {
    device::DeviceArrays arrays(flat, bvh);
    if (!std::ranges::equal(rooms_, arrays.sizes(), std::greater_equal())) {
      rooms_ = arrays.sizes();
      std::ranges::transform(rooms_, rooms_.begin(), [](auto size) { return 2 * size + 4096; });
      seen_ = 0;
    }
    arrays.set_rooms(rooms_);
    bytes_.resize(arrays.total_bytes());
    // Ranges that were joined would hide one that is missing between them.
    for (const auto &[start, end] :
         arrays.written_since(std::exchange(seen_, next_revision()), 0)) {
      arrays.copy(start, std::span(bytes_).subspan(start, end - start));
    }
    std::vector<std::byte> whole = bytes_;
    arrays.copy(0, whole);
    std::size_t place = std::ranges::mismatch(whole, bytes_).in1 - whole.begin();
    for (std::size_t i = 0; i < rooms_.size(); place -= device::aligned_size(rooms_[i++])) {
      if (place < device::aligned_size(rooms_[i])) {
        return testing::AssertionFailure() << "buffer " << i << " is stale at byte " << place;
      }
    }
    return testing::AssertionSuccess();
  }

private:
  std::vector<std::uint64_t> rooms_;
  std::vector<std::byte> bytes_;
  Revision seen_ = 0;
};

std::vector<float> picture_of(const FlatScene &flat, std::shared_ptr<const HostTracer> tracer) {
  std::vector<uint> pixels(std::size_t{flat.constants.camera.width} * flat.constants.camera.height);
  std::iota(pixels.begin(), pixels.end(), 0);
  return device::CpuDevice(flat, std::move(tracer)).render_pixels(pixels, 0, 2);
}

// Rounding differs between a merged mesh and an instance, and between tracers.
testing::AssertionResult meet_the_same(const FlatScene &flat, const HostTracer &tracer,
                                       const FlatScene &fresh, const HostTracer &fresh_tracer) {
  const auto object_at = [](const FlatScene &scene, const Hit &hit) {
    const Primitive found = hit.primitive;
    return found.instance != NO_INDEX || hit.t > 99
               ? found.instance
               : scene.parts[scene.triangles[found.id].part].object;
  };
  Random random;
  int differences = 0;
  for (int i = 0; i < 300; i++) {
    Ray ray{};
    ray.origin = random.direction() * 6.0f;
    ray.direction = normalize(random.point() * 2.0f - ray.origin);
    ray.t_max = 100;
    ray.source = no_primitive();
    const Hit ours = tracer.closest(ray);
    const Hit theirs = fresh_tracer.closest(ray);
    differences += std::abs(ours.t - theirs.t) > 1e-3f ||
                           tracer.shadow(ray) != fresh_tracer.shadow(ray) ||
                           object_at(flat, ours) != object_at(fresh, theirs)
                       ? 1
                       : 0;
  }
  return differences <= 1 ? testing::AssertionSuccess()
                          : testing::AssertionFailure() << differences << " rays differ";
}

TEST(RandomEdits, LeaveWhatAFreshCompilerWouldMake) {
  for (const bool is_live : {false, true}) {
    RandomEditor editor(is_live);
    const std::shared_ptr<device::UpdatedTracer> embree = device::make_embree_tracer(editor.flat);
    UpdatedBvh bvh;
    Mirror mirror;
    for (int step = 0; step < 300; step++) {
      SCOPED_TRACE(testing::Message()
                   << "live " << is_live << ", step " << step << ", edit " << editor.edit());
      editor.update();
      embree->update();
      bvh.update(editor.flat);
      ASSERT_TRUE(mirror.follows(editor.flat, bvh.flat()));

      const Compiled fresh(editor.authored.scene());
      const std::shared_ptr<const HostTracer> tracer = device::make_embree_tracer(fresh.flat);
      ASSERT_TRUE(meet_the_same(editor.flat, *embree, fresh.flat, *tracer));
      // Our tracer cuts a round curve into pieces, which Embree does not.
      UpdatedBvh fresh_bvh;
      fresh_bvh.update(fresh.flat, {}, BvhQuality::Usual);
      const device::BvhTracer fresh_bvh_tracer(fresh.flat, fresh_bvh.flat());
      const bool has_curves = (fresh.flat.constants.features & FEATURE_CURVES) != 0;
      ASSERT_TRUE(meet_the_same(editor.flat, device::BvhTracer(editor.flat, bvh.flat()), fresh.flat,
                                has_curves ? fresh_bvh_tracer : *tracer));
      ASSERT_EQ(editor.flat.constants.features | FEATURE_INSTANCES,
                fresh.flat.constants.features | FEATURE_INSTANCES);
      if (!is_live) {
        ASSERT_TRUE(picture_of(editor.flat, embree) == picture_of(fresh.flat, tracer));
      }
    }
  }
}

} // namespace
} // namespace tandem::test
