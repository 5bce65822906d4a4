// The labels of a view, from what its pixels' rays met.
#pragma once

#include "render/views/surfaces.h"

namespace tandem::render {

// Throws UsageError for a name that is no label's.
void check_label_names(const std::vector<std::string> &names);
bool has_flow(const std::vector<std::string> &names);

// The views before and after may be null.
Label make_label(const std::string &name, const Surfaces &now, const Surfaces *before,
                 const Surfaces *after);

std::vector<LabelledInstance> instances_in(const Surfaces &surfaces);

} // namespace tandem::render
