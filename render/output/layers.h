// From a film's sums to the passes that users see.
#pragma once

#include "render/film/film.h"

#include <tandem/picture.h>

#include <functional>

namespace tandem::render {

struct Layer : PassInfo {
  std::function<void(std::size_t pixel, float *values)> read;
  bool is_light = false; // Exposure scales its first three channels.
  bool may_be_half = false;
};

// The picture itself: premultiplied R G B A.
Layer combined_layer(decltype(Layer::read) read);

// The picture, and then those that the film's spec asks for. The film must outlive them.
std::vector<Layer> layers_of(const Film &film);

void read_layer(const Layer &layer, std::span<float> values);

} // namespace tandem::render
