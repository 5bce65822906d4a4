#include "scene/import/fbx/cameras_and_lamps.h"

#include "scene/import/meshes/words.h"
#include "scene/import/model_lamps.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tandem::scene::fbx {
namespace {

constexpr double radians_a_degree = std::numbers::pi / 180;

// A camera's frame, from the many ways that FBX has to give one.
class Lens {
public:
  Lens(const Document &document, const Element &camera)
      : document_(document), camera_(camera), film_width_(camera.number("FilmWidth", 0.816)),
        film_height_(camera.number("FilmHeight", 0.612)) {
    const double width = camera.number("AspectWidth", film_width_);
    const double height = camera.number("AspectHeight", film_height_);
    // In the last two modes, one of them is a ratio.
    const double mode = camera.number("AspectRatioMode", 0);
    aspect_ = mode == 3 ? 1 / height : mode == 4 ? width : width / height;
    if (is_film_the_frame() || !(aspect_ > 0 && std::isnormal(static_cast<float>(aspect_)))) {
      aspect_ = film_width_ / film_height_;
    }
  }

  [[nodiscard]] bool is_orthographic() const {
    return camera_.number("CameraProjectionType", 0) == 1;
  }
  [[nodiscard]] double aspect() const { return aspect_; }

  // Of an orthographic camera, in metres. Autodesk's zoom counts in 30 units, and Blender's in
  // metres whatever the file's unit.
  [[nodiscard]] double height() const {
    if (is_film_the_frame()) {
      return film_height_ * document_.metres();
    }
    const double unit = document_.is_from_blender()                  ? 1
                        : document_.exporter() == Exporter::Autodesk ? 30 * document_.metres()
                                                                     : document_.metres();
    return camera_.number("OrthoZoom", 1) * unit / (fits_height() ? 1 : aspect_);
  }

  [[nodiscard]] double vertical_angle() const {
    const auto slope = [&](const char *angle) {
      return std::tan(camera_.number(angle, 45) * radians_a_degree / 2);
    };
    const bool has_only_length = !camera_.vector("FieldOfView") && camera_.vector("FocalLength");
    const double mode = camera_.number("ApertureMode", has_only_length ? 3 : 1);
    constexpr double millimetres_an_inch = 25.4;
    return 2 * std::atan(mode == 0   ? slope("FieldOfViewY")
                         : mode == 1 ? slope("FieldOfView") / aspect_
                         : mode == 2 ? slope("FieldOfView")
                                     : frame_inches() * millimetres_an_inch / 2 /
                                           camera_.number("FocalLength", 35));
  }

  // In lengths of the frame's longer side.
  [[nodiscard]] float shift(const char *offset) const {
    const auto share =
        static_cast<float>(camera_.number(offset, 0) / (frame_inches() * std::max(aspect_, 1.0)));
    return kernel::is_finite(share) ? share : 0.0f;
  }

private:
  // Revit gives an orthographic view as a film of its real size, and says nothing else of it.
  [[nodiscard]] bool is_film_the_frame() const {
    const auto is_stated = [&](const char *name) { return camera_.properties.contains(name); };
    return is_orthographic() && is_stated("FilmHeight") &&
           std::ranges::none_of(std::array{"OrthoZoom", "ApertureMode", "AspectWidth"}, is_stated);
  }

  // Whether the film's height, and not its width, is that of the frame.
  [[nodiscard]] bool fits_height() const {
    // Blender says "horizontal", but means the longer side.
    if (document_.is_from_blender()) {
      return aspect_ < 1;
    }
    constexpr double vertical = 1;
    constexpr double fill = 3;
    constexpr double overscan = 4;
    const double fit = camera_.number("GateFit", 0);
    const bool is_narrower = aspect_ < film_width_ / film_height_;
    return fit == vertical || (fit == fill && is_narrower) || (fit == overscan && !is_narrower);
  }

  // The frame's height on the film.
  [[nodiscard]] double frame_inches() const {
    return !fits_height()                ? film_width_ / aspect_
           : document_.is_from_blender() ? film_width_
                                         : film_height_;
  }

