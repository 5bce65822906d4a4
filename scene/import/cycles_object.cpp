// The <object> element of Cycles XML.
#include "scene/import/cycles_elements.h"

namespace tandem::scene {

void read_object(XmlElement &element, Object &object) {
  element.read("shadow_terminator_geometry_offset", object.terminator_offset, 0);
  read_visibility(element, object.hidden_from);
  element.read("use_holdout", object.holdout);
  element.report_unsupported({

      {"shadow_terminator_shading_offset", "0"},
      {"is_shadow_catcher", "false"},
      {"is_caustics_caster", "false"},
      {"is_caustics_receiver", "false"},
      {"receiver_light_set", "0"},
      {"blocker_shadow_set", "0"},
      {"light_set_membership"},
      {"shadow_set_membership"},
      {"geometry"},
      {"tfm"},
      {"motion"}});
  element.accept({"color", "alpha", "random_id", "pass_id", "hide_on_missing_motion",
                  "dupli_generated", "dupli_uv", "asset_name", "is_bake_target", "particle_system",
                  "particle_index", "ao_distance", "lightgroup"});
  element.finish_leaf();
}

} // namespace tandem::scene
