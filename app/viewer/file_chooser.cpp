#include "file_chooser.h"

#include "../os/paths.h"
#include "window.h"

#include <algorithm>

namespace tandem::viewer {
namespace {

// Folders first, and nothing hidden.
std::vector<std::string> names_in(const std::filesystem::path &folder) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const std::string &name : os::names_in(folder, ignored)) {
    if (!name.starts_with('.')) {
      const bool is_folder =
          os::file_type_of(folder / name, ignored) == std::filesystem::file_type::directory;
      names.push_back(name + (is_folder ? "/" : ""));
    }
  }
  std::ranges::sort(names);
  std::stable_partition(names.begin(), names.end(),
                        [](const std::string &name) { return name.back() == '/'; });
  names.insert(names.begin(), "../");
  Window::wake();
  return names;
}

} // namespace

void FileChooser::start(const std::string &file) {
  type(file);
  folder_.clear();
}

void FileChooser::type(const std::filesystem::path &file) {
  typed_ = {};
  file.string().copy(typed_.data(), typed_.size() - 1);
}

bool FileChooser::draw(float scale) {
  const float width = std::min(520 * scale, 0.9f * ImGui::GetIO().DisplaySize.x);
  if (ImGui::IsWindowAppearing()) {
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(width);
  const bool is_entered =
      ImGui::InputText("##file", typed_.data(), typed_.size(),
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  ImGui::BeginChild("folder", {width, 0.4f * ImGui::GetIO().DisplaySize.y}, true);
  const bool is_picked = draw_folder();
  ImGui::EndChild();
  return is_entered || is_picked;
}

bool FileChooser::draw_folder() {
  const std::filesystem::path whole =
      os::normal_path(os::absolute_path(file().empty() ? "./" : file()));
  // A folder on a network may take its time.
  if (listing_.valid() && listing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    names_ = listing_.get();
  }
  if (!listing_.valid() && folder_ != whole.parent_path()) {
    folder_ = whole.parent_path();
    names_.clear();
    listing_ = std::async(std::launch::async, names_in, folder_);
  }
  ImGui::TextDisabled("%s", folder_.string().c_str());
  bool is_picked = false;
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(names_.size())); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
      const std::string &name = names_[i];
      const bool is_folder = name.ends_with('/');
      ImGui::Selectable(name.c_str(), name == whole.filename(),
                        ImGuiSelectableFlags_DontClosePopups);
      // After a click on a folder, a second one falls on whatever has taken its place.
      if (ImGui::IsItemClicked() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        is_picked = name == clicked_;
      } else if (ImGui::IsItemClicked()) {
        type(os::normal_path(is_folder ? folder_ / name / whole.filename() : folder_ / name));
        clicked_ = is_folder ? "" : name;
      }
    }
  }
  return is_picked;
}

} // namespace tandem::viewer
