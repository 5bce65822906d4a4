// The <camera> and <film> elements of Cycles XML.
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

} // namespace tandem::scene
