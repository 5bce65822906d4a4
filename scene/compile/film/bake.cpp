#include "scene/compile/film/bake.h"

#include "scene/model/require.h"

#include <fmt/format.h>
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_reduce.h>

#include <algorithm>
#include <span>

namespace tandem::scene {
namespace {

using kernel::uint;

kernel::KernelTexel texel_at(const Bake &bake, std::size_t pixel) {
  if (bake.triangles[pixel] == NO_INDEX) {
    return {.triangle = NO_INDEX};
  }
  const float first = bake.weights[2 * pixel];
  const float second = bake.weights[2 * pixel + 1];
  if (!kernel::is_finite(first + second)) {
    throw util::InputError({}, fmt::format("texel {} has a weight that is not finite", pixel));
  }
  kernel::KernelTexel texel = {bake.triangles[pixel], second, 1 - first - second};
  if (!bake.steps.empty()) {
    const auto steps = std::span(bake.steps).subspan(4 * pixel, 4);
    // A triangle of no area in the map has endless steps, and so is sampled at one place.
    if (kernel::is_finite(steps[0] + steps[1] + steps[2] + steps[3])) {
      texel.u_across = steps[2];
      texel.u_down = steps[3];
      texel.v_across = -steps[0] - steps[2];
      texel.v_down = -steps[1] - steps[3];
    }
  }
  return texel;
}

// Returns one past the highest triangle.
uint write_texels(const Bake &bake, kernel::FlatScene &flat) {
  flat.texels.resize(bake.triangles.size());
  flat.written.texels.note_all();
  const auto write = [&](const tbb::blocked_range<std::size_t> &pixels, uint end) {
    for (std::size_t pixel = pixels.begin(); pixel < pixels.end(); pixel++) {
      flat.texels[pixel] = texel_at(bake, pixel);
      end = std::max(end, bake.triangles[pixel] + 1); // NO_INDEX wraps round to zero.
    }
    return end;
  };
  return tbb::parallel_reduce(tbb::blocked_range<std::size_t>(0, flat.texels.size()), 0U, write,
                              [](uint a, uint b) { return std::max(a, b); });
}

void require_bakeable(const EvaluatedScene &scene, uint triangles_used) {
  const Index index = scene.authored.bake.object;
  require(index < scene.objects.size(), {},
          fmt::format("the bake is of object {}, which does not exist", index));
  const Object &object = scene.objects[index];
  const Mesh &mesh = scene.authored.meshes[object.mesh];
  require(mesh.kind == MeshKind::Triangles && !mesh.dicing && object.instances == NO_INDEX, {},
          "only a single object of triangles that are not diced can be baked");
  require(triangles_used <= mesh.triangles.size(), {},
          fmt::format("the bake has a texel on triangle {}, but its mesh has only {}",
                      triangles_used - 1, mesh.triangles.size()));
}

void find_target(const EvaluatedScene &scene, const kernel::FlatScene &flat,
                 kernel::KernelBake &bake) {
  const uint object = flat.first_objects[scene.authored.bake.object];
  if (const uint tree = flat.objects[object].tree; tree != NO_INDEX) {
    bake.first_triangle = flat.trees[tree].first_triangle;
    bake.instance = object;
    return;
  }
  const auto merged = std::span(flat.triangles).first(flat.trees[0].triangle_count);
  const auto first = std::ranges::find_if(merged, [&](const kernel::KernelTriangle &triangle) {
    const kernel::KernelPart &part = flat.parts[triangle.part];
    return part.object == object && !is_retired(part);
  });
  require(first != merged.end(), {}, "the object to bake has no surface");
  bake.first_triangle = static_cast<uint>(first - merged.begin());
  bake.instance = NO_INDEX;
}

uint flags_of(const Bake &bake) {
  return (bake.diffuse ? 0 : kernel::BAKE_NO_DIFFUSE) | (bake.glossy ? 0 : kernel::BAKE_NO_GLOSSY) |
         (bake.transmission ? 0 : kernel::BAKE_NO_TRANSMISSION) |
         (bake.emission ? 0 : kernel::BAKE_NO_EMISSION) |
         (bake.direct_light ? 0 : kernel::BAKE_NO_DIRECT_LIGHT) |
         (bake.shows_roughness ? kernel::BAKE_ROUGHNESS : 0);
}

} // namespace

void BakeCompiler::update(const EvaluatedScene &scene, kernel::FlatScene &flat, util::Log &log) {
  const Bake &bake = scene.authored.bake;
  if (bake.object == NO_INDEX) {
    flat.texels = {};
    return;
  }
  kernel::KernelCamera &camera = flat.constants.camera;
  require(bake.triangles.size() == std::size_t{camera.width} * camera.height, {},
          fmt::format("the bake has {} texels, but the picture is {}x{}", bake.triangles.size(),
                      camera.width, camera.height));
  texel_work_.update({scene.stamps->bake}, [&] {
    const auto step = log.time("compile texels");
    triangles_used_ = write_texels(bake, flat);
  });
  target_work_.update({scene.stamps->bake, flat.placement}, [&] {
    require_bakeable(scene, triangles_used_);
    constants_ = {.texel_count = static_cast<uint>(bake.triangles.size()),
                  .view = static_cast<uint>(bake.view),
                  .flags = flags_of(bake)};
    find_target(scene, flat, constants_);
  });
  flat.constants.bake = constants_;
  flat.constants.features |= kernel::with_implied_features(kernel::FEATURE_BAKE);
  camera.optics.beam_width = 0; // Each texel has its own.
}

} // namespace tandem::scene
