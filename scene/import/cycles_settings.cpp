// The elements of Cycles XML that are lists of settings.
#include "scene/import/cycles_elements.h"

namespace tandem::scene {

void read_camera(XmlElement &element, const Matrix &transform, Camera &camera) {
  camera.place = element.place();
  camera.transform = transform;
  element.read("width", camera.width, 1, most_pixels_a_side);
  element.read("height", camera.height, 1, most_pixels_a_side);
  element.read("fov", camera.field_of_view);
  element.read("nearclip", camera.near_clip, 0);
  element.read("farclip", camera.far_clip, 0);
  element.report_unsupported({{"camera_type", "perspective"},
                              {"aperturesize", "0"},
                              {"stereo_eye", "none"},
                              {"use_perspective_motion", "false"},
                              {"motion"},
                              {"matrix"}});
  // Depth of field, motion blur, panoramas, stereo and dicing.
  element.accept({"focaldistance", "blades", "bladesrotation", "aperture_ratio"});
  element.accept({"shuttertime", "motion_position", "rolling_shutter_type",
                  "rolling_shutter_duration", "shutter_curve", "fov_pre", "fov_post"});
  element.accept({"panorama_type", "fisheye_fov", "fisheye_lens", "latitude_min", "latitude_max",
                  "longitude_min", "longitude_max", "fisheye_polynomial_k0",
                  "fisheye_polynomial_k1", "fisheye_polynomial_k2", "fisheye_polynomial_k3",
                  "fisheye_polynomial_k4", "central_cylindrical_range_u_min",
                  "central_cylindrical_range_u_max", "central_cylindrical_range_v_min",
                  "central_cylindrical_range_v_max", "sensorwidth", "sensorheight"});
  element.accept({"use_spherical_stereo", "interocular_distance", "convergence_distance",
                  "use_pole_merge", "pole_merge_angle_from", "pole_merge_angle_to"});
  element.accept({"offscreen_dicing_scale", "full_width", "full_height"});
  element.finish_leaf();
}

void read_film(XmlElement &element, Film &film) {
  element.read("exposure", film.exposure, 0);
  element.read("filter_width", film.filter_width, 0);
  element.report_unsupported({{"filter_type", "box"},
                              {"show_active_pixels", "false"},
                              {"cryptomatte_passes", "none"},
                              {"use_approximate_shadow_catcher", "false"},
                              {"use_sample_count", "false"}});
  // Of passes that a Cycles XML file cannot ask for.
  element.accept(
      {"pass_alpha_threshold", "mist_start", "mist_depth", "mist_falloff", "cryptomatte_depth"});
  element.finish_leaf();
}

void read_integrator(XmlElement &element, Integrator &integrator) {
  int samples = 0;
  element.read("aa_samples", samples, 0, most_samples);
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
  if (const auto strategy = element.read_choice(
          "direct_light_sampling_type",
          {"multiple_importance_sampling", "forward_path_tracing", "next_event_estimation"})) {
    integrator.strategy = static_cast<LightStrategy>(*strategy);
  }
  element.report_unsupported({{"ao_bounces", "0"},
                              {"ao_factor", "0"},
                              {"ao_additive_factor", "0"},
                              {"caustics_reflective", "true"},
                              {"caustics_refractive", "true"},
                              {"filter_glossy", "0"},
                              {"use_direct_light", "true"},
                              {"use_indirect_light", "true"},
                              {"use_diffuse", "true"},
                              {"use_glossy", "true"},
                              {"use_transmission", "true"},
                              {"use_emission", "true"},
                              {"motion_blur", "false"},
                              {"use_sample_subset", "false"},
                              {"use_adaptive_sampling", "false"},
                              {"use_light_tree", "false"},
                              {"light_sampling_threshold", "0"},
                              {"sampling_pattern", "sobol_burley"},
                              {"scrambling_distance", "1"},
                              {"use_denoise", "false"}});
  element.accept({"ao_distance", "max_volume_bounce", "volume_ray_marching", "volume_max_steps",
                  "volume_step_rate", "sample_subset_offset", "sample_subset_length",
                  "adaptive_threshold", "adaptive_min_samples", "denoiser_type",
                  "denoise_start_sample", "use_denoise_pass_albedo", "use_denoise_pass_normal",
                  "denoiser_prefilter", "denoise_use_gpu", "denoiser_quality"});
  element.finish_leaf();
}

void read_object(XmlElement &element, Object &object) {
  element.read("shadow_terminator_geometry_offset", object.terminator_offset, 0);
  element.report_unsupported({{"visibility", "-1"},
                              {"use_holdout", "false"},
                              {"shadow_terminator_shading_offset", "0"},
                              {"is_shadow_catcher", "false"},
                              {"is_caustics_caster", "false"},
                              {"is_caustics_receiver", "false"},
                              {"receiver_light_set", "0"},
                              {"blocker_shadow_set", "0"},
                              {"light_set_membership"},
                              {"shadow_set_membership"},
                              {"geometry"},
                              {"tfm"},
                              {"motion"}});
  element.accept({"color", "alpha", "random_id", "pass_id", "hide_on_missing_motion",
                  "dupli_generated", "dupli_uv", "asset_name", "is_bake_target", "particle_system",
                  "particle_index", "ao_distance", "lightgroup"});
  element.finish_leaf();
}

namespace {

void read_shader_settings(XmlElement &element, Shader &shader) {
  // Which sides are sampled changes only the noise.
  const auto sampling = element.read_choice("emission_sampling_method",
                                            {"none", "auto", "front", "back", "front_back"});
  shader.sample_as_light = sampling != 0U;
  element.read("use_transparent_shadow", shader.transparent_shadows);
  element.report_unsupported({{"use_bump_map_correction", "true"}});
  element.accept({"volume_sampling_method", "volume_interpolation_method", "volume_step_rate",
                  "displacement_method", "pass_id"});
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
  bool use_shader = true;
  element.read("use_shader", use_shader);
  element.read("transparent", scene.film.transparent_background);
  element.report_unsupported({{"visibility", "-1"}, {"transparent_glass", "false"}, {"shader"}});
  element.accept({"name", "transparent_roughness_threshold", "lightgroup"});
  read_shader_settings(element, scene.shaders[world_shader]);
  if (!use_shader) {
    scene.shaders[world_shader].graph = {};
  }
}

void read_light(XmlElement &element, const Matrix &transform, Index shader, Scene &scene) {
  Light light = {.place = element.place(), .transform = transform, .shader = shader};
  constexpr std::size_t background = 4;
  const std::size_t type =
      element.read_choice("light_type", {"point", "spot", "area", "distant", "background"})
          .value_or(0);
  float size_u = 1;
  float size_v = 1;
  bool enabled = true;
  bool portal = false;
  int map_width = 0;
  element.read("strength", light.strength);
  element.read("size", light.radius, 0);
  element.read("sizeu", size_u, 0);
  element.read("sizev", size_v, 0);
  element.read("angle", light.sun_angle, 0);
  element.read("ellipse", light.is_ellipse);
  element.read("spread", light.spread, 0);
  element.read("is_sphere", light.is_sphere);
  element.read("spot_angle", light.spot_angle, 0);
  element.read("spot_smooth", light.spot_smooth, 0);
  element.read("cast_shadow", light.casts_shadow);
  element.read("use_mis", light.visible_to_bounces);
  element.read("max_bounces", light.max_bounces, 0);
  element.read("normalize", light.normalize);
  element.read("map_resolution", map_width, 0);
  element.read("is_enabled", enabled);
  element.read("is_portal", portal);
  element.report_unsupported({{"is_portal", "false"}, {"use_caustics", "false"}});
  element.accept({"name", "average_radiance"});
  if (type == background) {
    element.report_unsupported({{"cast_shadow", "true"}, {"max_bounces", "1024"}});
  }
  element.finish_leaf();

  if (!enabled || portal) {
    return;
  }
  if (type == background) {
    scene.world = {.importance_sampled = light.visible_to_bounces, .map_width = map_width};
    return;
  }
  light.type = static_cast<LightType>(type);
  if (light.type == LightType::Area) {
    light.width = light.radius * size_u;
    light.height = light.radius * size_v;
  }
  scene.lights.push_back(light);
}

} // namespace tandem::scene
