#include "scene/authored/pinning.h"

namespace tandem::scene {
namespace {

bool are_equal(const std::vector<Vector3> &first, const std::vector<Vector3> &second) {
  return std::ranges::equal(first, second, [](Vector3 a, Vector3 b) { return is_zero(a - b); });
}

std::span<const float> values_named(const Mesh &mesh, const std::string &name) {
  const auto found = std::ranges::find(mesh.attributes, name, &Attribute::name);
  return found != mesh.attributes.end() ? found->values : std::span<const float>();
}

} // namespace

bool contradicts(const AuthoredScene &, Index, const Object &shown, const Object &edited) {
  return shown.transform != edited.transform || shown.motion != edited.motion;
}

bool contradicts(const AuthoredScene &, Index, const Light &shown, const Light &edited) {
  return shown.transform != edited.transform;
}

bool contradicts(const AuthoredScene &scene, Index index, const Mesh &shown, const Mesh &edited) {
  const auto differs = [&](const Attribute &deformed) {
    return !std::ranges::equal(values_named(shown, deformed.name),
                               values_named(edited, deformed.name));
  };
  const auto is_contradicted = [&](const Deformer &deformer) {
    return deformer.mesh == index &&
           (!are_equal(shown.positions, edited.positions) || shown.motion != edited.motion ||
            !are_equal(shown.normals, edited.normals) ||
            std::ranges::any_of(deformer.rest.attributes, differs));
  };
  const auto is_in = [&](const Rig &rig) {
    return std::ranges::any_of(rig.deformers, is_contradicted);
  };
  return is_in(scene.scene().rig) || std::ranges::any_of(scene.scene().group_rigs, is_in);
}

bool contradicts(const AuthoredScene &scene, Index index, const Shader &shown,
                 const Shader &edited) {
  return index == world_shader && scene.stage() &&
         !scene.stage()->added_light().has_same_skies(shown.graph, edited.graph);
}

bool contradicts(const AuthoredScene &, Index, const NamedCamera &shown,
                 const NamedCamera &edited) {
  return is_moved(shown.camera, edited.camera);
}

bool is_moved(const Camera &shown, const Camera &edited) {
  return shown.transform != edited.transform || shown.motion != edited.motion;
}

} // namespace tandem::scene
