// The controls that edit a scene's fields.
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

// Both need ImGui::End(). A strip is one row high.
void begin_panel(const char *name, ImVec2 corner, ImVec2 size);
void begin_strip(const char *name, ImVec2 corner, ImVec2 size, float scale);

ImVec4 colour_of_warnings();

// Calls `changed` for each property to which the user gives a new value.
using Changed = std::function<void(const Property &, const Value &)>;
void draw_sections(const Sections &sections, const Changed &changed);

} // namespace tandem::viewer
