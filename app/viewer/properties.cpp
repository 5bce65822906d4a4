#include "properties.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace tandem::viewer {
namespace {

using Kind = Property::Kind;

struct Field {
  Kind kind;
  const char *label;
  const char *path;
};

Section section_of(const Scene &scene, std::string title, const std::string &prefix,
                   const std::vector<Field> &fields) {
  Section section = {std::move(title)};
  for (const Field &field : fields) {
    Value value = scene.get(prefix + field.path);
    section.properties.push_back({field.kind, field.label, prefix + field.path, std::move(value)});
  }
  return section;
}

std::optional<Kind> kind_of_socket(const Value &socket) {
  const std::string &name = socket["name"].text();
  const std::string &type = socket["type"].text();
  if (type == "float") {
    constexpr std::array fractions = {"roughness", "metallic", "weight",     "alpha",
                                      "fac",       "level",    "anisotropic"};
    return std::ranges::any_of(fractions, [&](const char *word) { return name.ends_with(word); })
               ? Kind::Fraction
           : name.ends_with("strength") || name.ends_with("ior") || name == "density"
               ? Kind::Positive
               : Kind::Number;
  }
  const std::map<std::string, Kind> others = {{"color", Kind::Color},
                                              {"vector", Kind::Vector},
                                              {"boolean", Kind::Flag},
                                              {"choice", Kind::Choice},
                                              {"integer", Kind::Count}};
  const bool is_direction = name.ends_with("normal") || name == "tangent" || name == "vector";
  return others.contains(type) && !is_direction ? std::optional(others.at(type)) : std::nullopt;
}

bool is_rare_socket(const std::string &type, const std::string &name) {
  constexpr std::array usual = {"base_color",  "metallic",       "roughness",
                                "ior",         "alpha",          "transmission_weight",
                                "coat_weight", "emission_color", "emission_strength"};
  return type == "principled_bsdf"
             ? std::ranges::count(usual, name) == 0
             : name.starts_with("tex_mapping") && name != "tex_mapping.rotation";
}

Section node_section(const List &nodes, std::size_t index, const std::string &path) {
  static const Value types = node_types();
  const Value &node = nodes[index];
  const std::string &type = node["type"].text();
  Section section = {label_of(type)};
  section.starts_open = std::ranges::any_of(types[type]["outputs"].list(), [](const Value &socket) {
    return socket["type"].text() == "closure";
  });
  for (const Value &socket : types[type]["inputs"].list()) {
    const std::string &name = socket["name"].text();
    const std::optional<Kind> kind = kind_of_socket(socket);
    if (!kind || !socket["supported"].flag()) {
      continue;
    }
    Property property = {*kind, label_of(name),
                         fmt::format("{}/nodes/{}/inputs/{}", path, index, name)};
    property.value = node["inputs"][name];
    property.is_rare = is_rare_socket(type, name);
    for (const Value &choice : socket["choices"].list()) {
      property.choices.push_back(choice.text());
    }
    if (const Value &link = node["links"][name]; !link.is_null()) {
      const int source = link["node"].integer();
      property.kind = Kind::Linked;
      property.value = fmt::format("from {} {}", label_of(nodes.at(source)["type"].text()), source);
    }
    section.properties.push_back(std::move(property));
  }
  section.title += section.starts_open ? "" : fmt::format(" {}", index);
  return section;
}

// Its closures, and then what feeds them.
Sections shader_sections(const Scene &scene, int shader) {
  const std::string path = fmt::format("shaders/{}", shader);
  const Value nodes = scene.get(path + "/nodes");
  Sections sections;
  for (std::size_t i = 1; i < nodes.list().size(); i++) {
    if (Section section = node_section(nodes.list(), i, path); !section.properties.empty()) {
      sections.push_back(std::move(section));
    }
  }
  std::stable_partition(sections.begin(), sections.end(), std::mem_fn(&Section::starts_open));
  return sections;
}

std::vector<int> shaders_of_object(const Scene &scene, int object) {
  const Value slots = scene.get(
      fmt::format("meshes/{}/slots", scene.get(fmt::format("objects/{}/mesh", object)).integer()));
  std::vector<int> shaders;
  for (const Value &slot : slots.list()) {
    if (std::ranges::count(shaders, slot["shader"].integer()) == 0) {
      shaders.push_back(slot["shader"].integer());
    }
  }
  return shaders;
}

std::string shader_name(const Scene &scene, int shader) {
  const std::string name = scene.get(fmt::format("shaders/{}/name", shader)).text();
  return name.empty() ? fmt::format("material {}", shader) : name;
}

Section light_section(const Scene &scene, const Item &item) {
  const std::string prefix = fmt::format("lights/{}/", item.index);
  const std::map<std::string, std::vector<Field>> by_type = {
      {"point", {{Kind::Position, "Position", "transform"}, {Kind::Positive, "Radius", "radius"}}},
      {"spot",
       {{Kind::Position, "Position", "transform"},
        {Kind::Direction, "Comes from", "transform"},
        {Kind::Positive, "Radius", "radius"},
        {Kind::Angle, "Cone", "spot_angle"},
        {Kind::Fraction, "Blend", "spot_smooth"}}},
      {"area",
       {{Kind::Position, "Position", "transform"},
        {Kind::Direction, "Comes from", "transform"},
        {Kind::Positive, "Width", "width"},
        {Kind::Positive, "Height", "height"},
        {Kind::Angle, "Spread", "spread"}}},
      {"sun", {{Kind::Direction, "Comes from", "transform"}, {Kind::Angle, "Size", "sun_angle"}}}};
  std::vector<Field> fields = by_type.at(scene.get(prefix + "type").text());
  fields.insert(fields.begin(), {Kind::Power, "Strength", "strength"});
  fields.push_back({Kind::Flag, "Casts shadows", "casts_shadow"});
  return section_of(scene, item.name, prefix, fields);
}

} // namespace

