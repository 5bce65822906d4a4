#include "scene/import/gltf/primitive.h"

#include "util/text.h"

#include <fmt/format.h>

namespace tandem::scene::gltf {
namespace {

constexpr int max_uv_sets = 32;

std::optional<std::size_t> chosen_material(const Reading &reading, const Json &primitive) {
  const Json materials = reading.root()["materials"];
  if (reading.variant) {
    for (const Json &mapping :
         primitive.extension("KHR_materials_variants")["mappings"].elements()) {
      for (const Json &variant : mapping["variants"].elements()) {
        if (variant.whole() == *reading.variant) {
          return mapping["material"].index_into(materials);
        }
      }
    }
  }
  return primitive["material"].optional_index_into(materials);
}

int count_uv_sets(const Reading &reading, const Json &attributes) {
  constexpr std::string_view prefix = "TEXCOORD_";
  int count = 0;
  for (const std::string &name : attributes.keys()) {
    const int set = name.starts_with(prefix)
                        ? util::parse_number<int>(name.substr(prefix.size())).value_or(-1)
                        : -1;
    if (set >= max_uv_sets) {
      reading.warn(fmt::format("UV sets beyond the first {} are left out", max_uv_sets));
    } else {
      count = std::max(count, set + 1);
    }
  }
  return count;
}

} // namespace

bool Primitive::is_drawn(Reading &reading, const Json &description) {
  const std::size_t mode = description["mode"].whole(static_cast<std::size_t>(Mode::Triangles));
  if (mode > static_cast<std::size_t>(Mode::Fan)) {
    description["mode"].fail(fmt::format("{} is not a mode of primitive", mode));
  }
  if (mode < static_cast<std::size_t>(Mode::Triangles)) {
    reading.warn(mode == 0 ? "points have no surface, and are left out"
                           : "lines have no surface, and are left out");
    return false;
  }
  if (!description["attributes"]["POSITION"]) {
    reading.warn("primitives with no POSITION are left out");
    return false;
  }
  return true;
}

Primitive::Primitive(Reading &reading, Json description)
    : reading_(&reading), description_(std::move(description)),
      mode_(static_cast<Mode>(description_["mode"].whole(static_cast<int>(Mode::Triangles)))) {
  if (description_.extension(draco_extension)) {
    draco_ = std::make_unique<DracoPrimitive>(decode_draco(reading.document, description_));
    indices_ = &draco_->indices;
    mode_ = Mode::Triangles;
  } else if (const Json indices = description_["indices"]) {
    indices_ = &reading.accessors.get(indices, 1);
    if (indices_->component == Component::Float) {
      indices.fail("indices must be integers");
    }
  }
  vertex_count_ = attribute("POSITION", 3, 3)->count;
  if (mode_ == Mode::Triangles &&
      (indices_ != nullptr ? indices_->count : vertex_count_) % 3 != 0) {
    reading.warn("a list of triangles ends within one, which is left out");
  }

  const Json attributes = description_["attributes"];
  material = chosen_material(reading, description_);
  facts = {.has_vertex_colors = bool(attributes["COLOR_0"]),
           .uv_sets = count_uv_sets(reading, attributes)};
  has_normals = bool(attributes["NORMAL"]);
  tangent_set = reading.materials.normal_map_uv_set(material);
  has_tangents = tangent_set && has_normals && attributes["TANGENT"];
}

const Accessor *Primitive::checked(const Accessor &accessor, const Json &reference) const {
  if (accessor.count < vertex_count_) {
    reference.fail(fmt::format("the accessor has {} elements, but there are {} vertices",
                               accessor.count, vertex_count_));
  }
  return &accessor;
}

const Accessor *Primitive::attribute(const std::string &name, std::size_t least,
                                     std::size_t most) const {
  const Json reference = description_["attributes"][name];
  if (!reference) {
    return nullptr;
  }
  if (draco_ && draco_->attributes.contains(name)) {
    require_width(draco_->attributes.at(name), least, most, reference);
    return checked(draco_->attributes.at(name), reference);
  }
  return checked(reading_->accessors.get(reference, least, most), reference);
}

const Accessor *Primitive::morph_offsets(std::size_t target, const std::string &name,
                                         std::size_t least, std::size_t most) const {
  const Json reference = description_["targets"].at(target)[name];
  return reference ? checked(reading_->accessors.get(reference, least, most), reference) : nullptr;
}

std::size_t Primitive::triangle_count() const {
  const std::size_t corners = indices_ != nullptr ? indices_->count : vertex_count_;
  return mode_ == Mode::Triangles ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

Index Primitive::corner(std::size_t index) const {
  const Index vertex = indices_ != nullptr ? indices_->index(index) : static_cast<Index>(index);
  if (vertex >= vertex_count_) {
    description_["indices"].fail(fmt::format(
        "vertex index {} is out of range: there are {} vertices", vertex, vertex_count_));
  }
  return vertex;
}

std::array<Index, 3> Primitive::triangle(std::size_t index) const {
  switch (mode_) {
  case Mode::Strip:
    return {corner(index), corner(index + 1 + index % 2), corner(index + 2 - index % 2)};
  case Mode::Fan:
    return {corner(index + 1), corner(index + 2), corner(0)};
  default:
    return {corner(3 * index), corner(3 * index + 1), corner(3 * index + 2)};
  }
}

} // namespace tandem::scene::gltf
