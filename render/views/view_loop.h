// Renders a list of views as a pipeline. While the devices render one, the host traces its labels,
// and the caller takes those before it.
#pragma once

#include "render/session/session_scene.h"

namespace tandem::render {

// As Session::render_views(). `scene` and `control` are that session's.
bool render_views(Session &session, SessionScene &scene, Control &control,
                  const std::vector<ViewEdits> &views, const ViewOptions &options,
                  const std::function<void(RenderedView)> &take);

} // namespace tandem::render
