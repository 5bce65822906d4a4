// A window with Dear ImGui in it. Debian has that library's own back ends only among its documents,
// which small systems leave out; these need no more than OpenGL 1.1.
#pragma once

#include "gui_input.h"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace tandem::viewer {

// All lengths are in the screen's own pixels.
class Window {
public:
  // Throws an Error if there is no display.
  Window();
  Window(const Window &) = delete;
  Window &operator=(const Window &) = delete;
  ~Window();

  // Until there is input, wake() or the time is over. Returns false if the user asks to close it.
  bool wait(double seconds);
  // Any thread may call it.
  static void wake() { glfwPostEmptyEvent(); }

  void begin_frame();
  void end_frame();

  // In this frame. The keys are GLFW's.
  [[nodiscard]] bool is_held(int key) const { return held_keys_[key]; }
  [[nodiscard]] bool was_pressed(int key) const { return pressed_key_ == key; }

  void set_title(const std::string &title);
  // Empty if none was.
  std::string take_dropped_file();
  // Pixels for one of an ordinary screen.
  [[nodiscard]] float scale() const { return scale_; }

private:
  // ImGui looks at the input once a frame, and would miss a quick click or key.
  struct Change {
    enum Kind : std::uint8_t { Button, Key, Letter } kind;
    int code = 0;
    bool is_down = false;
    ImVec2 mouse;
  };

  void listen();
  void set_scale(float scale);
  void replay_changes();
  [[nodiscard]] ImVec2 mouse() const;

  GLFWwindow *window_ = nullptr;
  float scale_ = 0;
  GLuint font_texture_ = 0;
  double last_time_ = 0;
  int frames_owed_ = 0; // ImGui takes a few to settle after input.
  std::vector<Change> changes_;
  HeldKeys held_keys_;
  int pressed_key_ = GLFW_KEY_UNKNOWN;
  std::string dropped_;
  std::string title_;
};

// Makes one if `texture` is zero.
void fill_texture(GLuint &texture, int width, int height, const void *rgba);
ImTextureID id_of(GLuint texture);
void draw_gui(const ImDrawData &data);

} // namespace tandem::viewer
