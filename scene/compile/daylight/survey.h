// A pre-pass that traces a few paths from the camera, taking every surface as diffuse and grey. It
// depends on the scene alone, not on the seed, the samples or the threads.
#pragma once

#include "kernel/bvh/trace.h"
#include "kernel/host/flat_scene.h"
#include "kernel/sampling/sobol.h"

#include <functional>
#include <memory>
#include <optional>

namespace tandem::scene {

// Gives a tracer for the scene's geometry.
using TracerMaker =
    std::function<std::shared_ptr<const kernel::HostTracer>(const kernel::FlatScene &)>;

// Through any pixel; nothing where the film sees nothing. Uses the sampler's first three sets.
std::optional<kernel::Ray> survey_camera_ray(const kernel::SceneView &view,
                                             kernel::Sampler sampler);

// Where a path scattered.
struct SurveyPoint {
  kernel::float3 position; // Just off the surface.
  kernel::float3 normal;
  float weight; // Of its light in the picture.
};

class Survey {
public:
  Survey(const kernel::FlatScene &flat, const TracerMaker &make_tracer);

  [[nodiscard]] const std::vector<SurveyPoint> &points() const { return points_; }
  // About how much of the light from far away gets there: 0 to 1.
  [[nodiscard]] float openness(const SurveyPoint &point, kernel::float3 direction) const;

private:
  [[nodiscard]] std::vector<SurveyPoint> walk(kernel::uint path) const;

  kernel::SceneView view_;
  std::shared_ptr<const kernel::HostTracer> tracer_;
  std::vector<SurveyPoint> points_;
};

} // namespace tandem::scene
