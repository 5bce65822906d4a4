// A film as a file, from which a render goes on. Failures are InputErrors.
#pragma once

#include "render/film/film.h"
#include "util/files.h"

namespace tandem::render {

// The caller finishes the file, which takes a while and needs no film.
void write_checkpoint(const Film &film, util::OutputFile &file);

// By its first bytes.
bool is_checkpoint(const std::filesystem::path &path);

Film read_checkpoint(const std::filesystem::path &path);

} // namespace tandem::render
