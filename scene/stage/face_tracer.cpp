#include "scene/stage/face_tracer.h"

#include "scene/compile/geometry/geometry.h"

#include <algorithm>

namespace tandem::scene {
namespace {

struct FaceQuery {
  util::EmbreeContext embree; // First, since Embree hands a pointer to it back.
  const Scene *scene;
  const FaceTracer::Filter *accepts;
};

FaceHit to_face_hit(const Scene &scene, const RTCRay &ray, const RTCHit &hit) {
  const Vector3 local = {hit.Ng_x, hit.Ng_y, hit.Ng_z};
  const Vector3 normal = scene.objects[hit.instID[0]].transform.for_normals().apply(
      local * kernel::safe_divide(1.0f, max_component(fabs(local))));
  return {{hit.instID[0], hit.primID},
          ray.tfar,
          normalize_or(normal * kernel::safe_divide(1.0f, max_component(fabs(normal))), {0, 0, 1})};
}

// Rays are cast one at a time, so each packet holds one.
void filter_faces(const RTCFilterFunctionNArguments *arguments) {
  const auto *query = reinterpret_cast<const FaceQuery *>(arguments->context);
  if (!(*query->accepts)(to_face_hit(*query->scene,
                                     *reinterpret_cast<const RTCRay *>(arguments->ray),
                                     *reinterpret_cast<const RTCHit *>(arguments->hit)))) {
    arguments->valid[0] = 0;
  }
}

std::optional<RTCRay> to_embree_ray(Vector3 origin, Vector3 direction, float reach) {
  // Compiling reports a scene that is out of all range.
  if (!all_finite(origin * origin + direction) || !(reach > 0)) {
    return std::nullopt;
  }
  return RTCRay{origin.x,    origin.y, origin.z, 0,   direction.x, direction.y,
                direction.z, 0,        reach,    ~0U, 0,           0};
}

util::EmbreeScene new_quick_scene(RTCDevice device) {
  util::EmbreeScene scene(rtcNewScene(device));
  rtcSetSceneFlags(scene.get(),
                   static_cast<RTCSceneFlags>(RTC_SCENE_FLAG_COMPACT | RTC_SCENE_FLAG_ROBUST |
                                              util::embree_filter_flag));
  rtcSetSceneBuildQuality(scene.get(), RTC_BUILD_QUALITY_LOW);
  return scene;
}

util::EmbreeScene build_faces(RTCDevice device, const Mesh &mesh) {
  util::EmbreeScene built = new_quick_scene(device);
  const util::EmbreeGeometry geometry(rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE));
  auto *positions = static_cast<Vector3 *>(
      rtcSetNewGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                              sizeof(Vector3), mesh.positions.size()));
  auto *triangles = static_cast<std::array<Index, 3> *>(
      rtcSetNewGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                              sizeof(mesh.triangles[0]), mesh.triangles.size()));
  util::check_embree(device);
  std::ranges::copy(mesh.positions, positions);
  std::ranges::copy(mesh.triangles, triangles);
  rtcSetGeometryBuildQuality(geometry.get(), RTC_BUILD_QUALITY_LOW);
  rtcCommitGeometry(geometry.get());
  rtcAttachGeometry(built.get(), geometry.get());
  rtcCommitScene(built.get());
  return built;
}

} // namespace

Index shader_of(const Scene &scene, PlacedFace face) {
  const Mesh &mesh = scene.meshes[scene.objects[face.object].mesh];
  return mesh.slots[slot_of(mesh, face.triangle)].shader;
}

std::array<Vector3, 3> corners_of(const Scene &scene, PlacedFace face) {
  const Object &object = scene.objects[face.object];
  const Mesh &mesh = scene.meshes[object.mesh];
  const auto [a, b, c] = mesh.triangles[face.triangle];
  return {object.transform.apply(mesh.positions[a]), object.transform.apply(mesh.positions[b]),
          object.transform.apply(mesh.positions[c])};
}

FaceTracer::FaceTracer(const Scene &scene)
    : scene_(scene), device_(util::new_embree_device()), top_(new_quick_scene(device_.get())) {
  rtcSetSceneBuildQuality(top_.get(), util::quick_quality_for_instances);
  std::vector<util::EmbreeScene> meshes(scene.meshes.size());
  for (Index i = 0; i < scene.objects.size(); i++) {
    const Object &object = scene.objects[i];
    if (!sees(object) || scene.meshes[object.mesh].triangles.empty()) {
      continue;
    }
    if (!meshes[object.mesh]) {
      meshes[object.mesh] = build_faces(device_.get(), scene.meshes[object.mesh]);
    }
    const util::EmbreeGeometry instance(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE));
    const kernel::Transform transform = object.transform.to_kernel();
    rtcSetGeometryInstancedScene(instance.get(), meshes[object.mesh].get());
    rtcSetGeometryTransform(instance.get(), 0, RTC_FORMAT_FLOAT3X4_ROW_MAJOR, &transform);
    rtcCommitGeometry(instance.get());
    rtcAttachGeometryByID(top_.get(), instance.get(), i);
  }
  rtcCommitScene(top_.get());
  util::check_embree(device_.get());
}

bool FaceTracer::sees(const Object &object) {
  return (object.hidden_from & kernel::RAY_CAMERA) == 0 && object.instances == NO_INDEX &&
         may_be_entered(object.transform);
}

std::optional<FaceHit> FaceTracer::nearest(Vector3 origin, Vector3 direction,
                                           const Filter &accepts) const {
  const std::optional<RTCRay> ray = to_embree_ray(origin, direction, FAR_AWAY);
  if (!ray) {
    return std::nullopt;
  }
  RTCRayHit found{};
  found.ray = *ray;
  found.hit.geomID = found.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
  FaceQuery query = {{}, &scene_, &accepts};
  util::embree_intersect(top_.get(), query.embree, filter_faces, found);
  if (found.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
    return std::nullopt;
  }
  return to_face_hit(scene_, found.ray, found.hit);
}

bool FaceTracer::any(Vector3 origin, Vector3 direction, float reach, const Filter &accepts) const {
  std::optional<RTCRay> ray = to_embree_ray(origin, direction, reach);
  if (!ray) {
    return false;
  }
  FaceQuery query = {{}, &scene_, &accepts};
  util::embree_occluded(top_.get(), query.embree, filter_faces, *ray);
  return ray->tfar < 0;
}

bool FaceTracer::is_culled(const FaceHit &hit, Vector3 direction) const {
  return dot(hit.normal, direction) > 0 &&
         scene_.shaders[shader_of(scene_, hit.face)].cull_back_faces;
}

} // namespace tandem::scene