void show_value(Sections &sections, const std::string &path, const Value &value) {
  for (Section &section : sections) {
    for (Property &property : section.properties) {
      if (property.path == path) {
        property.value = value;
      }
    }
  }
}

std::string label_of(std::string name) {
  name = name.substr(name.rfind('.') + 1);
  std::ranges::replace(name, '_', ' ');
  for (const std::string word : {"bsdf", "ior", "uv"}) {
    if (const std::size_t at = (" " + name + " ").find(" " + word + " "); at != std::string::npos) {
      std::ranges::transform(word, &name[at],
                             [](char letter) { return static_cast<char>(std::toupper(letter)); });
    }
  }
  name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  return name;
}

Item object_item(const Scene &scene, int index) {
  const std::string name = scene.get(fmt::format("objects/{}/name", index)).text();
  return {name.empty() ? fmt::format("Object {} ({})", index,
                                     shader_name(scene, shaders_of_object(scene, index).at(0)))
                       : name,
          false, index};
}

std::vector<Item> items_of(const Scene &scene) {
  std::vector<Item> items;
  for (int i = 0, count = scene.count("lights"); i < count; i++) {
    items.push_back({fmt::format("{} light {}",
                                 label_of(scene.get(fmt::format("lights/{}/type", i)).text()), i),
                     true, i});
  }
  for (int i = 0, count = scene.count("objects"); i < count; i++) {
    items.push_back(object_item(scene, i));
  }
  return items;
}

Sections sections_of(const Scene &scene, const Item &item, int first_shader) {
  if (item.is_light) {
    return {light_section(scene, item)};
  }
  Sections sections = {section_of(scene, item.name, fmt::format("objects/{}/", item.index),
                                  {{Kind::Position, "Position", "transform"},
                                   {Kind::Rotation, "Rotation", "transform"},
                                   {Kind::Scale, "Scale", "transform"},
                                   {Kind::Shown, "Visible", "hidden_from"}})};
  std::vector<int> shaders = shaders_of_object(scene, item.index);
  std::stable_partition(shaders.begin(), shaders.end(),
                        [&](int shader) { return shader == first_shader; });
  for (const int shader : shaders) {
    for (Section &section : shader_sections(scene, shader)) {
      section.title = shader_name(scene, shader) + ": " + section.title;
      section.starts_open = section.starts_open && shader == shaders[0];
      sections.push_back(std::move(section));
    }
  }
  return sections;
}

Sections world_sections(const Scene &scene) {
  constexpr int world_shader = 1;
  Sections sections = shader_sections(scene, world_shader);
  sections.push_back(
      section_of(scene, "Film", "film/", {{Kind::Flag, "Transparent", "transparent_background"}}));
  return sections;
}

Sections camera_sections(const Scene &scene) {
  std::vector<Field> fields = {{Kind::Positive, "Aperture", "aperture/radius"},
                               {Kind::Positive, "Focus", "aperture/focus_distance"},
                               {Kind::Count, "Blades", "aperture/blades"},
                               {Kind::Positive, "Near clip", "near_clip"}};
  if (scene.get("camera/type").text() == "perspective") {
    fields.insert(fields.begin(), {Kind::Angle, "Field of view", "field_of_view"});
  }
  return {section_of(scene, "Lens", "camera/", fields)};
}

Sections render_sections(const Scene &scene) {
  return {section_of(scene, "Sampling", "integrator/",
                     {{Kind::Count, "Samples", "samples"},
                      {Kind::Count, "Bounces", "max_bounces"},
                      {Kind::Count, "Diffuse bounces", "max_diffuse_bounces"},
                      {Kind::Positive, "Clamp indirect", "clamp_indirect"}})};
}

} // namespace tandem::viewer
