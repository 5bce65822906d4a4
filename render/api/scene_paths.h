// The paths by which the API names the parts of a scene.
#pragma once

#include "scene/model/scene.h"

#include <fmt/format.h>
#include <tandem/error.h>

namespace tandem {

using Steps = std::vector<std::string>;

// By the fields of an archive, with numbers for the names of objects and the ids of groups.
Steps steps_of(const scene::Scene &model, const std::string &path);

// Runs `work`, and turns its util::Error into a UsageError that names the path.
template <class Work> auto about_path(const std::string &path, const Work &work) {
  try {
    return work();
  } catch (const util::Error &error) {
    const std::string_view cause = error.what();
    throw UsageError(cause.starts_with(path) ? std::string(cause)
                                             : fmt::format("{}: {}", path, cause));
  }
}

// Throws util::Error unless the steps lead to one.
scene::Index group_at(const scene::Scene &model, const Steps &steps);
// The same, for a group or one object.
std::vector<bool> objects_at(const scene::Scene &model, const Steps &steps);

} // namespace tandem
