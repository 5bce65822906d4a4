// Hands input to Dear ImGui, which takes it as state in old versions, and as events in new ones.
#pragma once

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <bitset>

namespace tandem::viewer {

using HeldKeys = std::bitset<GLFW_KEY_LAST + 1>;

// Once, when there is a context.
void connect_gui_input();

void set_gui_keys(const HeldKeys &held);
void set_gui_button(int button, bool is_down);
void set_gui_mouse(ImVec2 position);
void turn_gui_wheel(float up);

} // namespace tandem::viewer
