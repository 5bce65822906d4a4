#include "scene/import/assimp/helper/cameras_and_lamps.h"

#include "scene/import/meshes/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tandem::scene::assimp {
namespace {

// Gives each of the things that have one name the next node of that name.
class Holders {
public:
  explicit Holders(const Nodes &nodes) : nodes_(nodes) {}

  std::optional<Index> next(const aiString &name) {
    const std::span<const Index> found = nodes_.named(name.C_Str());
    if (found.empty()) {
      return std::nullopt;
    }
    const Index node = found[taken_[name.C_Str()]++ % found.size()];
    return nodes_.world(node).is_finite() ? std::optional(node) : std::nullopt;
  }

private:
  const Nodes &nodes_;
  std::map<std::string, std::size_t> taken_;
};

std::optional<NamedCamera> lens_of(const Source &source, const aiCamera &camera) {
  const float number = camera.mClipPlaneNear;
  if (!(number >= 0 && number < static_cast<float>(source.facts.lenses.size()))) {
    return std::nullopt;
  }
  const NamedCamera lens = source.facts.lenses[static_cast<std::size_t>(number)];
  const bool is_usable = lens.camera.field_of_view > 0 && lens.camera.field_of_view < PI &&
                         lens.aspect >= 0 && kernel::is_finite(lens.aspect) &&
                         std::isnormal(lens.camera.transform.determinant());
  return is_usable ? std::optional(lens) : std::nullopt;
}

// On a bone whose Z is the way that the node's camera or lamp points.
Attachment aimed_attachment(const Source &source, const Nodes &nodes, Index node, Rig &rig) {
  const Matrix about_face = Matrix::scale({-1, 1, -1});
  rig.bones.push_back({node, about_face});
  Attachment attachment = {.bone = static_cast<Index>(rig.bones.size() - 1)};
  const auto facts = source.facts.nodes.find(nodes.at(node).mName.C_Str());
  if (facts == source.facts.nodes.end() || facts->second.target.empty()) {
    return attachment;
  }
  const std::span<const Index> targets = nodes.named(facts->second.target);
  if (targets.empty()) {
    source.warn(fmt::format("the target {} does not exist", shown(facts->second.target)));
    return attachment;
  }
  attachment.target = targets[0];
  // If the exporter has aimed the node itself, its roll is meant too.
  constexpr float same_direction = 0.9999f;
  const Matrix own = rigid_part(nodes.world(node) * about_face);
  const Matrix level = aimed_at(own, nodes.world(targets[0]), nullptr);
  if (dot(own.column(2), level.column(2)) > same_direction) {
    const Vector3 up = own.column(1);
    attachment.offset = Matrix::rotation(
        std::atan2(-dot(up, level.column(0)), dot(up, level.column(1))), {0, 0, 1});
  }
  return attachment;
}

} // namespace

void add_cameras(const Source &source, const Nodes &nodes, Scene &scene) {
  Holders holders(nodes);
  for (const aiCamera *camera : std::span(source.scene->mCameras, source.scene->mNumCameras)) {
    std::optional<NamedCamera> lens = lens_of(source, *camera);
    const std::optional<Index> node = holders.next(camera->mName);
    if (!lens || !node) {
      source.warn(fmt::format("the camera {} is left out: its lens or place gives no picture",
                              shown(camera->mName.C_Str())));
      continue;
    }
    Attachment attachment = aimed_attachment(source, nodes, *node, scene.rig);
    attachment.kind = AttachedKind::Camera;
    attachment.index = static_cast<Index>(scene.cameras.size());
    Matrix &offset = attachment.offset;
    offset = offset * Matrix::scale({-1, 1, 1});
    if (lens->camera.type == CameraType::Orthographic) {
      const auto unit = static_cast<float>(source.metres);
      offset = offset * lens->camera.transform * Matrix::scale({unit, unit, 1});
    }
    lens->name = camera->mName.C_Str();
    lens->camera.place = source.place;
    lens->camera.far_clip = FAR_AWAY;
    scene.rig.attachments.push_back(attachment);
    scene.cameras.push_back(std::move(*lens));
  }
}

Dimming add_lamps(const Source &source, const Nodes &nodes, Scene &scene) {
  Holders holders(nodes);
  std::vector<const aiLight *> added;
  for (const aiLight *light : std::span(source.scene->mLights, source.scene->mNumLights)) {
    const std::optional<Index> node = holders.next(light->mName);
    if (light->mType == aiLightSource_AMBIENT) {
      source.log.info_once(source.place, "ambient lights are left out: light bounces by itself");
      continue;
    }
    if (!node || nodes.is_hidden(*node)) {
      continue;
    }
    const aiColor3D &color = light->mColorDiffuse;
    Light lamp = {.place = source.place, .strength = {color.r, color.g, color.b}};
    if (light->mType == aiLightSource_DIRECTIONAL) {
      lamp.type = LightType::Sun;
    } else if (light->mType == aiLightSource_SPOT) {
      make_spot(lamp, light->mAngleInnerCone, light->mAngleOuterCone);
    }
    Attachment attachment = aimed_attachment(source, nodes, *node, scene.rig);
    attachment.offset = attachment.offset * Matrix::scale({-1, 1, -1});
    if (add_model_lamp(std::move(lamp), attachment, scene, source.log)) {
      added.push_back(light);
    }
  }
  return [added, unit = source.metres](std::size_t lamp, double metres) {
    const aiLight &light = *added[lamp];
    const double units = metres / unit;
    return light.mAttenuationConstant +
           units * (light.mAttenuationLinear + units * light.mAttenuationQuadratic);
  };
}

} // namespace tandem::scene::assimp
