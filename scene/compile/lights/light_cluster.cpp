#include "scene/compile/lights/light_cluster.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

using kernel::uint;

// Covers the rounding of an axis to 32 bits, and of the cosine of a narrow cone.
constexpr float angle_padding = 2e-3f;

// A spot's cone is round in its own space, which may be stretched or sheared.
float spot_angle(const kernel::KernelLamp &lamp, const kernel::Transform &to_world) {
  const Vector3 x = transform_direction(to_world, {1, 0, 0});
  const Vector3 y = transform_direction(to_world, {0, 1, 0});
  const Vector3 z = transform_direction(to_world, {0, 0, 1});
  const float sine = kernel::safe_sqrt(1 - kernel::square(lamp.cone));
  // Bounds on the part of a direction on the cone's edge that is across the axis, and along it.
  const float across =
      sine * std::sqrt(std::max(length_squared(x), length_squared(y)) + std::abs(dot(x, y)));
  const float along =
      lamp.cone * length(z) - sine * std::hypot(dot(x, normalize(z)), dot(y, normalize(z)));
  return along > 0 ? std::atan2(across, along) : PI;
}

// The integral over all directions of the profile that light_node_importance() assumes.
float profile_integral(float angle, uint flags) {
  const float cap = 2 * TWO_PI * kernel::square(std::sin(angle / 2));
  const bool two_sided = (flags & kernel::LIGHT_NODE_TWO_SIDED) != 0;
  const float fade = std::min(PI / 2, (two_sided ? PI / 2 : PI) - angle);
  const float skirt = PI * (std::sin(angle) * (fade + std::sin(2 * fade) / 2) +
                            std::cos(angle) * kernel::square(std::sin(fade)));
  return (cap + ((flags & kernel::LIGHT_NODE_BEAM) != 0 ? 0 : skirt)) * (two_sided ? 2.0f : 1.0f);
}

float widest_angle(std::span<const Emitter> emitters, Vector3 axis, bool two_sided) {
  float min_cosine = 1;
  float widest = 0;
  for (const Emitter &emitter : emitters) {
    const float along = std::clamp(dot(axis, emitter.axis), -1.0f, 1.0f);
    const float cosine = two_sided ? std::abs(along) : along;
    min_cosine = std::min(min_cosine, cosine);
    widest = emitter.angle > 0 ? std::max(widest, std::acos(cosine) + emitter.angle) : widest;
  }
  return std::min(std::max(widest, std::acos(min_cosine)) + angle_padding, two_sided ? PI / 2 : PI);
}

Emitter lamp_shape(const kernel::KernelLamp &lamp, const kernel::FlatScene &flat) {
  const Vector3 position = unpack3(lamp.position);
  const Vector3 direction = unpack3(lamp.direction);
  switch (lamp.type) {
  case kernel::LAMP_WORLD:
    return {.radius = 1, .flags = kernel::LIGHT_NODE_DISTANT};
  case kernel::LAMP_SUN:
    return {.center = -direction,
            .radius = std::sqrt(2 * lamp.cone),
            .flags = kernel::LIGHT_NODE_DISTANT};
  case kernel::LAMP_SPOT:
    return {.center = position,
            .radius = lamp.radius,
            .axis = direction,
            .angle = spot_angle(lamp, flat.objects[lamp.object].to_world),
            .flags = kernel::LIGHT_NODE_BEAM | kernel::LIGHT_NODE_SINGLE_LAMP};
  case kernel::LAMP_AREA: {
    // A wide spread is nearer to the cosine law than to a beam.
    const bool narrow = (lamp.flags & kernel::LAMP_SPREAD) != 0 && lamp.cone < 2;
    return {.center = position,
            .radius = std::hypot(lamp.half_u, lamp.half_v),
            .axis = direction,
            .angle = narrow ? std::atan(lamp.cone) : 0,
            .flags = narrow ? uint{kernel::LIGHT_NODE_BEAM} : 0};
  }
  default:
    return {.center = position, .radius = lamp.radius, .flags = kernel::LIGHT_NODE_SINGLE_LAMP};
  }
}

// At least the largest singular value, by Gershgorin's theorem. It is exact without shear.
float max_stretch(const kernel::Transform &transform) {
  const Vector3 x = xyz(transform.x);
  const Vector3 y = xyz(transform.y);
  const Vector3 z = xyz(transform.z);
  const auto bound = [](Vector3 a, Vector3 b, Vector3 c) {
    const float ab = std::abs(dot(a, b));
    const float bc = std::abs(dot(b, c));
    const float ca = std::abs(dot(c, a));
    return std::max({dot(a, a) + ab + ca, dot(b, b) + ab + bc, dot(c, c) + bc + ca});
  };
  return std::sqrt(
      std::min(bound(x, y, z), bound({x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z})));
}

} // namespace

