// The checks that validate(scene) is made of, for a scene of which one part has changed.
#pragma once

#include "scene/model/scene.h"

namespace tandem::scene {

// Each must be an item of the scene's own list.
void validate(const Scene &scene, const Shader &shader);
void validate(const Scene &scene, const Mesh &mesh);
void validate(const Scene &scene, const Instances &instances);
void validate(const Scene &scene, const Object &object);
void validate(const Scene &scene, const Light &light);
void validate(const Scene &scene, const NamedCamera &camera);
void validate(const Scene &scene, const Group &group);
// The part of that which needs no scene.
void validate_placement(const Group &group);

void validate(const std::string &name, const util::Raster &image);
void validate(const OutputSettings &output);
// The camera, the film, the integrator, the output and the bake.
void validate_settings(const Scene &scene);

} // namespace tandem::scene
