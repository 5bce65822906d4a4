// Questions about a compiled scene that a few rays answer.
#pragma once

#include "render/api/model.h"

#include <tandem/session.h>

namespace tandem {

// As Session::pick(), through the model's camera as it is now.
std::optional<Pick> pick_in(const Scene::Model &model, const kernel::FlatScene &flat,
                            const kernel::HostTracer &tracer, double x, double y);

// As Session::coincidences().
std::vector<Coincidence> coincidences_in(const kernel::FlatScene &flat,
                                         const kernel::HostTracer &tracer);

} // namespace tandem
