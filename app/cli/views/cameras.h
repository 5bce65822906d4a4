// Where 'tandem views' puts its cameras, and how transforms.json tells of them.
#pragma once

#include "model_list.h"

#include <nlohmann/json.hpp>

namespace tandem::cli {

using Json = nlohmann::ordered_json;

// They look at the origin. They are spread evenly over a band of the sphere, on a spiral by the
// golden angle; or, if the band has no width, in order around a circle.
std::vector<ViewEdits> cameras_around(const Box &bounds, const ListedModel &model,
                                      const Arguments &arguments);

// Both take a "camera/opencv", and give fields as NeRF and nerfstudio have them.
Json describe_lens(const Value &camera);
Json transform_matrix(const Value &camera);

} // namespace tandem::cli
