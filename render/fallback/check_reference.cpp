#include "render/fallback/check_reference.h"

#include "kernel/camera/camera.h"

#include <cmath>

namespace tandem::render {
namespace {

class NudgedTracer final : public kernel::HostTracer {
public:
  explicit NudgedTracer(std::shared_ptr<const kernel::HostTracer> exact)
      : exact_(std::move(exact)) {}

  [[nodiscard]] kernel::Hit closest(const kernel::Ray &ray) const override {
    constexpr float nudge = 1e-6f;
    constexpr float coincident = 1e-5f;
    kernel::Hit hit = exact_->closest(ray);
    if (!is_primitive(hit.primitive)) {
      return hit;
    }
    const float slack = coincident * (hit.t + max_component(fabs(ray.origin)));
    kernel::Ray beside = ray;
    beside.source = hit.primitive;
    beside.t_min = std::max(ray.t_min, hit.t - slack);
    beside.t_max = hit.t + slack;
    if (is_primitive(exact_->closest(beside).primitive)) {
      return {ray.t_max, 0, 0, kernel::no_primitive()};
    }
    hit.u += nudge * (0.3f - hit.u);
    hit.v += nudge * (0.3f - hit.v);
    return hit;
  }

  [[nodiscard]] kernel::uint shadow(const kernel::Ray &ray) const override {
    return exact_->shadow(ray);
  }

private:
  std::shared_ptr<const kernel::HostTracer> exact_;
};

} // namespace

bool SignCount::is_lopsided() const {
  // By Hoeffding's bound, chance gives such a lead less than once in 10^7 tests.
  constexpr double standard_deviations = 6;
  const double lead = std::abs(higher - lower);
  return lead > standard_deviations * std::sqrt(higher + lower) &&
         lead > 0.2 * static_cast<double>(total);
}

CheckReference::CheckReference(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh)
    : view_(view_of(scene)), tracer_(std::make_shared<device::BvhTracer>(scene, bvh)),
      cpu_(scene, tracer_), nudged_(scene, std::make_shared<NudgedTracer>(tracer_)) {}

kernel::uint CheckReference::shader_at(std::uint32_t pixel) const {
  kernel::Ray ray;
  if (!camera_ray(&view_, pixel, kernel::splat3(0.5f), kernel::splat3(0.5f), &ray) ||
      !all_finite(ray.origin + ray.direction)) {
    return NO_INDEX;
  }
  ray.kind = kernel::RAY_CAMERA;
  const kernel::Hit hit = tracer_->closest(ray);
  return is_primitive(hit.primitive) ? primitive_part(&view_, hit.primitive).shader : NO_INDEX;
}

} // namespace tandem::render
