// Models for the stage.
#pragma once

#include "scene/stage/stage.h"
#include "support/scenes.h"

namespace tandem::test {

// As a reader leaves a model that has no camera and no world.
inline Scene bare_model(const Matrix &transform = {}, Mesh mesh = sphere_mesh(8)) {
  Scene scene;
  scene.camera.width = 24;
  scene.camera.height = 16;
  scene.setup.needs_camera = scene.setup.needs_world = true;
  add_object(scene, std::move(mesh), diffuse(0.8f), transform);
  return scene;
}

inline Stage staged(Scene &scene) {
  util::Log silent;
  return {scene, {"model.glb"}, silent};
}

// Four walls, a floor and a ceiling around a camera that looks along +Y. The right wall may stop
// short of the ceiling.
inline Scene room(bool with_window) {
  Scene scene = bare_model(placed({0, 0, -1}), square_mesh());
  const double quarter = std::numbers::pi / 2;
  add_object(scene, square_mesh(), diffuse(0.6f), placed({0, 0, 1}));
  for (int side = 0; side < 4; side++) {
    const float drop = with_window && side == 3 ? -0.5f : 0.0f;
    add_object(scene, square_mesh(), diffuse(0.6f),
               Matrix::rotation(side * quarter, {0, 0, 1}) * placed({0, 1, drop}) *
                   Matrix::rotation(quarter, {1, 0, 0}));
  }
  scene.setup.look_from = {0, -0.8f, 0};
  scene.setup.look_at = {0, 1, -0.2f};
  scene.setup.field_of_view = 1.2f;
  return scene;
}

} // namespace tandem::test
