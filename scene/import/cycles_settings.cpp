// The elements of Cycles XML that are lists of settings.
#include "scene/import/cycles_elements.h"

#include <charconv>

namespace tandem::scene {

void read_visibility(XmlElement &element, Index &hidden_from) {
  std::string text;
  if (!element.read("visibility", text)) {
    return;
  }
  // Files write the same 32 bits with or without a sign.
  long long mask = 0;
  const char *end = text.data() + text.size();
  if (const auto result = std::from_chars(text.data(), end, mask);
      result.ec != std::errc() || result.ptr != end) {
    element.fail_at("visibility", "is '" + text + "', but must be a whole number: a mask of bits");
  }
  constexpr std::array<std::pair<Index, Index>, 6> bits = {{{1, kernel::RAY_CAMERA},
                                                            {4, kernel::RAY_TRANSMISSION},
                                                            {8, kernel::RAY_DIFFUSE},
                                                            {16, kernel::RAY_GLOSSY},
                                                            {128, kernel::RAY_VOLUME_SCATTER},
                                                            {512 | 1024, kernel::RAY_SHADOW}}};
  hidden_from = 0;
  for (const auto &[theirs, ours] : bits) {
    hidden_from |= (mask & theirs) == 0 ? ours : 0;
  }
}

void read_integrator(XmlElement &element, Integrator &integrator) {
  int samples = 0;
  element.read("aa_samples", samples, 0, max_samples);
  integrator.samples = samples > 0 ? samples : integrator.samples;
  element.read("seed", integrator.seed);
  element.read("min_bounce", integrator.min_bounces, 0);
  element.read("max_bounce", integrator.max_bounces, 0);
  element.read("max_diffuse_bounce", integrator.max_diffuse_bounces, 0);
  element.read("max_glossy_bounce", integrator.max_glossy_bounces, 0);
  element.read("max_transmission_bounce", integrator.max_transmission_bounces, 0);
  element.read("transparent_min_bounce", integrator.min_transparent_bounces, 0);
  element.read("transparent_max_bounce", integrator.max_transparent_bounces, 0);
  element.read("sample_clamp_direct", integrator.clamp_direct, 0);
  element.read("sample_clamp_indirect", integrator.clamp_indirect, 0);
  element.read("max_volume_bounce", integrator.max_volume_bounces, 0);
  element.read("use_light_tree", integrator.use_light_tree);
  element.read("filter_glossy", integrator.filter_glossy, 0);
  element.read("caustics_reflective", integrator.reflective_caustics);
  element.read("caustics_refractive", integrator.refractive_caustics);
  if (const auto strategy = element.read_choice(
          "direct_light_sampling_type",
          {"multiple_importance_sampling", "forward_path_tracing", "next_event_estimation"})) {
    integrator.strategy = static_cast<LightStrategy>(*strategy);
  }
  if (element.read("ao_bounces", integrator.ambient_bounces, 0)) {
    integrator.ambient_factor = 0; // Cycles' default.
  }
  element.read("ao_factor", integrator.ambient_factor, 0);
  element.read("ao_additive_factor", integrator.ambient_added, 0);
  element.read("ao_distance", integrator.ambient_distance, 0);
  element.report_unsupported({{"use_direct_light", "true"},
                              {"use_indirect_light", "true"},
                              {"use_diffuse", "true"},
                              {"use_glossy", "true"},
                              {"use_transmission", "true"},
                              {"use_emission", "true"},
                              {"motion_blur", "false"},
                              {"use_sample_subset", "false"},
                              {"use_adaptive_sampling", "false"},

                              {"light_sampling_threshold", "0"},
                              {"sampling_pattern", "sobol_burley"},
                              {"scrambling_distance", "1"},
                              {"use_denoise", "false"}});
  element.accept({"volume_ray_marching", "volume_max_steps", "volume_step_rate",
                  "sample_subset_offset", "sample_subset_length", "adaptive_threshold",
                  "adaptive_min_samples", "denoiser_type", "denoise_start_sample",
                  "use_denoise_pass_albedo", "use_denoise_pass_normal", "denoiser_prefilter",
                  "denoise_use_gpu", "denoiser_quality"});
  element.finish_leaf();
}

namespace {

void read_shader_settings(XmlElement &element, Shader &shader) {
  if (const auto sampling = element.read_choice("emission_sampling_method",
                                                {"none", "auto", "front", "back", "front_back"})) {
    shader.emission_sampling = static_cast<EmissionSampling>(*sampling);
  }
  if (const auto method = element.read_choice("displacement_method", {"bump", "true", "both"})) {
    shader.displacement = static_cast<DisplacementMethod>(*method);
  }
  element.read("use_transparent_shadow", shader.transparent_shadows);
  element.read("use_bump_map_correction", shader.bump_correction);
  element.read("pass_id", shader.pass_index);
  // These change only the noise, or are about grids and ray marching.
  element.accept({"volume_sampling_method", "volume_interpolation_method", "volume_step_rate"});
  element.finish();
  shader.graph = read_graph(element);
}

} // namespace

Shader read_shader(XmlElement &element) {
  Shader shader;
  shader.name = element.require_text("name");
  read_shader_settings(element, shader);
  return shader;
}

void read_background(XmlElement &element, Scene &scene) {
  element.read("transparent", scene.film.transparent_background);
  read_visibility(element, scene.world.hidden_from);
  bool through_glass = false;
  float roughness = 0;
  element.read("transparent_roughness_threshold", roughness, 0);
  if (element.read("transparent_glass", through_glass)) {
    scene.film.transparent_glass_roughness = through_glass ? roughness : -1;
  }
  element.accept({"name", "lightgroup"});
  read_shader_settings(element, scene.shaders[world_shader]);
}

} // namespace tandem::scene
