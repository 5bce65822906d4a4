#pragma once

#include "properties.h"

#include <functional>
#include <imgui.h>

namespace tandem::viewer {

// Starts a row, whose widget then fills the rest. Returns a label for the widget that shows
// nothing.
std::string row(const std::string &label);
bool choice_row(const std::string &label, std::string &chosen,
                const std::vector<std::string> &choices);

// Calls `changed` for each property that the user changes.
void draw_sections(Sections &sections, const std::function<void(const Property &)> &changed);

} // namespace tandem::viewer
