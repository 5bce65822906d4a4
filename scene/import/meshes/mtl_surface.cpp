// This follows Blender's importer, so that what Blender exports comes back as it was. Where it
// departs, a comment names the exporters that need it.
#include "scene/import/meshes/mtl_surface.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace tandem::scene {
namespace {

// An MTL material's values, within the range that makes sense for each.
class MtlValues {
public:
  explicit MtlValues(const MtlMaterial &material) : material_(material) {}

  [[nodiscard]] std::optional<Vector3> color(const char *keyword, float most = 1) const {
    const auto found = material_.values.find(keyword);
    if (found == material_.values.end()) {
      return std::nullopt;
    }
    return fmin(fmax(found->second, Vector3{}), kernel::splat3(most));
  }
  [[nodiscard]] std::optional<float> number(const char *keyword, float most = 1) const {
    const std::optional<Vector3> value = color(keyword, most);
    if (!value) {
      return std::nullopt;
    }
    return static_cast<float>((double{value->x} + value->y + value->z) / 3);
  }
  [[nodiscard]] bool has_texture(const char *keyword) const {
    return material_.textures.contains(keyword);
  }
  // 0 and 1 are matt, 2 has highlights, 3, 5 and 8 reflect, 4 and 9 are clear, 6 and 7 refract.
  [[nodiscard]] int illumination() const {
    return static_cast<int>(number("illum", 10).value_or(1));
  }
  [[nodiscard]] bool is_physical() const { return number("pr") || has_texture("map_pr"); }

private:
  const MtlMaterial &material_;
};

float mtl_opacity(const MtlValues &values) {
  if (const auto dissolve = values.number("d")) {
    return *dissolve;
  }
  // Some exporters mean opaque by "Tr 1", and none means invisible.
  if (const auto transparency = values.number("tr")) {
    return *transparency < 1 ? 1 - *transparency : 1;
  }
  // Maya gives every material illum 4, and its opacity as Tf.
  const float filter = values.number("tf").value_or(0);
  return values.illumination() == 4 && !values.is_physical() && filter > 0 ? filter : 1;
}

struct MtlBody {
  Vector3 color;
  float metallic = 0;
  float transmission = 0;
};

MtlBody mtl_body(const MtlValues &values) {
  constexpr Vector3 usual = {0.8f, 0.8f, 0.8f};
  constexpr float nearly_black = 0.1f;
  MtlBody body = {values.color("kd").value_or(usual)};
  // Maya writes black beside a texture.
  if (values.has_texture("map_kd") && is_zero(body.color)) {
    body.color = usual;
  }
  const int model = values.illumination();
  const bool reflects = model == 3 || model == 5 || model == 8;
  const Vector3 specular = values.color("ks").value_or(Vector3{});
  if (values.is_physical()) {
    body.transmission = values.number("tf").value_or(0);
  } else if ((model == 6 || model == 7) && mtl_opacity(values) == 1) {
    // Files made for ray tracers have glass and mirrors with next to no Kd. Their Tf is what
    // passes or, if it is dark, what does not.
    const Vector3 filter = values.color("tf").value_or(Vector3{});
    body = {max_component(filter) >= 0.5f ? filter : kernel::splat3(1) - filter, 0, 1};
  } else if (reflects && max_component(body.color) < nearly_black &&
             max_component(specular) > 0.5f) {
    body = {specular, 1, 0};
  } else if (reflects || model == 6) {
    body.metallic = values.number("ka").value_or(0);
  }
  body.metallic = values.number("pm").value_or(body.metallic);
  return body;
}

float mtl_roughness(const MtlValues &values, const MtlBody &body) {
  constexpr float sharpest = 1000;
  const std::optional<float> exponent = values.number("ns", sharpest);
  const float unstated = body.transmission > 0 || body.metallic == 1 ? 0 : 0.5f;
  return values.number("pr").value_or(exponent ? 1 - std::sqrt(*exponent / sharpest) : unstated);
}

} // namespace

Vector3 set_mtl_surface(const MtlMaterial &material, ShaderGraph &graph, NodeId surface) {
  const MtlValues values(material);
  const MtlBody body = mtl_body(values);
  graph.set(surface, "base_color", body.color);
  graph.set(surface, "metallic", body.metallic);
  graph.set(surface, "transmission_weight", body.transmission);
  graph.set(surface, "roughness", mtl_roughness(values, body));
  graph.set(surface, "alpha", mtl_opacity(values));
  const bool has_highlights = values.illumination() >= 2 || values.is_physical();
  graph.set(surface, "specular_ior_level", values.number("ks").value_or(has_highlights ? 0.5f : 0));
  // Many exporters write "Ni 1" or "Ni 0" for all that is opaque, which would leave no highlight.
  const float index = values.number("ni", 10).value_or(0);
  if (index > 1 || (index > 0 && body.transmission > 0)) {
    graph.set(surface, "ior", index);
  }
  constexpr float brightest = 1e12f;
  if (const auto glow = values.color("ke", brightest); glow && !is_zero(*glow)) {
    graph.set(surface, "emission_color", *glow);
    graph.set(surface, "emission_strength", 1.0f);
  }
  for (const auto &[keyword, input] : {std::pair{"ps", "sheen_weight"},
                                       {"pc", "coat_weight"},
                                       {"pcr", "coat_roughness"},
                                       {"aniso", "anisotropic"},
                                       {"anisor", "anisotropic_rotation"}}) {
    if (const auto number = values.number(keyword)) {
      graph.set(surface, input, *number);
    }
  }
  return body.color;
}

} // namespace tandem::scene
