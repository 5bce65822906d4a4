// All of a film but its pixels, as the JSON that checkpoints and parts hold: see docs/batch.md.
#pragma once

#include "render/film/film.h"

namespace tandem::render {

std::string describe_film(const Film &film);

// With pixels of zero, and no `half` or `mask`. The text is not trusted: this throws an InputError
// unless it makes sense, and the sums take at most `max_bytes`.
Film film_described_by(const std::string &text, double max_bytes, const util::Place &file);

} // namespace tandem::render
