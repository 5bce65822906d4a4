// ID mattes, after Friedman and Jones, "Cryptomatte Specification" 1.2.
#pragma once

#include "render/output/layers.h"
#include "render/output/pass_names.h"

#include <map>

namespace tandem::render {

inline constexpr std::string_view layer_prefix = "ViewLayer.";

// The bits of the float that stands for a name.
std::uint32_t matte_id_of(std::string_view name);

// Each holds two pairs of an id and its coverage, the largest first.
void add_matte_layers(const Film &film, const LayerType &type, std::vector<Layer> &layers);

// The EXR attributes, with the manifests.
void describe_mattes(const Film &film, std::map<std::string, std::string> &attributes);

} // namespace tandem::render
