// A part of a render: an EXR that also holds its film, so that merging loses nothing. Failures are
// InputErrors.
#pragma once

#include "render/film/film.h"
#include "util/image/exr.h"
#include "util/log.h"

namespace tandem::render {

// Adds the film's description, and a channel for each of its own.
void add_film_channels(const Film &film, util::ExrLayout &layout);
// The values of those channels.
void copy_film_channels(const Film &film, std::span<const kernel::PassPlace> passes,
                        std::size_t pixel, float *values);

// Adds up parts or checkpoints. Names those that do not match or that overlap, and the samples that
// are missing; with `may_lack_samples` those are only a warning.
Film merge_parts(const std::vector<std::filesystem::path> &paths, bool may_lack_samples,
                 util::Log &log);

} // namespace tandem::render
