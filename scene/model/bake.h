// Baking: each pixel shows a place on an object's surface, in place of what the camera sees.
#pragma once

#include "scene/model/mesh.h"

namespace tandem::scene {

// From where a texel is seen: along its normal, or from the camera. Or else it shows the world, in
// the direction of its place from the origin.
enum class BakeView { Normal, Camera, World };

struct Bake {
  Index object = NO_INDEX; // With none, the picture is the camera's.
  // For each pixel, from the top left: a triangle of the object's mesh, or NO_INDEX for none,
  std::vector<Index> triangles;
  std::vector<float> weights; // the weights of its first and second corner,
  // and what the first weight gains across a pixel and down it, then the second. With none, all of
  // a pixel's samples are at one place.
  std::vector<float> steps;
  BakeView view = BakeView::Normal;
  // What the baked surface keeps.
  bool diffuse = true;
  bool glossy = true;
  bool transmission = true;
  bool emission = true;
  bool direct_light = true;
  bool shows_roughness = false; // It shines with its lobes' roughness, and does nothing else.
};

void validate(const Bake &bake);

} // namespace tandem::scene
