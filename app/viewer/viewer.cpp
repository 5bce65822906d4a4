#include "viewer.h"

#include "../os/paths.h"
#include "cli/shell_word.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::viewer {

Viewer::Viewer(const cli::Arguments &arguments, cli::Console &console, Window &window)
    : arguments_(arguments), console_(console),
      window_(window), look_{arguments.image, "combined", arguments.denoise},
      devices_(arguments.session.device), views_(arguments.image.views()),
      looks_(OutputOptions::looks()),
      developer_(Window::wake,
                 [this](LogLevel level, const std::string &text) { log(level, text); }),
      document_(arguments.load, session_options(), Window::wake) {
  developer_.set_look(look_);
  has_own_size_ = arguments.load.size.has_value();
  output_size_ = arguments.load.size.value_or(output_size_);
}

SessionOptions Viewer::session_options() {
  SessionOptions options = arguments_.session;
  options.denoising_guides = arguments_.denoise;
  options.standby = standby_;
  options.log = [this](LogLevel level, const std::string &text) { log(level, text); };
  options.frame = [this](const Picture &picture) {
    if (picture.is_finished()) {
      console_.log(LogLevel::Debug,
                   fmt::format("finished {}x{}", picture.region().width, picture.region().height));
    }
    developer_.set_picture(picture);
  };
  return options;
}

void Viewer::log(LogLevel level, const std::string &text) {
  constexpr std::size_t max_kept = 200;
  console_.log(level, text);
  const std::scoped_lock lock(messages_mutex_);
  if (level != LogLevel::Debug) {
    std::erase_if(messages_, [&](const Message &message) { return message.text == text; });
    messages_.erase(messages_.begin(), messages_.begin() + (messages_.size() >= max_kept ? 1 : 0));
    messages_.push_back({level, text, glfwGetTime()});
    Window::wake();
  }
}

void Viewer::run() {
  for (bool is_first = true; !is_quitting_; is_first = false) {
    if (!is_first && !window_.wait(is_flying_ || played_frames_ ? 0.015 : 0.25)) {
      ask_to_quit();
    }
    take_news();
    window_.begin_frame();
    const ImVec2 all = ImGui::GetIO().DisplaySize;
    const float top = draw_menu();
    const float height = all.y - top - std::round(1.4f * ImGui::GetFrameHeight());
    const float width =
        all.x - (shows_panel_ ? std::round(std::min(310 * window_.scale(), all.x / 2)) : 0);
    const float timeline = opened_.animations.empty() ? 0 : all.y - top - height;
    if (width >= 1 && height - timeline >= 1) {
      draw_picture({0, top}, {width, height - timeline});
    }
    if (timeline > 0) {
      draw_timeline({0, top + height - timeline}, {width, timeline});
    }
    play();
    if (shows_panel_) {
      draw_side({width, top}, {all.x - width, height});
    }
    draw_status({0, top + height}, {all.x, all.y - top - height});
    draw_dialog();
    follow_keys();
    if (!ImGui::IsAnyItemActive()) {
      history_.end_step();
    }
    window_.end_frame();
    // Only now is the picture's size known.
    if (is_first && !arguments_.scenes.empty()) {
      document_.open(arguments_.scenes[0]);
    }
  }
  document_.wait_for_saves();
}

void Viewer::take_opened(Opened opened) {
  opened_ = std::move(opened);
  staging_ = opened_.staging;
  selected_.reset();
  if (!opened_.is_reloaded || opened_.animations.empty()) {
    played_frames_.reset();
  }
  const bool had_unsaved = has_unsaved_edits();
  std::size_t lost = 0;
  std::erase_if(edits_, [&](const auto &edit) {
    lost += !opened_.keeps(edit.first) && edit.first != "camera/transform" ? 1 : 0;
    return !opened_.keeps(edit.first);
  });
  if (!opened_.keeps_all_edits || lost > 0) {
    // Edits of the lens outlast the file, though not as steps.
    const bool keeps_some =
        opened_.keeps_all_edits ||
        std::ranges::any_of(opened_.lens[0].properties,
                            [&](const Property &lens) { return edits_.contains(lens.path); });
    history_ = {};
    saved_state_ = had_unsaved && opened_.is_reloaded && keeps_some ? -1 : 0;
  }
  if (opened_.is_reloaded && edits_.contains("camera/transform")) {
    navigation_.set_lens(opened_.camera);
  } else {
    first_view_ = navigation_ = Navigation(opened_.camera, opened_.bounds);
  }
  if (opened_.is_reloaded && !opened_.is_restaged) {
    log(LogLevel::Info, "reloaded " + opened_.file +
                            (lost > 0 ? "; of your edits, only the camera's are kept" : ""));
  } else if (opened_.is_restaged && lost > 0) {
    log(LogLevel::Info, "your edits of what this replaced are gone, and the others stay");
  }
  window_.set_title(std::filesystem::path(opened_.file).filename().string() + " - Tandem");
}

