// The <camera> and <film> elements of Cycles XML.
#include "scene/import/cycles_elements.h"

#include <fmt/format.h>

namespace tandem::scene {
namespace {

void read_type(XmlElement &element, Camera &camera) {
  constexpr std::size_t custom = 3;
  const auto type =
      element.read_choice("camera_type", {"perspective", "orthograph", "panorama", "custom"});
  if (type == custom) {
    element.warn("camera_type=\"custom\" is not supported; the camera is a perspective one");
    camera.type = CameraType::Perspective;
  } else if (type) {
    camera.type = static_cast<CameraType>(*type);
  }
}

void read_span(XmlElement &element, const std::string &name, Span &span) {
  element.read((name + "_min").c_str(), span.from);
  element.read((name + "_max").c_str(), span.to);
}

void read_panorama(XmlElement &element, Panorama &panorama) {
  if (const auto type = element.read_choice(
          "panorama_type",
          {"equirectangular", "equiangular_cubemap_face", "mirrorball", "fisheye_equidistant",
           "fisheye_equisolid", "fisheye_lens_polynomial", "panorama_central_cylindrical"})) {
    panorama.type = static_cast<PanoramaType>(*type);
  }
  read_span(element, "longitude", panorama.longitude);
  read_span(element, "latitude", panorama.latitude);
  read_span(element, "central_cylindrical_range_u", panorama.cylinder_longitude);
  read_span(element, "central_cylindrical_range_v", panorama.cylinder_height);
  element.read("fisheye_fov", panorama.fisheye_field_of_view);
  element.read("fisheye_lens", panorama.fisheye_focal_length);
  element.read("sensorwidth", panorama.sensor_width);
  element.read("sensorheight", panorama.sensor_height);
  for (std::size_t power = 0; power < panorama.polynomial.size(); power++) {
    element.read(fmt::format("fisheye_polynomial_k{}", power).c_str(), panorama.polynomial[power]);
  }
}

void read_aperture(XmlElement &element, Aperture &aperture) {
  element.read("aperturesize", aperture.radius, 0);
  element.read("focaldistance", aperture.focus_distance);
  element.read("blades", aperture.blades, 0);
  element.read("bladesrotation", aperture.rotation);
  element.read("aperture_ratio", aperture.ratio);
}

} // namespace

void read_camera(XmlElement &element, const Matrix &transform, Camera &camera) {
  camera.place = element.place();
  camera.transform = transform;
  element.read("width", camera.width, 1, max_pixels_a_side);
  element.read("height", camera.height, 1, max_pixels_a_side);
  element.read("fov", camera.field_of_view);
  element.read("nearclip", camera.near_clip, 0);
  element.read("farclip", camera.far_clip, 0);
  // Blender's names: Cycles' own format cannot shift a lens.
  element.read("shift_x", camera.shift_x);
  element.read("shift_y", camera.shift_y);
  read_type(element, camera);
  read_panorama(element, camera.panorama);
  read_aperture(element, camera.aperture);
  if (std::string matrix; element.read("matrix", matrix)) {
    element.warn(
        "as in Cycles, 'matrix' of <camera> is ignored: put it in a <transform> around it");
  }
  element.report_unsupported(
      {{"stereo_eye", "none"}, {"use_perspective_motion", "false"}, {"motion"}});
  // Motion blur, stereo and dicing.
  element.accept({"shuttertime", "motion_position", "rolling_shutter_type",
                  "rolling_shutter_duration", "shutter_curve", "fov_pre", "fov_post"});
  element.accept({"use_spherical_stereo", "interocular_distance", "convergence_distance",
                  "use_pole_merge", "pole_merge_angle_from", "pole_merge_angle_to"});
  element.accept({"offscreen_dicing_scale", "full_width", "full_height"});
  element.finish_leaf();
}

void read_film(XmlElement &element, Film &film) {
  element.read("exposure", film.exposure, 0);
  element.read("filter_width", film.filter_width, 0);
  if (const auto type =
          element.read_choice("filter_type", {"box", "gaussian", "blackman_harris"})) {
    film.filter = static_cast<Filter>(*type);
  }
  element.report_unsupported({{"show_active_pixels", "false"},
                              {"cryptomatte_passes", "none"},
                              {"use_approximate_shadow_catcher", "false"},
                              {"use_sample_count", "false"}});
  // Of passes that a Cycles XML file cannot ask for.
  element.accept(
      {"pass_alpha_threshold", "mist_start", "mist_depth", "mist_falloff", "cryptomatte_depth"});
  element.finish_leaf();
}

} // namespace tandem::scene
