#include "device/cpu/embree_geometry.h"
#include "device/cpu/tracers.h"
#include "kernel/bvh/item.h"
#include "kernel/geometry/placement.h"

#include <limits>
#include <map>
#include <optional>
#include <utility>

namespace tandem::device {
namespace {

using kernel::uint;

// An instance of Embree's own takes over a kilobyte. Beyond this many, they are boxes of one user
// geometry, which take some tens of bytes, and into which we take the rays ourselves.
constexpr std::size_t max_native_instances = 1 << 16;

// Rays go through the merged tree and then through the instances, so that moving one of those
// leaves the tree alone.
class EmbreeTracer final : public UpdatedTracer {
public:
  EmbreeTracer(const kernel::FlatScene &scene, kernel::BvhQuality quality, bool is_compact,
               std::stop_token stop)
      : scene_(scene), view_(view_of(scene)), is_quick_(quality == kernel::BvhQuality::Low),
        is_compact_(is_compact), stop_(std::move(stop)), device_(util::new_embree_device()) {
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
    if (before.vertices != view_.vertices || before.triangles != view_.triangles ||
        before.segments != view_.segments) {
      built_.clear();
    }
    std::map<kernel::Revision, util::EmbreeScene> kept;
    for (const kernel::KernelTree &tree : scene_.trees) {
      kept.insert(built_.extract(tree.revision));
    }
    built_ = std::move(kept);
    trees_.clear();
    for (const kernel::KernelTree &tree : scene_.trees) {
      util::EmbreeScene &built = built_[tree.revision];
      if (!built) {
        built = build_tree(tree);
      }
      trees_.push_back(built.get());
    }
    has_retired_ = scene_.trees[0].has_retired;
    if (scene_.trees[0].triangle_count > 0) {
      tops_.push_back(trees_[0]);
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
    kernel::Hit hit = {query.ray.tfar, query.hit.u, query.hit.v,
                       primitive_of(query.hit, query.hit.instID[0])};
    if (primitive_kind(hit.primitive) == kernel::PRIMITIVE_SEGMENT) {
      hit.v = offset_across_curve(ray, hit);
    }
    return hit;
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
  struct Query {
    util::EmbreeContext embree; // First, since Embree hands a pointer to it back.
    const EmbreeTracer *tracer;
    const kernel::Ray *ray;
    bool met_transparent = false;
    uint instance = NO_INDEX; // That we have taken the ray into.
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

  [[nodiscard]] kernel::Primitive primitive_of(const RTCHit &hit, uint object) const {
    static_assert(RTC_INVALID_GEOMETRY_ID == NO_INDEX);
    if (object == NO_INDEX) {
      return {hit.primID, NO_INDEX};
    }
    return {primitive_id(&scene_.trees[scene_.objects[object].tree].geometry, hit.primID), object};
  }

  // Embree gives one only for ribbons, and by another convention.
  [[nodiscard]] float offset_across_curve(const kernel::Ray &ray, const kernel::Hit &hit) const {
    const kernel::Transform to_object = world_to_object(&view_, hit.primitive.instance, ray.time);
    const kernel::KernelGeometry *geometry = geometry_of(&view_, hit.primitive.instance);
    const kernel::float3 origin = transform_point(to_object, ray.origin);
    const kernel::float3 direction = transform_direction(to_object, ray.direction);
    const kernel::VertexBlend blend = blend_at(&view_, geometry, ray.time);
    const uint segment = primitive_index(hit.primitive);
    if (geometry->kind != kernel::GEOMETRY_RIBBONS) {
      const kernel::ControlPoints points = control_points(&view_, segment, blend);
      return curve_offset(curve_point(&points, geometry->kind, hit.u), origin, direction);
    }
    const kernel::MotionPlace place =
        kernel::motion_place(1U << geometry->piece_bits, kernel::saturate(hit.u));
    const kernel::CurvePiece piece = curve_piece(
        &view_, geometry, (segment - geometry->first) << geometry->piece_bits | place.step, blend);
    return curve_offset(point_on_piece(&piece, place.along), origin, direction);
  }

  // Embree also finds where a ray leaves a sphere or a linear curve. Both are in the object's
  // space.
  [[nodiscard]] bool is_from_inside(kernel::Primitive found, const RTCRay &ray,
                                    const RTCHit &hit) const {
    return primitive_kind(found) != kernel::PRIMITIVE_TRIANGLE &&
           (primitive_kind(found) == kernel::PRIMITIVE_POINT ||
            geometry_of(&view_, found.instance)->kind == kernel::GEOMETRY_LINEAR_CURVES) &&
           ray.dir_x * hit.Ng_x + ray.dir_y * hit.Ng_y + ray.dir_z * hit.Ng_z > 0;
  }

  template <bool IsShadow> bool passes_through(Query &query, kernel::Primitive found) const {
    if (is_same_surface(&view_, query.ray->source, found) ||
        (has_retired_ && found.instance == NO_INDEX && is_retired(view_.triangles[found.id])) ||
        (HAS_FEATURE(&view_, VISIBILITY) && ray_ignores(&view_, query.ray, found))) {
      return true;
    }
    const bool is_transparent =
        IsShadow && HAS_FEATURE(&view_, TRANSPARENCY) &&
        (primitive_part(&view_, found).flags & kernel::PART_TRANSPARENT_SHADOW) != 0;
    query.met_transparent = query.met_transparent || is_transparent;
    return is_transparent;
  }

  // Rays are traced one at a time, so each packet holds one.
  template <bool IsShadow> static void filter(const RTCFilterFunctionNArguments *arguments) {
    auto *query = reinterpret_cast<Query *>(arguments->context);
    const auto &hit = *reinterpret_cast<const RTCHit *>(arguments->hit);
    const kernel::Primitive found =
        query->tracer->primitive_of(hit, std::min(query->instance, hit.instID[0]));
    const auto &ray = *reinterpret_cast<const RTCRay *>(arguments->ray);
    if (ray.tfar <= query->ray->t_min || query->tracer->is_from_inside(found, ray, hit) ||
        query->tracer->passes_through<IsShadow>(*query, found)) {
      arguments->valid[0] = 0;
    }
  }

  // For a point or a segment that Embree knows only as a box. Shortens the ray to its hit.
  template <bool IsShadow>
  static bool meets_boxed(Query &query, uint index, RTCRay &ray, RTCHit &found) {
    const kernel::SceneView *view = &query.tracer->view_;
    const uint object = std::min(query.instance, query.embree.instID[0]);
    const kernel::KernelGeometry *geometry = geometry_of(view, object);
    const kernel::ShearedRay local = {.origin = {ray.org_x, ray.org_y, ray.org_z},
                                      .direction = {ray.dir_x, ray.dir_y, ray.dir_z}};
    kernel::Hit hit = {ray.tfar, 0, 0, {primitive_id(geometry, index), object}};
    for (uint piece = 0; piece < 1U << geometry->piece_bits; piece++) {
      intersect_item(view, geometry, index << geometry->piece_bits | piece, &local, query.ray,
                     &hit);
    }
    if (!(hit.t < ray.tfar) || query.tracer->passes_through<IsShadow>(query, hit.primitive)) {
      return false;
    }
    ray.tfar = hit.t;
    found = {0, 0, 0, hit.u, 0, index, 0, {query.embree.instID[0]}};
    return true;
  }

  static void intersect_boxed(const RTCIntersectFunctionNArguments *arguments) {
    auto &[ray, hit] = *reinterpret_cast<RTCRayHit *>(arguments->rayhit);
    meets_boxed<false>(*reinterpret_cast<Query *>(arguments->context), arguments->primID, ray, hit);
  }

  static void occlude_by_boxed(const RTCOccludedFunctionNArguments *arguments) {
    auto &ray = *reinterpret_cast<RTCRay *>(arguments->ray);
    RTCHit hit{};
    if (meets_boxed<true>(*reinterpret_cast<Query *>(arguments->context), arguments->primID, ray,
                          hit)) {
      ray.tfar = -std::numeric_limits<float>::infinity();
    }
  }

  [[nodiscard]] RTCBuildQuality quality() const {
    return is_quick_ ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_HIGH;
  }

  util::EmbreeScene new_scene() {
    util::EmbreeScene scene(rtcNewScene(device_.get()));
    const int kind =
        RTC_SCENE_FLAG_ROBUST | (is_compact_ ? RTC_SCENE_FLAG_COMPACT : RTC_SCENE_FLAG_NONE);
    rtcSetSceneFlags(scene.get(), static_cast<RTCSceneFlags>(kind | util::embree_filter_flag));
    rtcSetSceneBuildQuality(scene.get(), quality());
    return scene;
  }

  util::EmbreeScene build_tree(const kernel::KernelTree &tree) {
    util::EmbreeScene scene = new_scene();
    // Embree's own trees of points and curves take three times as long to build as boxes, and it
    // has no splats.
    const bool is_boxed = tree.geometry.first_splat != 0 ||
                          (is_compact_ && tree.geometry.kind != kernel::GEOMETRY_TRIANGLES);
    const BoxedPrimitives boxed = {view_, tree.geometry};
    if (const util::EmbreeGeometry mesh =
            is_boxed ? boxes_for_embree(device_.get(), boxed, intersect_boxed, occlude_by_boxed)
                     : share_with_embree(device_.get(), scene_, tree)) {
      if (is_quick_) {
        rtcSetGeometryBuildQuality(mesh.get(), quality());
      }
      rtcCommitGeometry(mesh.get());
      rtcAttachGeometryByID(scene.get(), mesh.get(), 0);
    }
    commit(scene.get());
    return scene;
  }

  void add_instance(uint index) {
    const kernel::KernelObject &object = scene_.objects[index];
    const util::EmbreeGeometry instance(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE));
    rtcSetGeometryInstancedScene(instance.get(), trees_[object.tree]);
    const kernel::KernelMotion motion = object.motion;
    rtcSetGeometryTimeStepCount(instance.get(), motion.steps + 1);
    for (uint i = 0; i <= motion.steps; i++) {
      rtcSetGeometryTransform(instance.get(), i, RTC_FORMAT_FLOAT3X4_ROW_MAJOR,
                              motion.steps > 0 ? &scene_.motions[motion.first + i]
                                               : &object.to_world);
    }
    rtcCommitGeometry(instance.get());
    rtcAttachGeometryByID(instances_.get(), instance.get(), index);
  }

  static void bound_instance(const RTCBoundsFunctionArguments *arguments) {
    const kernel::FlatScene &scene =
        static_cast<EmbreeTracer *>(arguments->geometryUserPtr)->scene_;
    const kernel::KernelObject &object = scene.objects[arguments->primID];
    // Embree leaves out an empty box.
    const kernel::Bounds box =
        object.tree != NO_INDEX
            ? scene.trees[object.tree].bounds.swept(object, scene.motions.data())
            : kernel::Bounds();
    *arguments->bounds_o = {box.low.x,  box.low.y,  box.low.z,  0,
                            box.high.x, box.high.y, box.high.z, 0};
  }

  // The direction is not made unit again, so distances mean the same on both levels.
  [[nodiscard]] RTCRay into_instance(uint object, RTCRay ray) const {
    const kernel::Transform to_object = world_to_object(&view_, object, ray.time);
    const kernel::float3 origin = transform_point(to_object, {ray.org_x, ray.org_y, ray.org_z});
    const kernel::float3 way = transform_direction(to_object, {ray.dir_x, ray.dir_y, ray.dir_z});
    std::tie(ray.org_x, ray.org_y, ray.org_z) = std::tie(origin.x, origin.y, origin.z);
    std::tie(ray.dir_x, ray.dir_y, ray.dir_z) = std::tie(way.x, way.y, way.z);
    return ray;
  }

  static void intersect_instance(const RTCIntersectFunctionNArguments *arguments) {
    const auto &outer = *reinterpret_cast<const Query *>(arguments->context);
    const EmbreeTracer &tracer = *outer.tracer;
    auto &found = *reinterpret_cast<RTCRayHit *>(arguments->rayhit);
    RTCRayHit inside{};
    inside.ray = tracer.into_instance(arguments->primID, found.ray);
    inside.hit.geomID = inside.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    Query query = {{}, &tracer, outer.ray, false, arguments->primID};
    util::embree_intersect(tracer.trees_[tracer.scene_.objects[query.instance].tree], query.embree,
                           filter<false>, inside);
    if (inside.hit.geomID != RTC_INVALID_GEOMETRY_ID) {
      found.ray.tfar = inside.ray.tfar;
      found.hit = inside.hit;
      found.hit.instID[0] = query.instance;
    }
  }

  static void occlude_by_instance(const RTCOccludedFunctionNArguments *arguments) {
    auto &outer = *reinterpret_cast<Query *>(arguments->context);
    const EmbreeTracer &tracer = *outer.tracer;
    auto &ray = *reinterpret_cast<RTCRay *>(arguments->ray);
    RTCRay inside = tracer.into_instance(arguments->primID, ray);
    Query query = {{}, &tracer, outer.ray, false, arguments->primID};
    util::embree_occluded(tracer.trees_[tracer.scene_.objects[query.instance].tree], query.embree,
                          filter<true>, inside);
    ray.tfar = inside.tfar;
    outer.met_transparent = outer.met_transparent || query.met_transparent;
  }

  void add_instances_as_boxes(uint count) {
    const util::EmbreeGeometry boxes(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_USER));
    rtcSetGeometryUserPrimitiveCount(boxes.get(), count);
    rtcSetGeometryUserData(boxes.get(), this);
    rtcSetGeometryBoundsFunction(boxes.get(), bound_instance, nullptr);
    rtcSetGeometryIntersectFunction(boxes.get(), intersect_instance);
    rtcSetGeometryOccludedFunction(boxes.get(), occlude_by_instance);
    rtcCommitGeometry(boxes.get());
    rtcAttachGeometryByID(instances_.get(), boxes.get(), 0);
  }

  void place_instances() {
    instances_ = new_scene();
    const uint count = scene_.first_objects.back();
    if (is_quick_ || count > max_native_instances) {
      rtcSetSceneBuildQuality(instances_.get(), util::quick_quality_for_instances);
    }
    if (count > max_native_instances) {
      rtcSetSceneFlags(
          instances_.get(),
          static_cast<RTCSceneFlags>(rtcGetSceneFlags(instances_.get()) | RTC_SCENE_FLAG_COMPACT));
      add_instances_as_boxes(count);
    }
    for (uint i = 0; count <= max_native_instances && i < count; i++) {
      if (scene_.objects[i].tree != NO_INDEX) {
        add_instance(i);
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
  bool is_compact_;
  std::stop_token stop_;
  util::EmbreeDevice device_;
  std::optional<kernel::Revision> placement_;
  std::map<kernel::Revision, util::EmbreeScene> built_;
  std::vector<RTCScene> trees_;
  bool has_retired_ = false;
  util::EmbreeScene instances_;
  std::vector<RTCScene> tops_;
};

} // namespace

std::unique_ptr<UpdatedTracer> make_embree_tracer(const kernel::FlatScene &scene,
                                                  const std::stop_token &stop,
                                                  kernel::BvhQuality quality) {
  return std::make_unique<EmbreeTracer>(scene, quality, false, stop);
}

std::unique_ptr<UpdatedTracer> make_quick_tracer(const kernel::FlatScene &scene) {
  return std::make_unique<EmbreeTracer>(scene, kernel::BvhQuality::Low, true, std::stop_token());
}

} // namespace tandem::device
