#include "scene/evaluate/evaluated_scene.h"

#include "scene/authored/authored_scene.h"

namespace tandem::scene {
namespace {

template <class Item> void copy_animated(const EvaluatedList<Item> &from, std::vector<Item> &to) {
  for (std::size_t i = 0; from.is_animated() && i < from.size(); i++) {
    if (from.is_animated(i)) {
      to[i] = from[i];
    }
  }
}

} // namespace

EvaluatedScene::EvaluatedScene(const Scene &scene)
    : EvaluatedScene(scene, std::make_shared<SceneStamps>(stamps_for(scene)),
                     std::ranges::any_of(scene.objects, &Object::catches_shadows)) {}

EvaluatedScene::EvaluatedScene(const Scene &scene, std::shared_ptr<const SceneStamps> its_stamps,
                               bool has_catcher)
    : authored(scene), stamps(std::move(its_stamps)), shaders(scene.shaders, stamps->shaders),
      meshes(scene.meshes, stamps->meshes), instances(scene.instances, stamps->instances),
      objects(scene.objects, stamps->objects), lights(scene.lights, stamps->lights),
      cameras(scene.cameras, stamps->cameras), camera(scene.camera),
      camera_revision(stamps->camera), has_shadow_catcher(has_catcher) {}

Scene EvaluatedScene::to_scene() const {
  Scene scene = authored;
  copy_animated(shaders, scene.shaders);
  copy_animated(meshes, scene.meshes);
  copy_animated(objects, scene.objects);
  copy_animated(lights, scene.lights);
  copy_animated(cameras, scene.cameras);
  scene.camera = camera;
  return scene;
}

} // namespace tandem::scene
