// Brings what earlier releases stored in checkpoints and parts up to date.
#pragma once

#include "render/film/film.h"

namespace tandem::render {

// For a film that has been read whole, and checked.
Film migrated(Film film);

} // namespace tandem::render
