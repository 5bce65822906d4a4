// What the panels show of a scene, copied out of it so that they never wait for it.
#pragma once

#include <tandem/scene.h>

namespace tandem::viewer {

struct Property {
  enum class Kind {
    Fraction,
    Number,
    Positive,
    Angle,
    Count,
    Flag,
    Choice,
    Color,
    Vector,
    Power,
    Position,
    Direction,
    Rotation,
    Scale,
    Shown,
    Linked
  };

  Kind kind;
  std::string label;
  std::string path;
  Value value; // For a part of a transform, all of it; for a link, what feeds it.
  std::vector<std::string> choices;
  bool is_rare = false;
};

struct Section {
  std::string title;
  std::vector<Property> properties;
  bool starts_open = true;
};

using Sections = std::vector<Section>;

// A row of the outliner.
struct Item {
  std::string name;
  bool is_light = false;
  int index = 0;
};

Item object_item(const Scene &scene, int index);
std::vector<Item> items_of(const Scene &scene);
// With an object's materials; `first_shader` leads if it is among them.
Sections sections_of(const Scene &scene, const Item &item, int first_shader);
Sections world_sections(const Scene &scene);
Sections camera_sections(const Scene &scene);
Sections render_sections(const Scene &scene);

// In each property that has this path.
void show_value(Sections &sections, const std::string &path, const Value &value);

// "Base color" for "base_color".
std::string label_of(std::string name);

} // namespace tandem::viewer