  const Document &document_;
  const Element &camera_;
  double film_width_;
  double film_height_;
  double aspect_ = 1;
};

const Node *node_at(const Nodes &nodes, const Node &node, std::string_view property) {
  const auto found = std::ranges::find(node.model->inputs, property, &Element::Input::property);
  return found != node.model->inputs.end() ? nodes.find(found->element) : nullptr;
}

// On a bone whose Z is the node's axis `forward`, and whose Y is its `up`.
Attachment aimed_attachment(Nodes &nodes, const Node &node, Vector3 forward, Vector3 up) {
  const Node *target = node_at(nodes, node, "LookAtProperty");
  const Node *above = node_at(nodes, node, "UpVectorProperty");
  const Matrix axes = Matrix::from_columns(cross(up, forward), up, forward, {0, 0, 0});
  return {.bone = nodes.add_bone({.parent = node.bone, .fixed = axes}),
          .target = target != nullptr ? target->bone : NO_INDEX,
          .up_target = target != nullptr && above != nullptr ? above->bone : NO_INDEX};
}

// Of a camera that has a target: how far its top leans to the right, in radians.
double roll_of(const Document &document, const Nodes &nodes, const Node &node,
               const Element &camera) {
  const Node *target = node_at(nodes, node, "LookAtProperty");
  if (target == nullptr) {
    return 0;
  }
  double roll = camera.number("Roll", 0) * radians_a_degree;
  if (camera.properties.contains("UpVector") &&
      node_at(nodes, node, "UpVectorProperty") == nullptr) {
    const Matrix level = aimed_at(node.world, target->world, nullptr);
    const Vector3 up = document.axes().apply(rounded(camera.vector("UpVector").value_or(Point{})));
    roll += std::atan2(-dot(up, level.column(0)), dot(up, level.column(1)));
  }
  return roll;
}

void add_camera(const Document &document, Nodes &nodes, const Node &node, const Element &element,
                Scene &scene) {
  const Lens lens(document, element);
  NamedCamera named = {node.model->name,
                       {.place = document.place(),
                        .shift_x = lens.shift("FilmOffsetX"),
                        .shift_y = lens.shift("FilmOffsetY"),
                        .far_clip = FAR_AWAY},
                       static_cast<float>(lens.aspect())};
  // Other programs state the planes of their viewports, which their renderers pass through.
  const auto near = static_cast<float>(element.number("NearPlane", 0) * document.metres());
  const auto far = static_cast<float>(element.number("FarPlane", 0) * document.metres());
  if (document.exporter() == Exporter::Blender && near > 0 && near < far && far < FAR_AWAY) {
    named.camera.near_clip = near;
    named.camera.far_clip = far;
  }
  if (element.number("UseDepthOfField", 0) != 0) {
    document.warn("FBX does not keep the size of an aperture, so there is no depth of field");
  }
  float size = 1;
  if (lens.is_orthographic()) {
    named.camera.type = CameraType::Orthographic;
    size = static_cast<float>(lens.height() / 2);
  } else {
    named.camera.field_of_view = static_cast<float>(lens.vertical_angle());
  }
  const float angle = named.camera.field_of_view;
  if (!(angle > 0 && angle < PI && named.aspect > 0 && std::isnormal(named.aspect) && size > 0 &&
        std::isnormal(size * size) && node.world.is_finite())) {
    document.warn(fmt::format("the camera {} is left out: its lens or place gives no picture",
                              shown(named.name)));
    return;
  }
  Attachment attachment = aimed_attachment(nodes, node, {1, 0, 0}, {0, 1, 0});
  attachment.kind = AttachedKind::Camera;
  attachment.index = static_cast<Index>(scene.cameras.size());
  attachment.offset = Matrix::rotation(roll_of(document, nodes, node, element), {0, 0, 1}) *
                      Matrix::scale({-size, size, 1});
  scene.rig.attachments.push_back(attachment);
  scene.cameras.push_back(std::move(named));
}

void add_light(const Document &document, Nodes &nodes, const Node &node, const Element &element,
               Scene &scene) {
  const double intensity = element.number("CastLight", 1) * element.number("Intensity", 100) / 100;
  Light lamp = {.place = document.place(),
                .strength = rounded(element.vector("Color").value_or(Point{1, 1, 1})) *
                            static_cast<float>(intensity),
                .name = node.model->name};
  const double type = element.number("LightType", 0);
  const auto angle = [&](const char *name, const char *old_name, double usual) {
    const bool is_old = !element.properties.contains(name) && element.vector(old_name);
    return static_cast<float>(element.number(is_old ? old_name : name, usual) * radians_a_degree);
  };
  if (type == 1) {
    lamp.type = LightType::Sun;
  } else if (type == 2) {
    make_spot(lamp, angle("InnerAngle", "HotSpot", 0), angle("OuterAngle", "Cone angle", 45));
  } else if (type == 3) {
    document.warn("FBX does not keep the size of an area light, so it is a wide spot instead");
    make_spot(lamp, 0, PI);
    // A surface is four times as bright straight ahead as a point of its power.
    lamp.strength = lamp.strength * 4.0f;
  }
  Attachment attachment = aimed_attachment(nodes, node, {0, -1, 0}, {0, 0, -1});
  attachment.offset = Matrix::scale({-1, 1, -1});
  add_model_lamp(std::move(lamp), attachment, scene, document.log());
}

} // namespace

void add_cameras_and_lamps(Document &document, Nodes &nodes, const Visibility &visibility,
                           Scene &scene) {
  for (const Node &node : nodes.all()) {
    for (const Element *attribute : node.model->parts("NodeAttribute")) {
      document.spend(node.model->inputs.size(), sizeof(Element::Input));
      if (attribute->type == "Camera" && node.is_in_scene) {
        add_camera(document, nodes, node, *attribute, scene);
      } else if (attribute->type == "Light") {
        if (visibility.blinks(node)) {
          document.warn("changes of lenses, lamps and materials are not played");
        }
        if (visibility.is_shown_at_rest(node)) {
          add_light(document, nodes, node, *attribute, scene);
        }
      }
    }
  }
}

} // namespace tandem::scene::fbx
