// The <object> element of Cycles XML.
#include "scene/import/cycles_elements.h"

#include <charconv>

namespace tandem::scene {
namespace {

// Cycles reads an unsigned number as a signed one, so both spellings occur.
void read_random_id(XmlElement &element, std::uint32_t &id) {
  std::string text;
  if (!element.read("random_id", text)) {
    return;
  }
  std::int64_t number = 0;
  const char *end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end || number < INT32_MIN || number > UINT32_MAX) {
    element.fail_at("random_id", "is '" + text + "', but must be a whole number of 32 bits");
  }
  id = static_cast<std::uint32_t>(number);
}

void read_shader_inputs(XmlElement &element, Object &object) {
  element.read("color", object.color);
  element.read("alpha", object.alpha);
  element.read("pass_id", object.pass_index);
  read_random_id(element, object.random_id);
  element.read("dupli_generated", object.instancer_generated);
  if (std::array<float, 2> uv{}; element.read_exactly("dupli_uv", uv)) {
    object.instancer_uv = {uv[0], uv[1], 0};
  }
}

} // namespace

void read_object(XmlElement &element, Object &object) {
  element.read("shadow_terminator_geometry_offset", object.terminator_offset, 0);
  read_visibility(element, object.hidden_from);
  element.read("use_holdout", object.holdout);
  element.read("is_shadow_catcher", object.catches_shadows);
  element.read("name", object.name);
  element.read("asset_name", object.asset);
  read_shader_inputs(element, object);
  element.report_unsupported({{"shadow_terminator_shading_offset", "0"},
                              {"is_caustics_caster", "false"},
                              {"is_caustics_receiver", "false"},
                              {"receiver_light_set", "0"},
                              {"blocker_shadow_set", "0"},
                              {"light_set_membership"},
                              {"shadow_set_membership"},
                              {"geometry"},
                              {"tfm"},
                              {"motion"}});
  element.accept({"hide_on_missing_motion", "is_bake_target", "particle_system", "particle_index",
                  "ao_distance", "lightgroup"});
  element.finish_leaf();
}

} // namespace tandem::scene
