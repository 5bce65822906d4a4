#include "viewer.h"
#include "widgets.h"

#include <fmt/format.h>

namespace tandem::viewer {
namespace {

void wrapped_text(const std::string &text, bool is_warning) {
  ImGui::PushStyleColor(ImGuiCol_Text, is_warning
                                           ? colour_of_warnings()
                                           : ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopStyleColor();
}

const char *word_for(DeviceState state) {
  return state == DeviceState::Building    ? "building"
         : state == DeviceState::Rendering ? "rendering"
                                           : "failed";
}

std::vector<std::string> viewable_passes() {
  std::vector<std::string> names = pass_names();
  // The groups follow the single ones.
  names.erase(std::ranges::find(names, "diffuse"), names.end());
  return names;
}

} // namespace

float Viewer::draw_menu() {
  ImGui::BeginMainMenuBar();
  const bool is_open = !opened_.file.empty();
  const auto item = [](const char *label, const char *keys, bool is_enabled,
                       const std::function<void()> &action) {
    if (ImGui::MenuItem(label, keys, false, is_enabled)) {
      action();
    }
  };
  if (ImGui::BeginMenu("File")) {
    item("Open...", "Ctrl+O", true, [&] { ask_for_file(Dialog::Open); });
    item("Next in the folder", "Right", is_open, [&] { open_neighbour(1); });
    item("Previous in the folder", "Left", is_open, [&] { open_neighbour(-1); });
    item("Save image...", "Ctrl+S", is_open, [&] { ask_for_file(Dialog::SaveImage); });
    item("Save scene...", "Ctrl+Shift+S", is_open, [&] { ask_for_file(Dialog::SaveScene); });
    item("Copy render command", "Ctrl+C", is_open, [&] { copy_command(); });
    item("Quit", "Ctrl+Q", true, [&] { ask_to_quit(); });
    ImGui::EndMenu();
  }
  if (ImGui::BeginMenu("Edit")) {
    item("Undo", "Ctrl+Z", history_.can_undo(), [&] { step(history_.undo()); });
    item("Redo", "Ctrl+Shift+Z", history_.can_redo(), [&] { step(history_.redo()); });
    ImGui::EndMenu();
  }
  if (ImGui::BeginMenu("View")) {
    item("Frame", "F", is_open, [&] { frame_selection(); });
    item(is_paused_ ? "Resume" : "Pause", "Space", is_open, [&] { toggle_pause(); });
    item(played_frames_ ? "Stop" : "Play", "P", !opened_.animations.empty(),
         [&] { toggle_playing(); });
    if (ImGui::MenuItem("Grid and axes", "G", &shows_grid_)) {
      apply_look(true);
    }
    ImGui::MenuItem("Panel", "N", &shows_panel_);
    ImGui::EndMenu();
  }
  ImGui::TextDisabled("    Drag orbits, with Shift pans.  Wheel zooms.  WASD, Q and E fly.  F "
                      "frames.  Double-click focuses.");
  const float height = ImGui::GetWindowHeight();
  ImGui::EndMainMenuBar();
  return std::round(height);
}

void Viewer::draw_properties(const Sections &sections) {
  draw_sections(sections, [&](const Property &property, const Value &value) {
    history_.add({property.path, value}, property.value);
    apply({property.path, value});
  });
}

void Viewer::draw_side(ImVec2 corner, ImVec2 size) {
  begin_panel("side", corner, size);
  const auto tab = [](const char *name, bool is_forced, const std::function<void()> &draw) {
    if (ImGui::BeginTabItem(name, nullptr, is_forced ? ImGuiTabItemFlags_SetSelected : 0)) {
      ImGui::BeginChild(name);
      draw();
      ImGui::EndChild();
      ImGui::EndTabItem();
    }
  };
  if (ImGui::BeginTabBar("tabs")) {
    tab("Scene", std::exchange(shows_selection_tab_, false), [&] { draw_outliner(); });
    tab("World", false, [&] { draw_world(); });
    tab("Camera", false, [&] { draw_camera(); });
    tab("Image", false, [&] { draw_look(); });
    tab("Devices", false, [&] { draw_devices(); });
    ImGui::EndTabBar();
  }
  ImGui::End();
}

void Viewer::draw_outliner() {
  ImGui::SetNextItemWidth(-1);
  if (ImGui::InputTextWithHint("##filter", "Search", filter_.InputBuf, sizeof(filter_.InputBuf))) {
    filter_.Build();
  }
  std::vector<const Item *> listed;
  for (const Item &item : opened_.items) {
    if (filter_.PassFilter(item.name.c_str())) {
      listed.push_back(&item);
    }
  }
  ImGui::BeginChild("outliner", {0, 0.27f * ImGui::GetWindowHeight()}, true);
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(listed.size())); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
      const Item &item = *listed[i];
      ImGui::PushID(i);
      if (ImGui::Selectable(item.name.c_str(), selected_ && selected_->item.index == item.index &&
                                                   selected_->item.is_light == item.is_light)) {
        document_.select(item);
      }
      ImGui::PopID();
    }
  }
  ImGui::EndChild();
  ImGui::BeginChild("inspector");
  if (selected_) {
    draw_properties(selected_->sections);
  } else {
    wrapped_text("Click an object or a light, here or in the picture, to change it.", false);
  }
  ImGui::EndChild();
}