void Viewer::take_news() {
  if (const std::string file = window_.take_dropped_file(); !file.empty()) {
    open(file);
  }
  status_ = document_.status();
  News news = document_.take_news();
  if (news.opened) {
    take_opened(std::move(*news.opened));
  }
  staging_ = news.staging.value_or(staging_);
  if (news.camera && !edits_.contains("camera/transform")) {
    first_view_ = navigation_ = Navigation(*news.camera, opened_.bounds);
  }
  if (news.selected) {
    selected_ = std::move(*news.selected);
    shows_selection_tab_ = selected_.has_value();
  }
  if (news.bounds && selected_ && selected_->item.index == news.bounds->first) {
    selected_->bounds = news.bounds->second;
  }
  if (news.pivot) {
    navigation_.set_pivot(point_of(*news.pivot));
    apply({"camera/aperture/focus_distance", navigation_.focus_on(point_of(*news.pivot))});
  }
  device_list_ = news.device_list.value_or(device_list_);
  if (std::optional<Print> print = developer_.take_print()) {
    print_ = std::move(*print);
    fill_texture(texture_, print_.width, print_.height, print_.bytes.data());
  }
}

void Viewer::set(const std::string &path, const Value &value) {
  if (const auto [entry, is_new] = edits_.try_emplace(path, value);
      is_new || entry->second != value) {
    entry->second = value;
    document_.set(path, value);
  }
}

void Viewer::apply(const Edit &edit) {
  set(edit.path, edit.value);
  for (Sections *sections : {&opened_.world, &opened_.lens, &opened_.sampling}) {
    show_value(*sections, edit.path, edit.value);
  }
  if (selected_) {
    show_value(selected_->sections, edit.path, edit.value);
  }
  if (edit.path == "camera/field_of_view") {
    navigation_.set_lens(Record{{"field_of_view", edit.value}});
  } else if (selected_ && edit.path == fmt::format("objects/{}/transform", selected_->item.index)) {
    document_.measure(selected_->item.index);
  }
}

void Viewer::step(const std::optional<Edit> &edit) {
  if (edit) {
    apply(*edit);
  }
}

void Viewer::apply_look(bool changes_passes) {
  developer_.set_look(look_);
  if (changes_passes) {
    document_.set_options([look = look_, needs_depth = shows_grid_](SessionOptions &options) {
      options.passes = {look.pass, needs_depth ? "depth" : look.pass};
      options.denoising_guides = look.denoise;
    });
  }
}

