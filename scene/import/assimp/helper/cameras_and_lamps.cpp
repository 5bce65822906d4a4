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
    const std::span<const Index> found = nodes_.named(name);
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

NamedCamera fbx_lens(const Source &source, const aiCamera &camera) {
  // What Assimp gives a camera that has only a focal length.
  constexpr float unknown_angle = 1.001f * PI / 180;
  NamedCamera lens = {.aspect = camera.mAspect};
  if (camera.mHorizontalFOV <= unknown_angle) {
    source.warn("a camera's field of view is not known; it is 45 degrees instead");
  } else {
    lens.camera.field_of_view = 2 * std::atan(std::tan(camera.mHorizontalFOV / 2) / lens.aspect);
  }
  return lens;
}

std::optional<NamedCamera> lens_of(const Source &source, const aiCamera &camera) {
  const float number = camera.mClipPlaneNear;
  if (!source.is_fbx && !(number >= 0 && number < static_cast<float>(source.lenses.size()))) {
    return std::nullopt;
  }
  const NamedCamera lens =
      source.is_fbx ? fbx_lens(source, camera) : source.lenses[static_cast<std::size_t>(number)];
  const bool is_usable = lens.camera.field_of_view > 0 && lens.camera.field_of_view < PI &&
                         lens.aspect >= 0 && kernel::is_finite(lens.aspect) &&
                         std::isnormal(lens.camera.transform.determinant());
  return is_usable ? std::optional(lens) : std::nullopt;
}

// Nothing if it has no place in a path tracer.
std::optional<Light> lamp_of(const Source &source, const aiLight &light) {
  const aiColor3D &color = light.mColorDiffuse;
  Light lamp = {.place = source.place, .strength = {color.r, color.g, color.b}};
  if (light.mType == aiLightSource_AMBIENT) {
    source.log.info_once(source.place, "ambient lights are left out: light bounces by itself");
    return std::nullopt;
  }
  if (!all_finite(lamp.strength) || !(largest(lamp.strength) > 0)) {
    source.log.info_once(source.place, "lights that give no light are left out");
    return std::nullopt;
  }
  lamp.strength = non_negative(lamp.strength);
  if (light.mType == aiLightSource_DIRECTIONAL) {
    lamp.type = LightType::Sun;
  } else if (light.mType == aiLightSource_SPOT && light.mAngleOuterCone > 0) {
    lamp.type = LightType::Spot;
    lamp.spot_angle = std::min(light.mAngleOuterCone, PI);
    const float inner = light.mAngleInnerCone > 0 ? light.mAngleInnerCone : 0;
    lamp.spot_smooth = std::max(1 - inner / lamp.spot_angle, 0.0f);
  } else if (light.mType != aiLightSource_POINT) {
    source.warn("Assimp does not give the size of an area light, so it is a wide spot instead");
    lamp.type = LightType::Spot;
    lamp.spot_angle = PI;
    lamp.spot_smooth = 1;
    // A surface is four times as bright straight ahead as a point of its power.
    lamp.strength = lamp.strength * 4.0f;
  }
  return lamp;
}

// A lamp with no unit states how bright it makes a white surface, mostly at any distance. This
// turns that into watts at the distance of the scene's middle, and returns that brightness.
double give_watts(const Source &source, const aiLight &light, const Extent &extent, Light &lamp) {
  const float brightness = largest(lamp.strength);
  if (lamp.type == LightType::Sun) {
    lamp.strength = lamp.strength * PI;
    return brightness;
  }
  const double metres = std::max(norm(lamp.transform.column(3) - extent.middle), extent.size / 4);
  const double units = metres / source.metres;
  // Assimp's figures for FBX do not follow from the file's.
  const double stated = light.mAttenuationConstant +
                        units * (light.mAttenuationLinear + units * light.mAttenuationQuadratic);
  const double dimming = !source.is_fbx && stated > 1 ? stated : 1;
  lamp.strength = lamp.strength * static_cast<float>(4 * PI * PI * metres * metres / dimming);
  return brightness / dimming;
}

Index add_white_emission(Scene &scene) {
  ShaderGraph &graph = scene.shaders.emplace_back(Shader{.name = "lamp"}).graph;
  const NodeId emission = graph.add("emission");
  graph.set(emission, "color", Vector3{1, 1, 1});
  graph.set(emission, "strength", 1.0f);
  graph.connect(emission, "emission", ShaderGraph::output, "surface");
  return static_cast<Index>(scene.shaders.size() - 1);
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
    // FBX's looks along +X, and Collada's along -Z.
    Matrix offset = source.is_fbx ? Matrix::from_columns({0, 0, 1}, {0, 1, 0}, {1, 0, 0}, {0, 0, 0})
                                  : Matrix::scale({1, 1, -1});
    if (lens->camera.type == CameraType::Orthographic) {
      const auto unit = static_cast<float>(source.metres);
      offset = offset * lens->camera.transform * Matrix::scale({unit, unit, 1});
    }
    lens->name = camera->mName.C_Str();
    lens->camera.place = source.place;
    lens->camera.far_clip = FAR_AWAY;
    scene.rig.attachments.push_back(
        {AttachedKind::Camera, static_cast<Index>(scene.cameras.size()), *node, offset});
    scene.cameras.push_back(std::move(*lens));
  }
}

void add_lamps(const Source &source, const Nodes &nodes, const Extent &extent, Scene &scene) {
  // FBX's shines along -Y, and Collada's along -Z.
  const Matrix offset =
      source.is_fbx ? Matrix::from_columns({1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {0, 0, 0}) : Matrix{};
  Holders holders(nodes);
  double brightness = 0;
  for (const aiLight *light : std::span(source.scene->mLights, source.scene->mNumLights)) {
    const std::optional<Index> node = holders.next(light->mName);
    std::optional<Light> lamp = lamp_of(source, *light);
    if (!lamp || !node) {
      continue;
    }
    lamp->transform = rigid_part(nodes.world(*node)) * offset;
    lamp->shader = scene.lights.empty() ? add_white_emission(scene) : scene.lights[0].shader;
    brightness += source.is_blender_fbx ? 0 : give_watts(source, *light, extent, *lamp);
    scene.rig.attachments.push_back(
        {AttachedKind::Light, static_cast<Index>(scene.lights.size()), *node, offset});
    scene.lights.push_back(std::move(*lamp));
  }
  // Exporters scale such lamps as they like, so together they are kept to a usable exposure.
  const double gain = brightness > 0 ? std::clamp(brightness, 0.5, 1.5) / brightness : 1;
  for (Light &lamp : scene.lights) {
    lamp.strength = lamp.strength * static_cast<float>(gain);
  }
}

} // namespace tandem::scene::assimp
