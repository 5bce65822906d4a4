#include "widgets.h"

#include "placement.h"

#include <algorithm>
#include <numbers>

namespace tandem::viewer {
namespace {

using Three = std::array<float, 3>;

constexpr float degrees_a_radian = 180 / std::numbers::pi_v<float>;

Three three_of(const std::vector<double> &numbers, std::size_t first = 0, std::size_t step = 1) {
  const auto at = [&](std::size_t i) { return static_cast<float>(numbers.at(first + i * step)); };
  return {at(0), at(1), at(2)};
}

Three three_of(Point point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

Point point_from(const Three &three) {
  return {three[0], three[1], three[2]};
}

// A drag changes a number by a share of itself.
float speed_for(float size, float least = 0.05f) {
  return 0.005f * std::max(std::abs(size), least);
}

// The picker works as the eye does, near enough.
bool edit_color(const char *id, Three &linear) {
  constexpr float gamma = 2.2f;
  Three shown{};
  std::ranges::transform(linear, shown.begin(), [](float value) {
    return std::pow(std::clamp(value, 0.0f, 1.0f), 1 / gamma);
  });
  if (!ImGui::ColorEdit3(id, shown.data(),
                         ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_PickerHueWheel)) {
    return false;
  }
  std::ranges::transform(shown, linear.begin(), [](float value) { return std::pow(value, gamma); });
  return true;
}

std::optional<Value> edit_number(const char *id, const Property &property) {
  using enum Property::Kind;
  const float unit = property.kind == Angle ? degrees_a_radian : 1;
  float number = static_cast<float>(property.value.number()) * unit;
  const bool is_changed =
      property.kind == Fraction
          ? ImGui::DragFloat(id, &number, 0.004f, 0, 1, "%.3f", ImGuiSliderFlags_AlwaysClamp)
      : property.kind == Angle
          ? ImGui::DragFloat(id, &number, 0.2f, 0.01f, 179, "%.1f°", ImGuiSliderFlags_AlwaysClamp)
          : ImGui::DragFloat(id, &number, speed_for(number), property.kind == Positive ? 0 : -1e12f,
                             1e12f, "%.4g",
                             ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
  return is_changed ? std::optional<Value>(number / unit) : std::nullopt;
}

std::optional<Value> edit_power(const char *id, const Property &property) {
  Three color = three_of(property.value.numbers());
  float power = std::ranges::max(color);
  std::ranges::transform(color, color.begin(),
                         [&](float value) { return power > 0 ? value / power : 1; });
  const bool has_power = ImGui::DragFloat(id, &power, speed_for(power), 0, 1e12f, "%.4g",
                                          ImGuiSliderFlags_AlwaysClamp);
  if (!edit_color(row("Color").c_str(), color) && !has_power) {
    return std::nullopt;
  }
  return Three{color[0] * power, color[1] * power, color[2] * power};
}

std::optional<Value> edit_position(const char *id, const Property &property) {
  std::vector<double> rows = property.value.numbers();
  Three place = three_of(rows, 3, 4);
  if (!ImGui::DragFloat3(id, place.data(), speed_for(std::hypot(place[0], place[1], place[2]), 1),
                         0, 0, "%.3g", ImGuiSliderFlags_NoRoundToFormat)) {
    return std::nullopt;
  }
  std::tie(rows[3], rows[7], rows[11]) = std::tie(place[0], place[1], place[2]);
  return rows;
}

// It remembers what was last entered, so that a drag goes on past a quarter turn.
std::optional<Value> edit_rotation(const char *id, const Property &property) {
  const std::vector<double> rows = property.value.numbers();
  ImGuiStorage &storage = *ImGui::GetStateStorage();
  const std::array keys = {ImGui::GetID("x"), ImGui::GetID("y"), ImGui::GetID("z")};
  const auto in_radians = [](const Three &degrees) {
    return point_from(degrees) * (1.0 / degrees_a_radian);
  };
  Three degrees{};
  std::ranges::transform(keys, degrees.begin(), [&](ImGuiID key) { return storage.GetFloat(key); });
  degrees = three_of(angles_of(rows, in_radians(degrees)) * degrees_a_radian);
  if (!ImGui::DragFloat3(id, degrees.data(), 0.3f, 0, 0, "%.0f°",
                         ImGuiSliderFlags_NoRoundToFormat)) {
    return std::nullopt;
  }
  for (std::size_t i = 0; i < keys.size(); i++) {
    storage.SetFloat(keys.at(i), degrees.at(i));
  }
  return with_angles(rows, in_radians(degrees));
}

// With Shift, all three change alike.
std::optional<Value> edit_scale(const char *id, const Property &property) {
  const std::vector<double> rows = property.value.numbers();
  const Three before = three_of(scale_of(rows));
  Three scale = before;
  // Shift also makes ImGui's drags ten times as fast.
  const float speed =
      speed_for(std::ranges::max(scale), 1e-6f) / (ImGui::GetIO().KeyShift ? 10.0f : 1.0f);
  if (!ImGui::DragFloat3(id, scale.data(), speed, 1e-6f, 1e6f, "%.3g",
                         ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat)) {
    return std::nullopt;
  }
  const auto [now, was] = std::ranges::mismatch(scale, before);
  const bool changes_all = ImGui::GetIO().KeyShift && was != before.end() && *was > 0;
  return with_scale(rows, changes_all ? scale_of(rows) * (*now / *was) : point_from(scale));
}

// As an azimuth from the front, and an elevation.
std::optional<Value> edit_direction(const char *id, const Property &property) {
  const std::vector<double> rows = property.value.numbers();
  const Three from = three_of(rows, 2, 4);
  std::array angles = {std::atan2(from[0], -from[1]) * degrees_a_radian,
                       std::atan2(from[2], std::hypot(from[0], from[1])) * degrees_a_radian};
  if (!ImGui::DragFloat2(id, angles.data(), 0.3f, 0, 0, "%.1f°")) {
    return std::nullopt;
  }
  const double azimuth = angles[0] / degrees_a_radian;
  const double elevation = std::clamp(angles[1], -89.9f, 89.9f) / degrees_a_radian;
  const Point back = {std::sin(azimuth) * std::cos(elevation),
                      -std::cos(azimuth) * std::cos(elevation), std::sin(elevation)};
  const Point side = {std::cos(azimuth), std::sin(azimuth), 0};
  const Point size = scale_of(rows);
  const std::array axes = {side * size.x, cross(back, side) * size.y, back * size.z};
  return Value{axes[0].x, axes[1].x, axes[2].x, rows[3],   axes[0].y, axes[1].y,
               axes[2].y, rows[7],   axes[0].z, axes[1].z, axes[2].z, rows[11]};
}

template <class Edited> std::optional<Value> if_changed(bool is_changed, const Edited &value) {
  return is_changed ? std::optional<Value>(value) : std::nullopt;
}

std::optional<Value> edit_property(const Property &property) {
  using enum Property::Kind;
  if (property.kind == Choice) {
    std::string chosen = property.value.text();
    return if_changed(choice_row(property.label, chosen, property.choices), chosen);
  }
  const std::string label = row(property.label);
  const char *id = label.c_str();
  switch (property.kind) {
  case Count: {
    int count = property.value.integer();
    return if_changed(ImGui::DragInt(id, &count,
                                     std::max(speed_for(static_cast<float>(count)), 0.1f), 0,
                                     1 << 24),
                      count);
  }
  case Flag: {
    bool flag = property.value.flag();
    return if_changed(ImGui::Checkbox(id, &flag), flag);
  }
  case Shown: {
    constexpr int all_rays = 127;
    constexpr int raycast = 64;
    bool is_shown = (property.value.integer() | raycast) != all_rays;
    return ImGui::Checkbox(id, &is_shown) ? std::optional<Value>(is_shown ? 0 : all_rays)
                                          : std::nullopt;
  }
  case Color:
  case Vector: {
    Three three = three_of(property.value.numbers());
    return if_changed(property.kind == Color
                          ? edit_color(id, three)
                          : ImGui::DragFloat3(id, three.data(), 0.01f, 0, 0, "%.3g"),
                      three);
  }
  case Linked:
    ImGui::TextDisabled("%s", property.value.text().c_str());
    return std::nullopt;
  case Power:
    return edit_power(id, property);
  case Position:
    return edit_position(id, property);
  case Rotation:
    return edit_rotation(id, property);
  case Scale:
    return edit_scale(id, property);
  case Direction:
    return edit_direction(id, property);
  default:
    return edit_number(id, property);
  }
}

void draw_properties(const Section &section, bool rare_ones, const Changed &changed) {
  for (const Property &property : section.properties) {
    if (const auto value = property.is_rare == rare_ones ? edit_property(property) : std::nullopt) {
      changed(property, *value);
    }
  }
}

} // namespace

std::string row(const std::string &label) {
  const float start = ImGui::GetCursorPosX();
  const float column = 0.47f * ImGui::GetWindowWidth();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::AlignTextToFramePadding();
  ImGui::PushClipRect(corner, {corner.x + column - start - 4, corner.y + ImGui::GetFrameHeight()},
                      true);
  ImGui::TextUnformatted(label.c_str());
  ImGui::PopClipRect();
  ImGui::SameLine(column);
  ImGui::SetNextItemWidth(-1);
  return "##" + label;
}

bool choice_row(const std::string &label, std::string &chosen,
                const std::vector<std::string> &choices) {
  const std::string before = chosen;
  if (ImGui::BeginCombo(row(label).c_str(), chosen.c_str(), ImGuiComboFlags_HeightLarge)) {
    for (const std::string &choice : choices) {
      chosen = ImGui::Selectable(choice.c_str(), choice == before) ? choice : chosen;
      if (choice == before) {
        ImGui::SetItemDefaultFocus();
      }
    }
    ImGui::EndCombo();
  }
  return chosen != before;
}

void begin_panel(const char *name, ImVec2 corner, ImVec2 size) {
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoScrollWithMouse);
}

void begin_strip(const char *name, ImVec2 corner, ImVec2 size, float scale) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                      {8 * scale, (size.y - ImGui::GetFrameHeight()) / 2});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  begin_panel(name, corner, size);
  ImGui::PopStyleVar(2);
}

ImVec4 colour_of_warnings() {
  return {1, 0.72f, 0.3f, 1};
}

void draw_sections(const Sections &sections, const Changed &changed) {
  for (const Section &section : sections) {
    ImGui::PushID(section.properties.at(0).path.c_str());
    if (ImGui::CollapsingHeader(section.title.c_str(),
                                section.starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0)) {
      draw_properties(section, false, changed);
      if (std::ranges::any_of(section.properties, &Property::is_rare) &&
          ImGui::TreeNodeEx("More", ImGuiTreeNodeFlags_NoTreePushOnOpen)) {
        draw_properties(section, true, changed);
      }
    }
    ImGui::PopID();
  }
}

} // namespace tandem::viewer
