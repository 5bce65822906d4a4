#include "scene/compile/film/rare_passes.h"

#include "scene/compile/geometry/frame_motion.h"

namespace tandem::scene {
namespace {

// Only those that make a difference, so that other scenes do without the feature.
kernel::uint film_options(const Film &film, const kernel::PassChoice &passes,
                          const kernel::FlatScene &flat) {
  using namespace kernel;
  const bool has_guides = passes.kinds.contains(PASS_GUIDE_ALBEDO);
  const bool may_have_holes = passes.has_any(PASS_DEPTH, PASS_MATERIAL_INDEX) &&
                              std::ranges::any_of(flat.shaders, [](const KernelShader &shader) {
                                return (shader.flags & SHADER_HAS_VOLUME) != 0;
                              });
  return (has_guides && !film.guides_follow_reflections ? FILM_UNREFLECTED_GUIDES : 0) |
         (has_guides && !film.guides_weigh_roughness ? FILM_ALBEDO_BY_KIND : 0) |
         (may_have_holes && film.even_first_scattering ? FILM_EVEN_FIRST_SCATTERING : 0);
}

} // namespace

void compile_rare_passes(const EvaluatedScene &scene, const kernel::PassChoice &passes,
                         kernel::FlatScene &flat, util::Log &log) {
  kernel::KernelFilm &film = flat.constants.film;
  film.options = film_options(scene.film, passes, flat);
  if (film.options != 0 || std::ranges::any_of(passes.kinds, kernel::is_rare_pass)) {
    flat.constants.features |= kernel::FEATURE_RARE_PASSES;
  }
  if (passes.has_motion() && scene.motion_spans_frames) {
    film.other_cameras = append_other_cameras(scene.camera, flat);
  } else if (passes.has_motion() && (flat.constants.features & kernel::FEATURE_MOTION) != 0) {
    log.info_once({}, "the passes of motion are empty while there is motion blur");
  }
}

} // namespace tandem::scene
