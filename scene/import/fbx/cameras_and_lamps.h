// Cameras and lamps, from an FBX file's attributes.
#pragma once

#include "scene/import/fbx/visibility.h"

namespace tandem::scene::fbx {

// They hang on the rig. A lamp's strength is the file's own number.
void add_cameras_and_lamps(Document &document, Nodes &nodes, const Visibility &visibility,
                           Scene &scene);

} // namespace tandem::scene::fbx
