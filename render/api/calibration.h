// A camera as computer vision and OpenGL describe it: the paths "camera/opencv" and
// "camera/opengl". What cannot be converted throws util::Error.
#pragma once

#include "scene/model/camera.h"

#include <tandem/value.h>

namespace tandem {

// Empty if these can describe it.
std::string why_not_calibrated(const scene::Camera &camera);

Value opencv_camera(const scene::Camera &camera);
Value opengl_camera(const scene::Camera &camera);

// The fields of "camera" that make `old` so. What the record leaves out stays.
Record camera_from_opencv(const Value &record, const scene::Camera &old);
Record camera_from_opengl(const Value &record, const scene::Camera &old);

} // namespace tandem
