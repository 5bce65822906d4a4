#include "scene/stage/light_meter.h"

#include "kernel/sampling/sobol.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

constexpr kernel::uint metered_paths = 4096;
constexpr kernel::uint metered_bounces = 4;
constexpr float metered_albedo = 0.6f;

bool lets_light_through(const Shader &shader) {
  return std::any_of(
      shader.graph.nodes().begin(), shader.graph.nodes().end(), [](const Node &node) {
        const auto transmission = find_socket(node.type->inputs, "transmission_weight");
        if (!transmission) {
          return node.type->name == "glass_bsdf" || node.type->name == "refraction_bsdf";
        }
        const std::size_t alpha = *find_socket(node.type->inputs, "alpha");
        return node.links[*transmission] || std::get<float>(node.values[*transmission]) > 0.5f ||
               std::get<float>(node.values[alpha]) < 0.5f;
      });
}

Vector3 random_direction(kernel::uint path, kernel::uint bounce) {
  const Vector3 random = sampler_draw(kernel::sampler_for(0, path, 0), bounce);
  const float height = 2 * random.x - 1;
  const kernel::float2 around = kernel::unit_circle(random.y);
  const float radius = std::sqrt(std::max(1 - height * height, 0.0f));
  return {radius * around.x, radius * around.y, height};
}

} // namespace

LightMeter::LightMeter(const Scene &scene, float scene_size)
    : device_(util::new_embree_device()), top_(rtcNewScene(device_.get())),
      eye_(scene.camera.transform.column(3)), offset_(1e-4f * scene_size),
      subject_distance_(scene_size) {
  std::vector<util::EmbreeScene> meshes(scene.meshes.size());
  for (const Object &object : scene.objects) {
    if (!object.transform.inverse()) {
      continue;
    }
    if (!meshes[object.mesh]) {
      meshes[object.mesh] = build(scene, scene.meshes[object.mesh]);
    }
    const util::EmbreeGeometry instance(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE));
    const kernel::Transform transform = object.transform.to_kernel();
    rtcSetGeometryInstancedScene(instance.get(), meshes[object.mesh].get());
    rtcSetGeometryTransform(instance.get(), 0, RTC_FORMAT_FLOAT3X4_ROW_MAJOR, &transform);
    rtcCommitGeometry(instance.get());
    rtcAttachGeometryByID(top_.get(), instance.get(),
                          static_cast<unsigned>(normal_transforms_.size()));
    normal_transforms_.push_back(object.transform.for_normals());
  }
  rtcCommitScene(top_.get());
  util::check_embree(device_.get());
  walk_from(scene.camera);
}

util::EmbreeScene LightMeter::build(const Scene &scene, const Mesh &mesh) const {
  std::vector<bool> open;
  for (const MaterialSlot &slot : mesh.slots) {
    open.push_back(lets_light_through(scene.shaders[slot.shader]));
  }
  util::EmbreeScene built(rtcNewScene(device_.get()));
  rtcSetSceneFlags(built.get(), RTC_SCENE_FLAG_COMPACT);
  rtcSetSceneBuildQuality(built.get(), RTC_BUILD_QUALITY_LOW);
  const util::EmbreeGeometry geometry(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE));
  auto *positions = static_cast<Vector3 *>(
      rtcSetNewGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                              sizeof(Vector3), mesh.positions.size()));
  auto *triangles = static_cast<std::array<Index, 3> *>(
      rtcSetNewGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                              sizeof(mesh.triangles[0]), mesh.triangles.size()));
  util::check_embree(device_.get());
  std::copy(mesh.positions.begin(), mesh.positions.end(), positions);
  for (std::size_t i = 0; i < mesh.triangles.size(); i++) {
    const bool is_open = open[mesh.triangle_slots.empty() ? 0 : mesh.triangle_slots[i]];
    // Embree leaves out a triangle whose vertices do not exist.
    triangles[i] = is_open ? std::array<Index, 3>{NO_INDEX, NO_INDEX, NO_INDEX} : mesh.triangles[i];
  }
  rtcCommitGeometry(geometry.get());
  rtcAttachGeometry(built.get(), geometry.get());
  rtcCommitScene(built.get());
  return built;
}

std::optional<LightMeter::Hit> LightMeter::cast(Vector3 origin, Vector3 direction) const {
  RTCRayHit query{};
  query.ray = {origin.x,    origin.y, origin.z, 0,   direction.x, direction.y,
               direction.z, 0,        FAR_AWAY, ~0U, 0,           0};
  query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
  util::EmbreeContext context;
  util::embree_intersect(top_.get(), context, nullptr, query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
    return std::nullopt;
  }
  const Vector3 local = {query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z};
  Vector3 normal = unit_or(normal_transforms_[query.hit.instID[0]].apply(local), -direction);
  normal = dot(normal, direction) > 0 ? -normal : normal;
  return Hit{origin + direction * query.ray.tfar + normal * offset_, normal};
}

void LightMeter::walk_from(const Camera &camera) {
  const float slope =
      camera.type == CameraType::Perspective ? std::tan(camera.field_of_view / 2) : 1.0f;
  std::vector<float> distances;
  for (kernel::uint path = 0; path < metered_paths; path++) {
    const Vector3 film = (2.0f * sampler_draw(kernel::sampler_for(0, path, 0), 0) - 1.0f) * slope;
    const Matrix &axes = camera.transform;
    std::optional<Hit> hit =
        cast(eye_, unit_or(axes.column(0) * film.x + axes.column(1) * film.y + axes.column(2),
                           {0, 1, 0}));
    if (hit) {
      distances.push_back(norm(hit->position - eye_));
    }
    float weight = 1;
    for (kernel::uint bounce = 1; hit && bounce <= metered_bounces; bounce++) {
      weight *= metered_albedo;
      bounces_.push_back({*hit, weight});
      const Vector3 direction = unit_or(hit->normal + random_direction(path, bounce), hit->normal);
      hit = cast(hit->position, direction);
      if (!hit) {
        escapes_.push_back({{{}, direction}, weight});
      }
    }
  }
  for (auto *list : {&bounces_, &escapes_}) {
    for (Weighted &entry : *list) {
      entry.weight /= static_cast<float>(distances.size());
    }
  }
  if (!distances.empty()) {
    std::sort(distances.begin(), distances.end());
    subject_distance_ = distances[distances.size() / 2];
  }
}

float LightMeter::enclosure() const {
  constexpr kernel::uint directions = 256;
  float met = 0;
  for (kernel::uint i = 0; i < directions; i++) {
    met += cast(eye_, random_direction(i, 0)) ? 1.0f : 0.0f;
  }
  return met / directions;
}

float LightMeter::under_sky(const Sky &sky) const {
  float sum = 0;
  for (const Weighted &escape : escapes_) {
    sum += escape.weight * sky(escape.at.normal).y;
  }
  return sum;
}

float LightMeter::under_sun(Vector3 to_sun) const {
  float sum = 0;
  for (const Weighted &bounce : bounces_) {
    const float cosine = dot(bounce.at.normal, to_sun);
    sum += cosine > 0 && !cast(bounce.at.position, to_sun) ? bounce.weight * cosine / PI : 0.0f;
  }
  return sum;
}

} // namespace tandem::scene
