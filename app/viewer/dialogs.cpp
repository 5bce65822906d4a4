#include "../os/paths.h"
#include "cli/model_files.h"
#include "viewer.h"
#include "widgets.h"

namespace tandem::viewer {

void Viewer::ask_for_file(Dialog dialog) {
  if (dialog != Dialog::Open && opened_.file.empty()) {
    return;
  }
  dialog_ = dialog;
  const std::string stem = std::filesystem::path(opened_.file).stem().string();
  chooser_.start(dialog == Dialog::Open ? opened_.file
                 : dialog == Dialog::Environment
                     ? (std::filesystem::path(opened_.file).parent_path() / "").string()
                 : dialog == Dialog::SaveImage ? stem + ".png"
                                               : stem + "-edited.tandem");
}

void Viewer::open(const std::string &file) {
  if (has_unsaved_edits()) {
    dialog_ = Dialog::Open;
    chooser_.start(file);
  } else {
    document_.open(last_asked_ = file);
  }
}

// It goes on from a file that could not be read, so that none bars the way.
void Viewer::open_neighbour(int way) {
  const std::filesystem::path from =
      os::absolute_path(last_asked_.empty() ? opened_.file : last_asked_);
  std::error_code ignored;
  std::vector<std::string> names = os::names_in(from.parent_path(), ignored);
  std::erase_if(names, [&](const std::string &name) {
    return name == from.filename() ||
           !(cli::is_model(name) || cli::extension_of(name) == cli::extension_of(from));
  });
  if (names.empty()) {
    return log(LogLevel::Info, "there is no other model in this folder");
  }
  std::ranges::sort(names);
  const auto after = std::ranges::upper_bound(names, from.filename().string()) - names.begin();
  const std::size_t index = after + (way > 0 ? 0 : std::ssize(names) - 1);
  open((from.parent_path() / names[index % names.size()]).string());
}

void Viewer::ask_to_quit() {
  is_quitting_ = !has_unsaved_edits();
  dialog_ = is_quitting_ ? dialog_ : Dialog::Quit;
}

void Viewer::draw_dialog() {
  constexpr std::array titles = {"",
                                 "Open a scene###dialog",
                                 "Save the image as .png, .jpg or .exr###dialog",
                                 "Save the scene as .tandem###dialog",
                                 "Quit###dialog",
                                 "Choose an equirectangular image###dialog"};
  const char *title = titles.at(static_cast<std::size_t>(dialog_));
  if (dialog_ == Dialog::None) {
    return;
  }
  if (!ImGui::IsPopupOpen(title)) {
    ImGui::OpenPopup(title);
  }
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 0.5f});
  if (!ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
    return;
  }
  const Dialog shown = dialog_;
  if ((shown == Dialog::Open || shown == Dialog::Quit) && has_unsaved_edits()) {
    ImGui::TextColored(colour_of_warnings(), "Your edits are not saved.");
  }
  shown == Dialog::Quit ? draw_quit_dialog() : draw_file_dialog();
  ImGui::SameLine();
  if (ImGui::Button("Cancel") || window_.was_pressed(GLFW_KEY_ESCAPE)) {
    dialog_ = Dialog::None;
  }
  if (dialog_ != shown) {
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void Viewer::draw_quit_dialog() {
  if (ImGui::Button("Save the scene...") || window_.was_pressed(GLFW_KEY_ENTER)) {
    ask_for_file(Dialog::SaveScene);
  }
  ImGui::SameLine();
  is_quitting_ = ImGui::Button("Quit without saving");
}

void Viewer::draw_file_dialog() {
  if (dialog_ == Dialog::SaveScene) {
    ImGui::TextDisabled("The view, look and exposure are not a part of a scene.");
  }
  const bool is_entered = chooser_.draw(window_.scale());
  const std::string file = chooser_.file();
  // Enter alone never replaces a file.
  const bool reads = dialog_ == Dialog::Open || dialog_ == Dialog::Environment;
  const bool replaces = !reads && os::file_exists(file);
  if (replaces) {
    ImGui::TextColored(colour_of_warnings(), "That file exists.");
  }
  const char *verb = reads ? "Open" : replaces ? "Replace" : "Save";
  if (!ImGui::Button(verb) && (!is_entered || replaces)) {
    return;
  }
  if (dialog_ == Dialog::Open) {
    document_.open(last_asked_ = file);
  } else if (dialog_ == Dialog::Environment) {
    staging_.environment = os::absolute_path(file).string();
    document_.restage(staging_);
  } else if (dialog_ == Dialog::SaveImage) {
    document_.save_image(file, look_);
  } else {
    document_.save_scene(file, Record{{"width", output_size_[0]}, {"height", output_size_[1]}},
                         [this, state = history_.state()] { saved_state_ = state; });
  }
  dialog_ = Dialog::None;
}

} // namespace tandem::viewer
