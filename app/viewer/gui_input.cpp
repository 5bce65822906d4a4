#include "gui_input.h"

#include <array>
#include <utility>

namespace tandem::viewer {
namespace {

// Those that its fields of text use.
constexpr std::array<std::pair<ImGuiKey, int>, 18> editing_keys = {
    {{ImGuiKey_Tab, GLFW_KEY_TAB},
     {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
     {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
     {ImGuiKey_UpArrow, GLFW_KEY_UP},
     {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
     {ImGuiKey_Home, GLFW_KEY_HOME},
     {ImGuiKey_End, GLFW_KEY_END},
     {ImGuiKey_Delete, GLFW_KEY_DELETE},
     {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
     {ImGuiKey_Space, GLFW_KEY_SPACE},
     {ImGuiKey_Enter, GLFW_KEY_ENTER},
#if IMGUI_VERSION_NUM < 18700
     {ImGuiKey_KeyPadEnter, GLFW_KEY_KP_ENTER},
#else
     {ImGuiKey_KeypadEnter, GLFW_KEY_KP_ENTER},
#endif
     {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
     {ImGuiKey_A, GLFW_KEY_A},
     {ImGuiKey_C, GLFW_KEY_C},
     {ImGuiKey_V, GLFW_KEY_V},
     {ImGuiKey_X, GLFW_KEY_X},
     {ImGuiKey_Z, GLFW_KEY_Z}}};

void connect_clipboard() {
  const auto copy = [](auto *, const char *text) { glfwSetClipboardString(nullptr, text); };
  const auto paste = [](auto *) { return glfwGetClipboardString(nullptr); };
#if IMGUI_VERSION_NUM < 19110
  ImGui::GetIO().SetClipboardTextFn = copy;
  ImGui::GetIO().GetClipboardTextFn = paste;
#else
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = copy;
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = paste;
#endif
}

} // namespace

#if IMGUI_VERSION_NUM < 18900

void connect_gui_input() {
  connect_clipboard();
  for (const auto &[name, code] : editing_keys) {
    ImGui::GetIO().KeyMap[name] = code;
  }
}

void set_gui_keys(const HeldKeys &held) {
  ImGuiIO &io = ImGui::GetIO();
  for (const auto &[name, code] : editing_keys) {
    io.KeysDown[code] = held[code];
  }
  io.KeyCtrl = held[GLFW_KEY_LEFT_CONTROL] || held[GLFW_KEY_RIGHT_CONTROL];
  io.KeyShift = held[GLFW_KEY_LEFT_SHIFT] || held[GLFW_KEY_RIGHT_SHIFT];
  io.KeyAlt = held[GLFW_KEY_LEFT_ALT];
}

void set_gui_button(int button, bool is_down) {
  ImGui::GetIO().MouseDown[button] = is_down;
}

void set_gui_mouse(ImVec2 position) {
  ImGui::GetIO().MousePos = position;
}

void turn_gui_wheel(float up) {
  ImGui::GetIO().MouseWheel += up;
}

#else

void connect_gui_input() {
  connect_clipboard();
  // The window spreads changes over frames itself.
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;
}

void set_gui_keys(const HeldKeys &held) {
  ImGuiIO &io = ImGui::GetIO();
  for (const auto &[name, code] : editing_keys) {
    io.AddKeyEvent(name, held[code]);
  }
  io.AddKeyEvent(ImGuiMod_Ctrl, held[GLFW_KEY_LEFT_CONTROL] || held[GLFW_KEY_RIGHT_CONTROL]);
  io.AddKeyEvent(ImGuiMod_Shift, held[GLFW_KEY_LEFT_SHIFT] || held[GLFW_KEY_RIGHT_SHIFT]);
  io.AddKeyEvent(ImGuiMod_Alt, held[GLFW_KEY_LEFT_ALT]);
}

void set_gui_button(int button, bool is_down) {
  ImGui::GetIO().AddMouseButtonEvent(button, is_down);
}

void set_gui_mouse(ImVec2 position) {
  ImGui::GetIO().AddMousePosEvent(position.x, position.y);
}

void turn_gui_wheel(float up) {
  ImGui::GetIO().AddMouseWheelEvent(0, up);
}

#endif

} // namespace tandem::viewer
