#include "device/cpu/tracers.h"
#include "util/embree.h"

#include <optional>
#include <utility>

namespace tandem::device {
namespace {

using kernel::uint;

// Rays go through the merged tree and then through the instances, so that moving one of those
// leaves the tree alone.
class EmbreeTracer final : public UpdatedTracer {
public:
  EmbreeTracer(const kernel::FlatScene &scene, bool is_quick, std::stop_token stop)
      : scene_(scene), view_(view_of(scene)), is_quick_(is_quick), stop_(std::move(stop)),
        device_(util::new_embree_device()) {
    update();
  }

  void update() final {
    const kernel::SceneView before = std::exchange(view_, view_of(scene_));
    if (placement_ == scene_.placement) {
      return;
    }
    placement_.reset();
    instances_.reset();
    tops_.clear();
    if (before.vertices != view_.vertices || before.triangles != view_.triangles) {
      trees_.clear();
    }
    trees_.resize(scene_.trees.size());
    for (std::size_t i = 0; i < trees_.size(); i++) {
      if (!trees_[i].scene || trees_[i].revision != scene_.trees[i].revision) {
        trees_[i].scene.reset();
        trees_[i] = {build_tree(scene_.trees[i]), scene_.trees[i].revision};
      }
    }
    if (scene_.trees[0].triangle_count > 0) {
      tops_.push_back(trees_[0].scene.get());
    }
    if (trees_.size() > 1) {
      place_instances();
      tops_.push_back(instances_.get());
    }
    placement_ = scene_.placement;
  }

  [[nodiscard]] kernel::Hit closest(const kernel::Ray &ray) const override {
    RTCRayHit query{};
    query.ray = to_embree(ray);
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    Query context = {{}, this, &ray};
    for (RTCScene top : tops_) {
      util::embree_intersect(top, context.embree, filter<false>, query);
    }
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
      return {ray.t_max, 0, 0, kernel::no_primitive()};
    }
    return {query.ray.tfar, query.hit.u, query.hit.v, primitive_of(query.hit)};
  }

  [[nodiscard]] uint shadow(const kernel::Ray &ray) const override {
    RTCRay query = to_embree(ray);
    Query context = {{}, this, &ray};
    for (RTCScene top : tops_) {
      util::embree_occluded(top, context.embree, filter<true>, query);
      if (query.tfar < 0) {
        return kernel::SHADOW_BLOCKED;
      }
    }
    return context.met_transparent ? kernel::SHADOW_ONLY_TRANSPARENT : kernel::SHADOW_CLEAR;
  }

private:
  struct Tree {
    util::EmbreeScene scene;
    uint revision = 0;
  };

  struct Query {
    util::EmbreeContext embree; // First, since Embree hands a pointer to it back.
    const EmbreeTracer *tracer;
    const kernel::Ray *ray;
    bool met_transparent = false;
  };

  static RTCRay to_embree(const kernel::Ray &ray) {
    return {ray.origin.x,
            ray.origin.y,
            ray.origin.z,
            ray.t_min,
            ray.direction.x,
            ray.direction.y,
            ray.direction.z,
            ray.time,
            ray.t_max,
            ~0U,
            0,
            0};
  }

  [[nodiscard]] kernel::Primitive primitive_of(const RTCHit &hit) const {
    if (hit.instID[0] == RTC_INVALID_GEOMETRY_ID) {
      return {hit.primID, NO_INDEX};
    }
    const uint object = objects_[hit.instID[0]];
    return {scene_.trees[scene_.objects[object].tree].first_triangle + hit.primID, object};
  }

  // Rays are traced one at a time, so each packet holds one.
  template <bool IsShadow> static void filter(const RTCFilterFunctionNArguments *arguments) {
    auto *query = reinterpret_cast<Query *>(arguments->context);
    const kernel::Primitive found =
        query->tracer->primitive_of(*reinterpret_cast<const RTCHit *>(arguments->hit));
    const kernel::Primitive source = query->ray->source;
    const bool at_start =
        reinterpret_cast<const RTCRay *>(arguments->ray)->tfar <= query->ray->t_min;
    const kernel::SceneView *view = &query->tracer->view_;
    if (at_start || (found.id == source.id && found.instance == source.instance) ||
        (HAS_FEATURE(view, VISIBILITY) && ray_ignores(view, query->ray, found))) {
      arguments->valid[0] = 0;
    } else if (IsShadow && HAS_FEATURE(view, TRANSPARENCY) &&
               (primitive_part(view, found).flags & kernel::PART_TRANSPARENT_SHADOW) != 0) {
      query->met_transparent = true;
      arguments->valid[0] = 0;
    }
  }

