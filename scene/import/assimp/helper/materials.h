// Assimp's materials. They say what MTL's do, so they are restated as those.
#pragma once

#include "scene/import/assimp/helper/source.h"

namespace tandem::scene::assimp {

// The set of UVs that all its textures are given.
unsigned uv_set_of(const aiMaterial &material);

// Makes shaders for the meshes' slots, which until now hold Assimp's material numbers.
void assign_materials(const Source &source, float scene_size, Scene &scene);

} // namespace tandem::scene::assimp