std::string Viewer::render_command() const {
  std::string command = "tandem render " +
                        cli::terminal_word(os::absolute_path(opened_.file).string()) +
                        (look_.pass == "combined" ? " -o render.png" : " -o render.exr");
  const auto add = [&](const std::string &word) { command += " " + cli::terminal_word(word); };
  constexpr std::array set_here = {"--device",   "--kernel",  "--denoise", "--view", "--look",
                                   "--exposure", "--verbose", "--quiet",   "--size", "--samples"};
  const cli::GivenFlags staged = staging_.flags();
  const bool is_first_file = !arguments_.scenes.empty() && opened_.file == arguments_.scenes[0];
  for (const auto &[name, word] : is_first_file ? arguments_.given : cli::GivenFlags()) {
    if (std::ranges::count(set_here, name) == 0 &&
        std::ranges::count(staged, name, &cli::GivenFlags::value_type::first) == 0) {
      add(word);
    }
  }
  for (const auto &[name, word] : staged) {
    if (!word.empty()) {
      add(word);
    }
  }
  const OutputOptions &output = look_.output;
  const std::string samples = "integrator/samples";
  const std::vector<std::pair<bool, std::string>> flags = {
      {devices_.devices != "auto", "--device=" + devices_.devices},
      {devices_.kernel != Kernel::Automatic,
       devices_.kernel == Kernel::Mega ? "--kernel=mega" : "--kernel=split"},
      {true, fmt::format("--size={}x{}", output_size_[0], output_size_[1])},
      {true, fmt::format("--samples={}", edits_.contains(samples) ? edits_.at(samples).integer()
                                                                  : opened_.samples)},
      {look_.pass != "combined", "--passes=" + look_.pass},
      {true, look_.denoise ? "--denoise" : "--no-denoise"},
      {!output.view.empty(), "--view=" + output.view},
      {!output.look.empty(), "--look=" + output.look},
      {output.exposure != 0, fmt::format("--exposure={}", output.exposure)}};
  for (const auto &[is_needed, word] : flags) {
    if (is_needed) {
      add(word);
    }
  }
  // Another size would frame the scene anew.
  Record edits = edits_;
  edits.try_emplace("camera/transform", navigation_.transform());
  edits.try_emplace("camera/field_of_view", opened_.camera["field_of_view"]);
  edits.erase("camera");
  edits.erase(samples);
  for (const auto &[path, value] : edits) {
    add(fmt::format("--set={}={}", path, value.to_json()));
  }
  return command;
}

void Viewer::copy_command() {
  if (!opened_.file.empty()) {
    ImGui::SetClipboardText(render_command().c_str());
    log(LogLevel::Info, "copied: " + render_command());
  }
}

void Viewer::toggle_pause() {
  is_paused_ = !is_paused_;
  document_.set_paused(is_paused_);
}

void Viewer::frame_selection() {
  navigation_.frame(selected_ && !selected_->item.is_light ? selected_->bounds : opened_.bounds);
  move_camera();
}

void Viewer::draw_picture(ImVec2 corner, ImVec2 size) {
  if (has_own_size_) {
    const float shape = static_cast<float>(output_size_[0]) / static_cast<float>(output_size_[1]);
    const ImVec2 fitted = {std::max(std::round(std::min(size.x, size.y * shape)), 1.0f),
                           std::max(std::round(std::min(size.y, size.x / shape)), 1.0f)};
    corner = {corner.x + std::floor((size.x - fitted.x) / 2),
              corner.y + std::floor((size.y - fitted.y) / 2)};
    size = fitted;
  } else {
    output_size_ = {static_cast<int>(size.x), static_cast<int>(size.y)};
  }
  set("camera", Record{{"width", std::floor(size.x)}, {"height", std::floor(size.y)}});
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::Begin("picture", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  ImDrawList &canvas = *ImGui::GetWindowDrawList();
  ImGui::InvisibleButton("view", size,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
  if (texture_ != 0) {
    canvas.AddImage(id_of(texture_), corner, {corner.x + size.x, corner.y + size.y});
    draw_overlay({navigation_, corner, size, window_.scale()});
  } else {
    const std::string hint = !status_.loading.empty() ? "Loading " + status_.loading
                             : opened_.file.empty()   ? "Drop a scene here, or press Ctrl+O"
                                                      : "Waiting for a device";
    canvas.AddText(
        {corner.x + (size.x - ImGui::CalcTextSize(hint.c_str()).x) / 2, corner.y + size.y / 2},
        ImGui::GetColorU32(ImGuiCol_TextDisabled), hint.c_str());
  }
  if (!opened_.file.empty() && !gizmo_.has_mouse()) {
    follow_mouse(corner, size);
  }
  ImGui::End();
}

void Viewer::draw_overlay(const Overlay &overlay) {
  if (shows_grid_) {
    overlay.draw_grid(opened_.bounds, print_);
    overlay.draw_axes();
  }
  if (!selected_ || !shows_panel_ || played_frames_) {
    return gizmo_.let_go();
  }
  if (!selected_->item.is_light) {
    overlay.draw_box(selected_->bounds);
  }
  draw_gizmo(overlay, *selected_);
}

void Viewer::draw_gizmo(const Overlay &overlay, const Selected &selected) {
  const std::vector<Property> &properties = selected.sections.at(0).properties;
  const auto position = std::ranges::find(properties, Property::Kind::Position, &Property::kind);
  if (position == properties.end()) {
    return gizmo_.let_go();
  }
  std::vector<double> rows = position->value.numbers();
  const Point middle = (point_of(selected.bounds.low) + point_of(selected.bounds.high)) * 0.5;
  if (const std::optional<Point> offset = gizmo_.update(
          overlay, selected.item.is_light ? Point{rows[3], rows[7], rows[11]} : middle)) {
    rows[3] += offset->x;
    rows[7] += offset->y;
    rows[11] += offset->z;
    const Edit edit = {position->path, rows};
    history_.add(edit, position->value);
    apply(edit);
  }
}

void Viewer::follow_mouse(ImVec2 corner, ImVec2 size) {
  const ImGuiIO &io = ImGui::GetIO();
  const double side = std::min(size.x, size.y);
  const double x = (io.MousePos.x - corner.x) / size.x;
  const double y = (io.MousePos.y - corner.y) / size.y;
  const bool is_held = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
  const bool has_dragged = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > 9 * window_.scale();
  const bool is_middle =
      io.MouseDown[ImGuiMouseButton_Middle] || io.MouseReleased[ImGuiMouseButton_Middle];
  if (is_held && !ImGui::IsItemActivated() && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0)) {
    if (is_middle || io.KeyShift) {
      navigation_.pan(io.MouseDelta.x / side, io.MouseDelta.y / side);
      move_camera();
    } else if (has_dragged || std::abs(io.MouseDelta.x) + std::abs(io.MouseDelta.y) > 3) {
      navigation_.orbit(io.MouseDelta.x / side, io.MouseDelta.y / side);
      move_camera();
    }
  } else if (ImGui::IsItemDeactivated() && !is_middle && !has_dragged) {
    document_.select_at(x, y);
  }
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    document_.find_pivot_at(x, y);
  }
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    navigation_.zoom(io.MouseWheel);
    move_camera();
  }
}

