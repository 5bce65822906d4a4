// Compiles the shaders that a scene uses, and loads their textures.
#pragma once

#include "kernel/host/flat_scene.h"
#include "kernel/host/pass_choice.h"
#include "scene/model/scene.h"
#include "scene/shader/node_compiler.h"
#include "util/log.h"

namespace tandem::scene {

// What the rest of the compiler needs to know about a shader.
struct ShaderFacts {
  std::vector<std::string> attributes; // By slot.
  std::vector<kernel::uint> textures;
  bool transparent_shadows = false;
  bool volume_varies = false;
  Vector3 nominal_emission{}; // Cycles' estimate: every input that varies counts as one.
};

// Fills shaders, svm_words, textures and texture_words. Returns facts for each of scene.shaders.
// `loaded` lists the textures that `flat` has, which stay if the shaders ask for the same.
std::vector<ShaderFacts> compile_shaders(const Scene &scene, const kernel::PassChoice &passes,
                                         std::vector<TextureRequest> &loaded,
                                         kernel::FlatScene &flat, util::Log &log);

} // namespace tandem::scene
