// The window's state, and what it does with input. panels.cpp, staging_panels.cpp and dialogs.cpp
// draw all but the picture.
#pragma once

#include "cli/arguments.h"
#include "cli/console.h"
#include "document.h"
#include "file_chooser.h"
#include "gizmo.h"
#include "history.h"
#include "navigation.h"
#include "window.h"

namespace tandem::viewer {

class Viewer {
public:
  Viewer(const cli::Arguments &arguments, cli::Console &console, Window &window);

  // Until the window is closed, and all is saved.
  void run();

private:
  enum class Dialog { None, Open, SaveImage, SaveScene, Quit, Environment };

  struct Message {
    LogLevel level;
    std::string text;
    double time;
  };

  SessionOptions session_options();
  void log(LogLevel level, const std::string &text);
  void take_news();
  void take_opened(Opened opened);
  // Asks first if there are edits that are not saved.
  void open(const std::string &file);
  void open_neighbour(int way);
  void set(const std::string &path, const Value &value);
  // To the scene, and to the panels.
  void apply(const Edit &edit);
  void step(const std::optional<Edit> &edit);
  [[nodiscard]] bool has_unsaved_edits() const { return history_.state() != saved_state_; }
  void move_camera() { set("camera/transform", navigation_.transform()); }
  void apply_look(bool changes_passes);
  [[nodiscard]] std::string render_command() const;

  void draw_picture(ImVec2 corner, ImVec2 size);
  void draw_overlay(const Overlay &overlay);
  void draw_gizmo(const Overlay &overlay, const Selected &selected);
  void follow_mouse(ImVec2 corner, ImVec2 size);
  void follow_keys();
  void frame_selection();
  void toggle_pause();
  void copy_command();

  void ask_for_file(Dialog dialog);
  void ask_to_quit();
  void draw_dialog();
  void draw_file_dialog();
  void draw_quit_dialog();

  float draw_menu();
  void draw_side(ImVec2 corner, ImVec2 size);
  void draw_outliner();
  void draw_world();
  void draw_camera();
  void draw_camera_choice();
  void draw_look();
  void draw_devices();
  void draw_status(ImVec2 corner, ImVec2 size);
  void draw_properties(const Sections &sections);

  void draw_timeline(ImVec2 corner, ImVec2 size);
  [[nodiscard]] double last_frame() const;
  void show_frame(double frame);
  void toggle_playing();
  void play();

  const cli::Arguments &arguments_;
  cli::Console &console_;
  Window &window_;
  std::mutex messages_mutex_;
  std::vector<Message> messages_;

  Opened opened_;
  std::optional<Selected> selected_;
  Status status_;
  Navigation navigation_;
  Navigation first_view_;
  Record edits_; // By their paths.
  History history_;
  std::atomic<int> saved_state_ = 0;
  Look look_;
  bool has_own_size_ = false; // Otherwise the output is as large as the picture on the screen.
  std::array<int, 2> output_size_{};
  DeviceOptions devices_;
  std::vector<DeviceDescription> device_list_;
  std::vector<std::string> views_;
  std::vector<std::string> looks_;
  GLuint texture_ = 0;
  Print print_;
  Staging staging_ = Staging::of(arguments_.load);
  std::optional<double> played_frames_; // While it plays.
  std::string last_asked_;              // A file, which may have failed to open.
  Gizmo gizmo_;
  bool shows_grid_ = false;
  bool is_paused_ = false;
  bool is_flying_ = false;
  bool is_quitting_ = false;
  bool shows_panel_ = true;
  bool shows_selection_tab_ = false;
  Dialog dialog_ = Dialog::None;
  FileChooser chooser_;
  ImGuiTextFilter filter_;

  Standby standby_;
  Developer developer_;
  Document document_;
};

} // namespace tandem::viewer
