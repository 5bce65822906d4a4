#include "scene/shader/nodes/closure/volume.h"

#include "scene/model/mesh.h"
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/closure/droplets.h"
#include "scene/shader/nodes/converter/blackbody.h"
#include "scene/shader/nodes/converter/math.h"
#include "scene/shader/nodes/coordinates.h"

namespace tandem::scene {

using namespace socket;
using kernel::SvmVolume;

namespace {

enum class PhaseChoice { HenyeyGreenstein, FournierForand, Draine, Rayleigh, Mie };

Closure with_phase(NodeCompiler &node, SvmVolume volume, SvmFloat first, SvmFloat second,
                   kernel::uint phase = kernel::PHASE_DRAINE) {
  volume.phase = phase;
  volume.first = first;
  volume.second = second;
  return node.make_closure(volume);
}

Closure with_droplets(NodeCompiler &node, const SvmVolume &volume) {
  const DropletLobes fit = emit_droplet_lobes(node, node.number("diameter"));
  const Closure peak = with_phase(node, volume, fit.peak_anisotropy, {});
  return node.mix(fit.bulk_share, peak,
                  with_phase(node, volume, fit.bulk_anisotropy, fit.bulk_alpha));
}

Closure with_chosen_phase(NodeCompiler &node, const SvmVolume &volume) {
  switch (static_cast<PhaseChoice>(node.choice("phase"))) {
  case PhaseChoice::FournierForand:
    return with_phase(node, volume, node.number("IOR"), node.number("backscatter"),
                      kernel::PHASE_FOURNIER_FORAND);
  case PhaseChoice::Draine:
    return with_phase(node, volume, node.number("anisotropy"), node.number("alpha"));
  case PhaseChoice::Rayleigh:
    return with_phase(node, volume, {}, constant(1.0f));
  case PhaseChoice::Mie:
    return with_droplets(node, volume);
  default:
    return with_phase(node, volume, node.number("anisotropy"), {});
  }
}

std::vector<Socket> with_phase_sockets(std::vector<Socket> inputs) {
  inputs.insert(
      inputs.end(),
      {choice("phase", {"Henyey-Greenstein", "Fournier-Forand", "Draine", "Rayleigh", "Mie"}),
       number("anisotropy"), number("IOR", 1.33f), number("backscatter", 0.1f),
       number("alpha", 0.5f), number("diameter", 20)});
  return inputs;
}

SvmVolume from_density(NodeCompiler &node, const kernel::SvmDensity &inputs) {
  const auto made = node.emit(inputs);
  return {.scattering = made.scattering, .absorption = made.absorption};
}

kernel::SvmDensity density_inputs(NodeCompiler &node, kernel::uint meaning) {
  return {meaning, node.vector("color"), {}, node.number("density"), new_vector, new_vector};
}

// Reading a grid makes a volume heterogeneous, so a shader that is on none does not try.
bool reads_grid(const NodeCompiler &node, std::string_view input) {
  return node.has_grids() && !node.text(input).empty();
}

// `value` times the grid that `input` names, if there is such a grid. Neither counts below zero.
SvmFloat times_grid(NodeCompiler &node, SvmFloat value, std::string_view input) {
  if (!reads_grid(node, input) || constant_value(value).value_or(1) <= 0) {
    return value;
  }
  const SvmFloat factor =
      emit_attribute(node, node.text(input) + factor_suffix + or_one_suffix).value.x;
  return emit_math(node, kernel::MATH_MULTIPLY, emit_math(node, kernel::MATH_MAXIMUM, value),
                   factor);
}

void compile_absorption(NodeCompiler &node) {
  node.set("volume",
           node.make_closure(from_density(node, density_inputs(node, kernel::COLOR_ABSORBS))));
}

void compile_scatter(NodeCompiler &node) {
  node.set("volume", with_chosen_phase(
                         node, from_density(node, density_inputs(node, kernel::COLOR_SCATTERS))));
}

void compile_coefficients(NodeCompiler &node) {
  node.set("volume", with_chosen_phase(node, {.scattering = node.vector("scatter_coeffs"),
                                              .absorption = node.vector("absorption_coeffs"),
                                              .emission = node.vector("emission_coeffs")}));
}

void compile_principled_volume(NodeCompiler &node) {
  kernel::SvmDensity inputs = density_inputs(node, kernel::COLOR_PRINCIPLED);
  inputs.absorption_color = node.vector("absorption_color");
  inputs.density = times_grid(node, inputs.density, "density_attribute");
  if (reads_grid(node, "color_attribute") && constant_value(inputs.density) != 0.0f) {
    const SvmVector tint = emit_attribute(node, node.text("color_attribute") + or_one_suffix).value;
    inputs.color = emit_math(node, kernel::MATH_MULTIPLY, inputs.color, tint);
  }
  SvmVolume volume = from_density(node, inputs);
  kernel::SvmGlow glow = {.color = node.vector("emission_color"),
                          .strength = node.number("emission_strength"),
                          .heat = node.number("blackbody_intensity"),
                          .emission = new_vector};
  if (constant_value(glow.heat) != 0.0f) {
    glow.temperature = times_grid(node, node.number("temperature"), "temperature_attribute");
    glow.hot_color = emit_blackbody(node, glow.temperature);
    glow.hot_tint = node.vector("blackbody_tint");
  }
  volume.emission = node.emit(glow).emission;
  node.set("volume", with_phase(node, volume, node.number("anisotropy"), {}));
}

} // namespace

NodeType absorption_volume_node() {
  return {"absorption_volume",
          {color("color", 0.8f), number("density", 1)},
          {closure("volume")},
          compile_absorption,
          "A colour over 1 does not amplify light."};
}

NodeType scatter_volume_node() {
  return {"scatter_volume",
          with_phase_sockets({color("color", 0.8f), number("density", 1)}),
          {closure("volume")},
          compile_scatter,
          "`Mie` is a fit to Cycles' renders, within 3% at any angle."};
}

NodeType volume_coefficients_node() {
  return {"volume_coefficients",
          with_phase_sockets({vector("scatter_coeffs", 1), vector("absorption_coeffs", 1),
                              vector("emission_coeffs")}),
          {closure("volume")},
          compile_coefficients,
          "`Mie` is as in `scatter_volume`."};
}

NodeType principled_volume_node() {
  return {"principled_volume",
          {color("color", 0.5f), number("density", 1), number("anisotropy"),
           color("absorption_color"), number("emission_strength"), color("emission_color", 1),
           number("blackbody_intensity"), color("blackbody_tint", 1), number("temperature", 1000),
           text("density_attribute"), text("color_attribute"), text("temperature_attribute")},
          {closure("volume")},
          compile_principled_volume,
          "Each attribute names a grid that multiplies that input, if the volume has such a grid."};
}

} // namespace tandem::scene