Emitter lamp_emitter(const kernel::KernelLamp &lamp, double power, const kernel::FlatScene &flat) {
  Emitter emitter = lamp_shape(lamp, flat);
  const Vector3 reach = fabs(unpack3(lamp.axis_u)) * lamp.half_u +
                        fabs(unpack3(lamp.axis_v)) * lamp.half_v + lamp.radius;
  emitter.box = {-reach, reach};
  // A spot is a point lamp with a mask.
  const double half_angle = std::max(emitter.angle, angle_padding) / 2;
  emitter.power = power * (lamp.type == kernel::LAMP_SPOT ? std::pow(std::sin(half_angle), 2) : 1);
  return emitter;
}

Emitter merge_emitters(std::span<const Emitter> emitters, bool by_box) {
  double power = 0;
  uint flags_of_any = 0;
  uint flags_of_all = ~0U;
  for (const Emitter &emitter : emitters) {
    power += emitter.power;
    flags_of_any |= emitter.flags;
    flags_of_all &= emitter.flags;
  }
  const uint flags = ((flags_of_any & ~kernel::LIGHT_NODE_BEAM) | flags_of_all) &
                     ~(emitters.size() > 1 ? uint{kernel::LIGHT_NODE_SINGLE_LAMP} : 0);
  const bool two_sided = (flags & kernel::LIGHT_NODE_TWO_SIDED) != 0;

  Vector3 shift{};
  Vector3 axis{};
  for (const Emitter &emitter : emitters) {
    const auto weight = static_cast<float>(emitter.power / power);
    shift += (emitter.center - emitters[0].center) * weight;
    axis += emitter.axis * (two_sided && dot(axis, emitter.axis) < 0 ? -weight : weight);
  }
  axis = normalize_or(axis, {0, 0, 1});
  Vector3 center = emitters[0].center + shift;
  float radius = 0;
  Bounds box;
  for (const Emitter &emitter : emitters) {
    radius = std::max(radius, length(emitter.center - center) + emitter.radius);
    box.grow(emitter.center + emitter.box.low);
    box.grow(emitter.center + emitter.box.high);
  }
  const float angle = widest_angle(emitters, axis, two_sided);
  const bool distant = (flags & kernel::LIGHT_NODE_DISTANT) != 0;
  if (by_box && !distant && emitters.size() > 1) {
    center = box.center();
    radius = 0.5f * length(box.high - box.low);
  }
  return {.center = center,
          .radius = radius,
          .axis = axis,
          .angle = angle,
          .power = power,
          .flags = flags,
          .box = {box.low - center, box.high - center}};
}

Emitter transform_emitter(const Emitter &emitter, const kernel::Transform &to_world,
                          const kernel::Transform &to_object) {
  Emitter placed = {.center = transform_point(to_world, emitter.center),
                    .axis = normalize_or(transform_transposed(to_object, emitter.axis), {0, 0, 1}),
                    .flags = emitter.flags};
  const auto &[low, high] = emitter.box;
  for (uint corner = 0; corner < 8; corner++) {
    const Vector3 offset = transform_direction(to_world, {(corner & 1) != 0 ? high.x : low.x,
                                                          (corner & 2) != 0 ? high.y : low.y,
                                                          (corner & 4) != 0 ? high.z : low.z});
    placed.box.grow(offset);
    placed.radius = std::max(placed.radius, length(offset));
  }
  const float stretch = max_stretch(to_world);
  placed.radius = std::min(placed.radius, emitter.radius * stretch);
  // By Wielandt's inequality, the tangent of half an angle grows at most by the condition number.
  const float condition = stretch * max_stretch(to_object);
  const float widened = 2 * std::atan(condition * std::abs(std::tan(emitter.angle / 2)));
  placed.angle = widened < PI ? widened : PI;
  return placed;
}

kernel::KernelLightNode light_node_of(const Emitter &emitter) {
  const bool distant = (emitter.flags & kernel::LIGHT_NODE_DISTANT) != 0;
  const float profile = distant ? 1 : profile_integral(emitter.angle, emitter.flags);
  // Just past minus one, a cone takes in every direction whatever the rounding.
  const float cosine = emitter.angle < PI ? std::cos(emitter.angle) : -1.001f;
  return {.center = pack3(emitter.center),
          .radius = emitter.radius * 1.0001f,
          .intensity = static_cast<float>(emitter.power / profile),
          .axis = encode_direction(emitter.axis),
          .cone = (kernel::as_uint(cosine) & ~uint{kernel::LIGHT_NODE_FLAGS}) | emitter.flags,
          .link = NO_INDEX};
}

} // namespace tandem::scene
