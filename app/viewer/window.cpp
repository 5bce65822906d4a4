#include "window.h"

#include "gui_input.h"
#include "os/desktop.h"

#include <tandem/error.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

namespace tandem::viewer {
namespace {

Window &window_of(GLFWwindow *window) {
  return *static_cast<Window *>(glfwGetWindowUserPointer(window));
}

[[noreturn]] void no_window() {
  const char *cause = nullptr;
  glfwGetError(&cause);
  throw Error(std::string("cannot open a window (") +
              (cause != nullptr ? cause : "no reason given") +
              "). The viewer needs a display with OpenGL; 'tandem render' does not");
}

ImGuiStyle make_style() {
  ImGuiStyle style;
  ImGui::StyleColorsDark(&style);
  style.WindowBorderSize = style.WindowRounding = 0;
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 3;
  style.FramePadding = {6, 3};
  style.ScrollbarSize = 11;
  // Neutral, so that nothing beside the picture tints it.
  const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImVec4 color) {
    for (const ImGuiCol part : parts) {
      style.Colors[part] = color;
    }
  };
  paint({ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_PopupBg}, {0.15f, 0.15f, 0.16f, 1});
  paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_Header, ImGuiCol_TitleBgActive},
        {0.25f, 0.25f, 0.27f, 1});
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_TabHovered,
         ImGuiCol_HeaderHovered},
        {0.33f, 0.33f, 0.36f, 1});
  paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_TabActive, ImGuiCol_HeaderActive,
         ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram},
        {0.28f, 0.42f, 0.62f, 1});
  return style;
}

void add_font(ImGuiIO &io, float scale) {
  const float pixels = std::round(14 * scale);
  if (const std::string file = os::interface_font().string(); !file.empty()) {
    static constexpr std::array<ImWchar, 3> latin_greek_and_cyrillic = {0x20, 0x52f, 0};
    io.Fonts->AddFontFromFileTTF(file.c_str(), pixels, nullptr, latin_greek_and_cyrillic.data());
    return;
  }
  ImFontConfig built_in;
  built_in.SizePixels = pixels;
  io.Fonts->AddFontDefault(&built_in);
}

} // namespace

Window::Window() {
  if (glfwInit() == GLFW_FALSE) {
    no_window();
  }
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "tandem");
  window_ = glfwCreateWindow(1280, 720, "Tandem", nullptr, nullptr);
  if (window_ == nullptr) {
    no_window();
  }
  glfwSetWindowSizeLimits(window_, 480, 270, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);
  ImGui::CreateContext();
  ImGuiIO &io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigDragClickToInputText = true;
  connect_gui_input();
  listen();
}

Window::~Window() {
  ImGui::DestroyContext();
  // Other threads may still wake it, so GLFW itself stays.
  glfwDestroyWindow(window_);
}

void Window::listen() {
  glfwSetWindowUserPointer(window_, this);
  glfwSetMouseButtonCallback(window_, [](GLFWwindow *window, int button, int action, int) {
    if (Window &self = window_of(window); button < ImGuiMouseButton_COUNT) {
      self.changes_.push_back({Change::Button, button, action == GLFW_PRESS, self.mouse()});
    }
  });
  glfwSetKeyCallback(window_, [](GLFWwindow *window, int key, int, int action, int) {
    if (Window &self = window_of(window); key >= 0 && action != GLFW_REPEAT) {
      self.changes_.push_back({Change::Key, key, action == GLFW_PRESS, self.mouse()});
    }
  });
  glfwSetCharCallback(window_, [](GLFWwindow *window, unsigned letter) {
    window_of(window).changes_.push_back({Change::Letter, static_cast<int>(letter)});
  });
  glfwSetScrollCallback(
      window_, [](GLFWwindow *, double, double up) { turn_gui_wheel(static_cast<float>(up)); });
  glfwSetDropCallback(window_, [](GLFWwindow *window, int count, const char **paths) {
    window_of(window).dropped_ = count > 0 ? paths[0] : "";
  });
}

void Window::set_scale(float scale) {
  if (std::exchange(scale_, scale) == scale) {
    return;
  }
  ImGui::GetStyle() = make_style();
  ImGui::GetStyle().ScaleAllSizes(scale);
  ImGuiIO &io = ImGui::GetIO();
  io.Fonts->Clear();
  add_font(io, scale);
  unsigned char *pixels = nullptr;
  int width = 0;
  int height = 0;
  io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
  fill_texture(font_texture_, width, height, pixels);
  io.Fonts->SetTexID(id_of(font_texture_));
}

// Under Wayland, a window's units are not pixels.
ImVec2 Window::mouse() const {
  double x = 0;
  double y = 0;
  int units = 0;
  int pixels = 0;
  glfwGetCursorPos(window_, &x, &y);
  glfwGetWindowSize(window_, &units, nullptr);
  glfwGetFramebufferSize(window_, &pixels, nullptr);
  const double ratio = static_cast<double>(pixels) / std::max(units, 1);
  return {static_cast<float>(x * ratio), static_cast<float>(y * ratio)};
}

bool Window::wait(double seconds) {
  if (!changes_.empty() || frames_owed_ > 0) {
    glfwPollEvents();
  } else {
    glfwWaitEventsTimeout(seconds);
  }
  frames_owed_ = changes_.empty() ? std::max(frames_owed_ - 1, 0) : 2;
  const bool stays = glfwWindowShouldClose(window_) == GLFW_FALSE;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  return stays;
}

// One a frame, with the mouse where it was then; but any number of letters.
void Window::replay_changes() {
  ImVec2 position = mouse();
  pressed_key_ = GLFW_KEY_UNKNOWN;
  const auto ends_frame = [&](const Change &change) {
    if (change.kind == Change::Letter) {
      ImGui::GetIO().AddInputCharacter(change.code);
      return false;
    }
    if (change.kind == Change::Button) {
      set_gui_button(change.code, change.is_down);
    } else {
      held_keys_[change.code] = change.is_down;
      pressed_key_ = change.is_down ? change.code : GLFW_KEY_UNKNOWN;
    }
    position = change.mouse;
    return true;
  };
  const auto last = std::ranges::find_if(changes_, ends_frame);
  changes_.erase(changes_.begin(), last == changes_.end() ? last : last + 1);
  set_gui_mouse(position);
  set_gui_keys(held_keys_);
}

void Window::begin_frame() {
  float scale = 1;
  int width = 0;
  int height = 0;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  glfwGetFramebufferSize(window_, &width, &height);
  set_scale(std::clamp(scale, 1.0f, 4.0f));
  ImGuiIO &io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
  const double now = glfwGetTime();
  io.DeltaTime = static_cast<float>(std::max(now - std::exchange(last_time_, now), 1e-5));
  replay_changes();
  ImGui::NewFrame();
}

void Window::end_frame() {
  ImGui::Render();
  draw_gui(*ImGui::GetDrawData());
  glfwSwapBuffers(window_);
}

void Window::set_title(const std::string &title) {
  if (std::exchange(title_, title) != title) {
    glfwSetWindowTitle(window_, title.c_str());
  }
}

std::string Window::take_dropped_file() {
  return std::exchange(dropped_, {});
}

} // namespace tandem::viewer
