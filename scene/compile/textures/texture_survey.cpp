#include "scene/compile/textures/texture_survey.h"

#include "kernel/camera/camera.h"
#include "kernel/host/random_pixel.h"
#include "kernel/svm/surface_input/bump.h"
#include "scene/compile/shaders/svm_runner.h"

#include <oneapi/tbb/parallel_for.h>

namespace tandem::scene {
namespace {

using kernel::float3;
using kernel::ShadingPoint;
using kernel::uint;

constexpr uint min_cone_paths = 1 << 12;
constexpr uint max_cone_paths = 1 << 18;
// For the world as a light: the sun's own width, so that its shadows stay as sharp.
constexpr float daylight_angle = 0.009f;
// A shadow that shows only after a bounce may be this much coarser.
constexpr float indirect_shadow_widening = 16;
// Of a cone's width. A short step seldom crosses a seam.
constexpr float step_share = 0.25f;
// Where a texture's coordinates do not change at all.
constexpr float finest_need = -8;

struct TextureLookup {
  uint texture;
  float u, v;
  uint extension;
};

struct ProgramLog final : kernel::ShaderWatcher {
  void runs(const ShadingPoint &point, uint program) override {
    entries.push_back({point, program, false});
  }
  void looks_up(uint, float, float, uint) override {
    if (!entries.empty()) {
      entries.back().has_lookups = true;
    }
  }

  struct Run {
    ShadingPoint point;
    uint program;
    bool has_lookups;
  };
  std::vector<Run> entries;
};

struct LookupLog final : kernel::ShaderWatcher {
  void runs(const ShadingPoint &, uint) override {}
  void looks_up(uint texture, float u, float v, uint extension) override {
    lookups.push_back({texture, u, v, extension});
  }

  std::vector<TextureLookup> lookups;
};

std::vector<TextureLookup> lookups_at(kernel::SceneView view, const ShadingPoint &point,
                                      uint program) {
  LookupLog log;
  view.watcher = &log;
  if (program == view.shaders[point.shader].surface_program) {
    scatter_at(view, point, kernel::splat3(0.5f));
  } else {
    color_at(view, point, program);
  }
  return std::move(log.lookups);
}

// In the world, an angle. Zero for a light sample on a mesh, which any level serves.
float cone_width(const kernel::SceneView &view, const ShadingPoint &point, uint pixel) {
  const float angle = pixel_angle(&view, pixel);
  if ((point.flags & kernel::POINT_IN_WORLD) != 0) {
    const bool is_sharp = (point.ray_kind & (kernel::RAY_CAMERA | kernel::RAY_SINGULAR)) != 0 &&
                          (point.ray_kind & kernel::RAY_AFTER_DIFFUSE) == 0;
    const bool is_in_frame = (point.flags & kernel::POINT_IN_FRAME) != 0;
    return is_in_frame ? 1.0f / static_cast<float>(view.constants->camera.width)
           : is_sharp  ? std::max(angle, 1e-5f)
                       : daylight_angle;
  }
  if ((point.ray_kind & kernel::RAY_SHADOW) != 0) {
    // What casts it may be beside the camera, and far from where it falls.
    const float distance =
        std::max(length(point.position - transform_origin(view.constants->camera.to_world)),
                 point.ray_length);
    return (width_at_camera(&view) + angle * distance) *
           (point.bounces.all == 0 ? 1 : indirect_shadow_widening);
  }
  return point.footprint;
}

// Along the surface, or around the world.
ShadingPoint stepped(const kernel::SceneView &view, ShadingPoint point, float width, int axis) {
  ShadingPoint sized = point;
  sized.footprint = width;
  const kernel::Basis axes = footprint_axes(&sized);
  const float3 step = axis == 0 ? axes.x : axes.y;
  point.position += step;
  if ((point.flags & kernel::POINT_IN_WORLD) != 0) {
    point.incoming -= step;
    point.normal -= step;
    (axis == 0 ? point.u : point.v) += width;
    return point;
  }
  const kernel::TriangleEdges edges = triangle_edges(&view, point.primitive, point.time);
  const float3 across_b = cross(point.geometric_normal, edges.b);
  const float3 across_c = cross(point.geometric_normal, edges.c);
  const float twice_area = dot(across_b, edges.c);
  point.u -= kernel::safe_divide(dot(step, across_c), twice_area);
  point.v += kernel::safe_divide(dot(step, across_b), twice_area);
  return point;
}

// The level at which a texel is as wide as the narrower axis of the ellipse that the cone covers.
float level_for(ImageSize size, const TextureLookup &middle, const TextureLookup &first,
                const TextureLookup &second) {
  const double a = (first.u - middle.u) * static_cast<double>(size.width);
  const double b = (first.v - middle.v) * static_cast<double>(size.height);
  const double c = (second.u - middle.u) * static_cast<double>(size.width);
  const double d = (second.v - middle.v) * static_cast<double>(size.height);
  const double minor = std::abs(std::hypot(a + d, b - c) - std::hypot(a - d, b + c)) / 2;
  return std::max(finest_need, static_cast<float>(std::log2(minor / step_share)));
}

// Any node may lie between a point and a look-up, so the shader runs again at two points nearby.
void note_demands(const kernel::SceneView &view, const ProgramLog::Run &run, uint pixel,
                  std::span<TileDemand *const> demands) {
  const float step = step_share * cone_width(view, run.point, pixel);
  if (!(step > 0)) {
    return;
  }
  const auto middle = lookups_at(view, run.point, run.program);
  const auto first = lookups_at(view, stepped(view, run.point, step, 0), run.program);
  const auto second = lookups_at(view, stepped(view, run.point, step, 1), run.program);
  for (std::size_t i = 0; i < std::min({middle.size(), first.size(), second.size()}); i++) {
    const TextureLookup &lookup = middle[i];
    TileDemand *demand = demands[lookup.texture];
    if (demand != nullptr && first[i].texture == lookup.texture &&
        second[i].texture == lookup.texture) {
      demand->note(lookup.u, lookup.v, lookup.extension,
                   level_for(demand->size(), lookup, first[i], second[i]));
    }
  }
}

} // namespace

void survey_textures(const kernel::FlatScene &flat, const kernel::HostTracer &tracer,
                     PixelRenderer &render_pixel, std::span<TileDemand *const> demands) {
  kernel::KernelConstants constants = flat.constants;
  constants.integrator.seed = 0;
  // A path's beam is then its cone, which each rough bounce widens.
  constants.integrator.beam_widening = 1;
  constants.features |= kernel::with_implied_features(
      kernel::FEATURE_TEXTURE_TILES | kernel::FEATURE_SURFACE_NODES | kernel::FEATURE_PATH_STATE);
  const uint paths =
      std::clamp(constants.camera.width * constants.camera.height, min_cone_paths, max_cone_paths);
  tbb::parallel_for(uint{0}, paths, [&](uint path) {
    ProgramLog log;
    kernel::SceneView view = view_of(flat);
    view.constants = &constants;
    view.tracer = &tracer;
    view.watcher = &log;
    std::vector<float> channels(constants.film.channels);
    const uint pixel = kernel::random_pixel(constants.camera, kernel::sampler_for(0, path, 0));
    render_pixel(view, pixel, path + 1, 1, channels.data());
    for (const ProgramLog::Run &run : log.entries) {
      if (run.has_lookups) {
        note_demands(view, run, pixel, demands);
      }
    }
  });
}

} // namespace tandem::scene
