#include "scene/import/fbx/document.h"

#include "scene/import/meshes/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tandem::scene::fbx {
namespace {

// A property's name, two types and flags come before it.
constexpr std::size_t first_property_value = 4;

const Record *find_property(const Element &element, std::string_view name) {
  for (const Properties *properties : {&element.properties, element.defaults}) {
    if (properties != nullptr) {
      if (const auto found = properties->find(name); found != properties->end()) {
        return found->second;
      }
    }
  }
  return nullptr;
}

// Text has "Model::name", and binary "name\0\1Model".
std::string name_without_kind(std::string_view name) {
  constexpr std::size_t longest = 1024;
  const std::size_t binary = name.find(std::string_view("\0\1", 2));
  const std::size_t text = name.find("::");
  name =
      binary != name.npos ? name.substr(0, binary) : name.substr(text != name.npos ? text + 2 : 0);
  return std::string(name.substr(0, longest));
}

Exporter exporter_named(std::string_view creator) {
  if (!creator.starts_with("Blender")) {
    return creator.starts_with("FBX SDK") ? Exporter::Autodesk : Exporter::Other;
  }
  const std::size_t version = std::min(creator.find_first_of("0123456789"), creator.size());
  return creator.substr(version) >= "2.8" ? Exporter::Blender : Exporter::OldBlender;
}

} // namespace

std::optional<Point> Element::vector(std::string_view property) const {
  const Record *found = find_property(*this, property);
  const auto first = found != nullptr ? found->value(first_property_value).number() : std::nullopt;
  if (!first) {
    return std::nullopt;
  }
  return Point{*first, found->value(first_property_value + 1).number().value_or(*first),
               found->value(first_property_value + 2).number().value_or(*first)};
}

double Element::number(std::string_view property, double usual) const {
  return vector(property).value_or(Point{usual})[0];
}

std::string_view Element::text(std::string_view property) const {
  const Record *found = find_property(*this, property);
  return found != nullptr ? found->text(first_property_value) : std::string_view();
}

std::vector<const Element *> Element::parts(std::string_view of_kind,
                                            std::string_view of_type) const {
  std::vector<const Element *> found;
  for (const auto &[element, property] : inputs) {
    if (property.empty() && element->kind == of_kind &&
        (of_type.empty() || element->type == of_type)) {
      found.push_back(element);
    }
  }
  return found;
}

Document::Document(const std::filesystem::path &path, util::Log &log) : File(path), log_(log) {
  if (!root()["Objects"] || !root()["Connections"]) {
    fail("the file is cut short: it lacks its objects, or their connections");
  }
  for (const Record &kind : root()["Definitions"].children) {
    for (const Record &pattern : kind.children) {
      if (pattern.name == "PropertyTemplate") {
        // Cameras and lamps are of one kind. Their templates are named after their types.
        const bool is_typed = kind.text() == "NodeAttribute" && pattern.text().starts_with("Fbx");
        templates_.try_emplace({kind.text(), is_typed ? pattern.text().substr(3) : ""},
                               read_properties(pattern));
      }
    }
  }
  read_elements();
  read_settings();
}

Properties Document::read_properties(const Record &owner) const {
  const auto is_usable = [](const Value &value) {
    return kernel::is_finite(static_cast<float>(value.number().value_or(0)));
  };
  Properties properties;
  for (const Record &property : owner["Properties70"].children) {
    if (std::ranges::all_of(property.values, is_usable)) {
      properties[property.text()] = &property;
    } else {
      warn("properties that are NaN or infinite are ignored");
    }
  }
  return properties;
}

void Document::read_elements() {
  const Record &settings = root()["GlobalSettings"];
  elements_ = {{.record = &settings, .properties = read_properties(settings)}};
  std::map<std::optional<std::int64_t>, std::size_t> by_id = {{0, 0}};
  for (const Record &record : root()["Objects"].children) {
    if (!record.value().id()) {
      continue;
    }
    if (!by_id.try_emplace(record.value().id(), elements_.size()).second) {
      warn("of objects that have the same ID, only the first is used");
      continue;
    }
    const auto found =
        templates_.find({record.name, record.name == "NodeAttribute" ? record.text(2) : ""});
    elements_.push_back({&record, record.name, record.text(2), name_without_kind(record.text(1)),
                         read_properties(record),
                         found != templates_.end() ? &found->second : nullptr});
  }
  for (const Record &connection : root()["Connections"].children) {
    const auto from = by_id.find(connection.value(1).id());
    const auto to = by_id.find(connection.value(2).id());
    if (from != by_id.end() && to != by_id.end()) {
      elements_[to->second].inputs.push_back({&elements_[from->second], connection.text(3)});
    }
  }
}

void Document::read_settings() {
  exporter_ = exporter_named(root()["FBXHeaderExtension"]["Creator"].text());
  axes_ = Matrix::scale({0, 0, 0});
  // Our +Y points away from the viewer, and FBX's front towards them.
  for (const auto &[row, key, usual, sign] :
       {std::tuple{0, "CoordAxis", 0, 1}, {1, "FrontAxis", 2, -1}, {2, "UpAxis", 1, 1}}) {
    const auto axis = static_cast<int>(std::clamp(top().number(key, usual), 0.0, 2.0));
    axes_.rows[row][axis] = top().number(key + std::string("Sign"), 1) < 0 ? -sign : sign;
  }
  if (axes_.determinant() == 0) {
    warn("the file's axes make no sense; Y is taken to be up");
    axes_ = Matrix::from_columns({1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, 0});
  }
  metres_ = top().number("UnitScaleFactor", 1) / 100;
  if (!(metres_ > 0)) {
    warn("the file's unit of length makes no sense; it is taken to be a metre");
    metres_ = 1;
  }
}

std::vector<const Element *> Document::all(std::string_view kind) const {
  std::vector<const Element *> found;
  for (const Element &element : elements_) {
    if (element.kind == kind) {
      found.push_back(&element);
    }
  }
  return found;
}

} // namespace tandem::scene::fbx