void Viewer::draw_camera() {
  draw_camera_choice();
  draw_properties(opened_.lens);
  const Point &up = navigation_.up;
  std::string axis = up.x != 0 ? "X" : up.y != 0 ? "Y" : "Z";
  if (choice_row("Orbit around", axis, {"X", "Y", "Z"})) {
    navigation_.up = axis == "X" ? Point{1, 0, 0} : axis == "Y" ? Point{0, 1, 0} : Point{0, 0, 1};
  }
  wrapped_text("A double click in the picture sets the focus and the pivot. Home goes back to the "
               "first view.",
               false);
}

void Viewer::draw_look() {
  OutputOptions &output = look_.output;
  const auto choose = [](const char *label, std::string &chosen,
                         const std::vector<std::string> &choices) {
    std::string shown = chosen.empty() ? choices.at(0) : chosen;
    const bool is_changed = choice_row(label, shown, choices);
    chosen = is_changed ? shown : chosen;
    return is_changed;
  };
  bool is_changed = ImGui::DragFloat(row("Exposure").c_str(), &output.exposure, 0.02f, -32, 32,
                                     "%+.2f stops", ImGuiSliderFlags_AlwaysClamp);
  is_changed = choose("View", output.view, views_) || is_changed;
  is_changed = choose("Look", output.look, looks_) || is_changed;
  bool changes_passes = choice_row("Pass", look_.pass, viewable_passes());
  changes_passes = ImGui::Checkbox(row("Denoise").c_str(), &look_.denoise) || changes_passes;
  if (is_changed || changes_passes) {
    apply_look(changes_passes);
  }
  ImGui::Checkbox(row("Own output size").c_str(), &has_own_size_);
  if (has_own_size_) {
    ImGui::DragInt2(row("Size").c_str(), output_size_.data(), 2, 1, 32768, "%d",
                    ImGuiSliderFlags_AlwaysClamp);
  }
  draw_properties(opened_.sampling);
}

void Viewer::draw_devices() {
  std::vector<std::string> choices = {"auto"};
  for (const DeviceDescription &device : device_list_) {
    choices.push_back(device.id);
  }
  const std::vector<std::string> kernels = {"auto", "mega", "split"};
  std::string kernel = kernels.at(static_cast<std::size_t>(devices_.kernel));
  const bool is_other = choice_row("Render on", devices_.devices, choices);
  if (choice_row("Kernel", kernel, kernels) || is_other) {
    devices_.kernel = static_cast<Kernel>(std::ranges::find(kernels, kernel) - kernels.begin());
    document_.set_options(
        [devices = devices_](SessionOptions &options) { options.device = devices; });
  }
  for (const DeviceStatus &device : status_.devices) {
    ImGui::Separator();
    ImGui::Text("%s: %s%s", device.id.c_str(), word_for(device.state),
                device.kernel.empty() ? "" : (", " + device.kernel + " kernel").c_str());
    wrapped_text(device.name, false);
    if (device.state == DeviceState::Rendering) {
      wrapped_text(fmt::format("{:.3g} M samples a second", device.paths_per_second / 1e6), false);
    }
    if (!device.fault.empty()) {
      wrapped_text(device.fault, true);
    }
  }
  if (ImGui::CollapsingHeader("Messages", ImGuiTreeNodeFlags_DefaultOpen)) {
    const std::scoped_lock lock(messages_mutex_);
    for (auto message = messages_.rbegin(); message != messages_.rend(); ++message) {
      wrapped_text(message->text, message->level == LogLevel::Warning);
    }
  }
}

void Viewer::draw_status(ImVec2 corner, ImVec2 size) {
  begin_strip("status", corner, size, window_.scale());
  const Progress &progress = status_.progress;
  const std::string samples =
      !status_.loading.empty() ? "loading"
                               : fmt::format("{:.0f} / {} samples{}", std::floor(progress.samples),
                                             progress.total_samples, is_paused_ ? ", paused" : "");
  ImGui::ProgressBar(static_cast<float>(progress.fraction), {200 * window_.scale(), 0},
                     samples.c_str());
  for (const DeviceStatus &device : status_.devices) {
    ImGui::SameLine(0, 16 * window_.scale());
    if (device.state == DeviceState::Rendering) {
      ImGui::Text("%s %.3g M/s", device.id.c_str(), device.paths_per_second / 1e6);
    } else {
      ImGui::TextColored(colour_of_warnings(), "%s %s", device.id.c_str(), word_for(device.state));
    }
  }
  const std::scoped_lock lock(messages_mutex_);
  if (!messages_.empty()) {
    const Message &last = messages_.back();
    const bool is_warning = last.level == LogLevel::Warning;
    if (glfwGetTime() - last.time < (is_warning ? 30 : 8) || opened_.file.empty()) {
      ImGui::SameLine(0, 16 * window_.scale());
      ImGui::TextColored(is_warning ? colour_of_warnings()
                                    : ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled),
                         "%s", last.text.substr(0, last.text.find('\n')).c_str());
    }
  }
  ImGui::End();
}

} // namespace tandem::viewer