  [[nodiscard]] RTCBuildQuality quality() const {
    return is_quick_ ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_HIGH;
  }

  util::EmbreeScene new_scene() {
    util::EmbreeScene scene(rtcNewScene(device_.get()));
    const int kind =
        RTC_SCENE_FLAG_ROBUST | (is_quick_ ? RTC_SCENE_FLAG_COMPACT : RTC_SCENE_FLAG_NONE);
    rtcSetSceneFlags(scene.get(), static_cast<RTCSceneFlags>(kind | util::embree_filter_flag));
    rtcSetSceneBuildQuality(scene.get(), quality());
    return scene;
  }

  // Embree reads our vertices and triangles in place.
  util::EmbreeScene build_tree(const kernel::KernelTree &tree) {
    util::EmbreeScene scene = new_scene();
    if (tree.triangle_count > 0) {
      const util::EmbreeGeometry mesh(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE));
      rtcSetSharedGeometryBuffer(mesh.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                 scene_.vertices.data(), 0, sizeof(kernel::KernelVertex),
                                 scene_.vertices.size());
      rtcSetSharedGeometryBuffer(mesh.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                 &scene_.triangles[tree.first_triangle], 0,
                                 sizeof(kernel::KernelTriangle), tree.triangle_count);
      if (is_quick_) {
        rtcSetGeometryBuildQuality(mesh.get(), quality());
      }
      rtcCommitGeometry(mesh.get());
      rtcAttachGeometryByID(scene.get(), mesh.get(), 0);
    }
    commit(scene.get());
    return scene;
  }

  void add_instance(const kernel::KernelObject &object) {
    const util::EmbreeGeometry instance(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE));
    rtcSetGeometryInstancedScene(instance.get(), trees_[object.tree].scene.get());
    const kernel::KernelMotion motion = object.motion;
    rtcSetGeometryTimeStepCount(instance.get(), motion.steps + 1);
    for (uint i = 0; i <= motion.steps; i++) {
      rtcSetGeometryTransform(instance.get(), i, RTC_FORMAT_FLOAT3X4_ROW_MAJOR,
                              motion.steps > 0 ? &scene_.motions[motion.first + i]
                                               : &object.to_world);
    }
    rtcCommitGeometry(instance.get());
    rtcAttachGeometryByID(instances_.get(), instance.get(), static_cast<uint>(objects_.size()));
  }

  void place_instances() {
    instances_ = new_scene();
    objects_.clear();
    for (uint i = 0; i < scene_.objects.size(); i++) {
      if (scene_.objects[i].tree != NO_INDEX) {
        add_instance(scene_.objects[i]);
        objects_.push_back(i);
      }
    }
    commit(instances_.get());
  }

  void commit(RTCScene scene) {
    const auto keep_going = [](void *stop, double) {
      return !static_cast<std::stop_token *>(stop)->stop_requested();
    };
    rtcSetSceneProgressMonitorFunction(scene, keep_going, &stop_);
    rtcCommitScene(scene);
    util::check_embree(device_.get());
  }

  const kernel::FlatScene &scene_;
  kernel::SceneView view_;
  bool is_quick_;
  std::stop_token stop_;
  util::EmbreeDevice device_;
  std::optional<uint> placement_;
  std::vector<Tree> trees_;
  util::EmbreeScene instances_;
  std::vector<uint> objects_; // By the geometry of `instances_`.
  std::vector<RTCScene> tops_;
};

} // namespace

std::unique_ptr<UpdatedTracer> make_embree_tracer(const kernel::FlatScene &scene,
                                                  const std::stop_token &stop) {
  return std::make_unique<EmbreeTracer>(scene, false, stop);
}

std::unique_ptr<UpdatedTracer> make_quick_tracer(const kernel::FlatScene &scene) {
  return std::make_unique<EmbreeTracer>(scene, true, std::stop_token());
}

} // namespace tandem::device
