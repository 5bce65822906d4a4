// What the formats that hold one mesh and few materials share.
#pragma once

#include "scene/model/scene.h"
#include "util/log.h"

#include <filesystem>

namespace tandem::scene {

// The sRGB grey of what has no colour: dark enough to show its shape against a light backdrop.
inline constexpr float neutral_grey = 0.75f;

enum class Paint { Neutral, MeshColors };

Paint paint_of(const Mesh &mesh);

// These add a satin material, and return its index.
Index add_plain_shader(Scene &scene, Paint paint);
Index add_textured_shader(Scene &scene, const std::filesystem::path &image);

// Adds the mesh and an object for it, unless it has no triangles. `to_file` leads from its
// positions to the file's own.
void place_model(Scene &scene, Mesh mesh, const Matrix &to_file, util::Log &log);

} // namespace tandem::scene
