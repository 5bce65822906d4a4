// The controls of the environment, the ground, the file's cameras and its animations.
#include "viewer.h"
#include "widgets.h"

#include <fmt/format.h>

namespace tandem::viewer {
namespace {

// `chosen` is a name or a number, and becomes a number. The first choices stand for `others`.
bool choose_numbered(const char *label, std::string &chosen, const std::vector<std::string> &names,
                     const std::vector<std::pair<std::string, std::string>> &others) {
  std::vector<std::pair<std::string, std::string>> entries = others;
  for (std::size_t i = 0; i < names.size(); i++) {
    entries.emplace_back(fmt::format("{}  {}", i, names[i]), std::to_string(i));
    chosen = !chosen.empty() && chosen == names[i] ? std::to_string(i) : chosen;
  }
  std::vector<std::string> choices;
  std::string shown = chosen;
  for (const auto &[choice, value] : entries) {
    choices.push_back(choice);
    shown = value == chosen ? choice : shown;
  }
  if (!choice_row(label, shown, choices)) {
    return false;
  }
  chosen = entries.at(std::ranges::find(choices, shown) - choices.begin()).second;
  return true;
}

} // namespace

void Viewer::draw_world() {
  const std::string as_file = "as the file has it";
  const std::string from_image = "an image...";
  std::string shown = staging_.environment.empty()
                          ? as_file
                          : std::filesystem::path(staging_.environment).filename().string();
  bool is_changed =
      choice_row("Environment", shown, {as_file, "studio", "daylight", "none", from_image});
  if (is_changed && shown == from_image) {
    is_changed = false;
    ask_for_file(Dialog::Environment);
  } else if (is_changed) {
    staging_.environment = shown == as_file ? "" : shown;
  }
  ImGui::DragFloat(row("Strength").c_str(), &staging_.strength, 0.01f, 0, 1e4f, "%.2f",
                   ImGuiSliderFlags_AlwaysClamp);
  is_changed = ImGui::IsItemDeactivatedAfterEdit() || is_changed;
  ImGui::DragFloat(row("Rotation").c_str(), &staging_.rotation, 1, -360, 360, "%.0f°",
                   ImGuiSliderFlags_AlwaysClamp);
  is_changed = ImGui::IsItemDeactivatedAfterEdit() || is_changed;
  if (ImGui::Checkbox(row("Ground").c_str(), &staging_.ground) || is_changed) {
    document_.restage(staging_);
  }
  ImGui::Separator();
  draw_properties(opened_.world);
}

void Viewer::draw_camera_choice() {
  if (choose_numbered("Look through", staging_.camera, opened_.cameras,
                      {{"the usual one", ""}, {"one that frames it all", "auto"}})) {
    document_.restage(staging_);
  }
}

// Of the chosen animation, or else the longest.
double Viewer::last_frame() const {
  double seconds = 0;
  for (std::size_t i = 0; i < opened_.animations.size(); i++) {
    const AnimationInfo &animation = opened_.animations[i];
    const std::string &chosen = staging_.animation;
    if (chosen.empty() || chosen == animation.name || chosen == std::to_string(i)) {
      seconds = std::max(seconds, animation.seconds);
    }
  }
  return seconds * opened_.frames_per_second;
}

void Viewer::show_frame(double frame) {
  if (std::exchange(staging_.frame, frame) != frame) {
    document_.set_frame(frame);
  }
}

void Viewer::toggle_playing() {
  if (played_frames_ && selected_) {
    document_.select(selected_->item);
  }
  played_frames_ = played_frames_ || opened_.animations.empty()
                       ? std::nullopt
                       : std::optional(staging_.frame.value_or(0));
}

// It keeps to the clock, and skips the frames that the devices have no time for.
void Viewer::play() {
  if (played_frames_) {
    const double step = std::min(ImGui::GetIO().DeltaTime, 0.25f) * opened_.frames_per_second;
    played_frames_ = std::fmod(*played_frames_ + step, std::floor(last_frame()) + 1);
    show_frame(std::floor(*played_frames_));
  }
}

void Viewer::draw_timeline(ImVec2 corner, ImVec2 size) {
  begin_strip("timeline", corner, size, window_.scale());
  if (ImGui::Button(played_frames_ ? "Stop" : "Play", {50 * window_.scale(), 0})) {
    toggle_playing();
  }
  ImGui::SameLine();
  const float choice_width = std::min(260 * window_.scale(), size.x / 2);
  ImGui::SetNextItemWidth(-choice_width - ImGui::GetStyle().ItemSpacing.x);
  int frame = static_cast<int>(std::clamp(staging_.frame.value_or(0), -1e9, 1e9));
  const int last = static_cast<int>(std::min(std::ceil(last_frame() - 1e-3), 1e9));
  if (ImGui::SliderInt("##frame", &frame, 0, last, staging_.frame ? "frame %d" : "at rest") ||
      ImGui::IsItemActivated()) {
    played_frames_.reset();
    show_frame(frame);
  }
  if (ImGui::IsItemDeactivated() && selected_) {
    document_.select(selected_->item);
  }
  ImGui::SameLine();
  ImGui::BeginChild("animation", {choice_width, ImGui::GetFrameHeight()});
  std::vector<std::string> names(opened_.animations.size());
  std::ranges::transform(opened_.animations, names.begin(), &AnimationInfo::name);
  if (choose_numbered("Animation", staging_.animation, names, {{"the usual", ""}})) {
    staging_.frame = 0;
    document_.restage(staging_);
  }
  ImGui::EndChild();
  ImGui::End();
}

} // namespace tandem::viewer
