// One shader's four SVM programs: the whole surface, its emission, its transparency, and the
// volume.
#pragma once

#include "scene/compile/shaders/shaders.h"

namespace tandem::scene {

// Whether what it gives at a point may depend on where the camera is.
bool may_read_camera(const Shader &shader);

// Appends to svm_words, and leaves in flat.constants.features those of this shader alone.
ShaderFacts compile_shader(const Shader &shader, bool has_grids, const ShaderContext &context,
                           kernel::KernelShader &record, TextureCompiler &textures,
                           TableList &tables, kernel::FlatScene &flat, util::Log &log);

} // namespace tandem::scene