void Viewer::follow_keys() {
  const ImGuiIO &io = ImGui::GetIO();
  const bool was_flying = std::exchange(is_flying_, false);
  if (io.WantTextInput || dialog_ != Dialog::None) {
    return;
  }
  const auto on = [&](int key, const std::function<void()> &action) {
    if (window_.was_pressed(key)) {
      action();
    }
  };
  if (io.KeyCtrl) {
    on(GLFW_KEY_O, [&] { ask_for_file(Dialog::Open); });
    on(GLFW_KEY_S, [&] { ask_for_file(io.KeyShift ? Dialog::SaveScene : Dialog::SaveImage); });
    on(GLFW_KEY_C, [&] { copy_command(); });
    on(GLFW_KEY_Q, [&] { ask_to_quit(); });
    on(GLFW_KEY_Z, [&] { step(io.KeyShift ? history_.redo() : history_.undo()); });
    return;
  }
  on(GLFW_KEY_N, [&] { shows_panel_ = !shows_panel_; });
  if (opened_.file.empty()) {
    return;
  }
  on(GLFW_KEY_F, [&] { frame_selection(); });
  on(GLFW_KEY_P, [&] { toggle_playing(); });
  on(GLFW_KEY_RIGHT, [&] { open_neighbour(1); });
  on(GLFW_KEY_LEFT, [&] { open_neighbour(-1); });
  on(GLFW_KEY_G, [&] {
    shows_grid_ = !shows_grid_;
    apply_look(true);
  });
  on(GLFW_KEY_SPACE, [&] { toggle_pause(); });
  on(GLFW_KEY_ESCAPE, [&] { selected_.reset(); });
  on(GLFW_KEY_HOME, [&] {
    navigation_ = first_view_;
    move_camera();
  });
  const double step = (was_flying ? std::min(io.DeltaTime, 0.1f) : 0.02) * (io.KeyShift ? 2 : 0.5);
  const auto axis = [&](int more, int less) {
    return step *
           (static_cast<int>(window_.is_held(more)) - static_cast<int>(window_.is_held(less)));
  };
  const Point way = {axis(GLFW_KEY_D, GLFW_KEY_A), axis(GLFW_KEY_E, GLFW_KEY_Q),
                     axis(GLFW_KEY_W, GLFW_KEY_S)};
  is_flying_ = length(way) > 0;
  if (is_flying_) {
    navigation_.fly(way.x, way.y, way.z);
    move_camera();
  }
}

} // namespace tandem::viewer
