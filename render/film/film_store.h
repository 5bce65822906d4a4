// Makes films in the memory of earlier ones. Faulting in fresh pages for a whole window takes
// longer than a GPU takes to render it.
#pragma once

#include "render/film/film.h"

#include <memory>

namespace tandem::render {

// Thread-safe. Its films may outlive it, and copies share their spares.
class FilmStore {
public:
  // No spare is larger than `max_bytes`.
  explicit FilmStore(std::size_t max_spares, std::size_t max_bytes = SIZE_MAX);

  [[nodiscard]] std::shared_ptr<Film> make(const FilmSpec &spec) const;
  [[nodiscard]] std::shared_ptr<Film> copy(const Film &film) const;
  void free_spares() const;

private:
  class Spares;
  std::shared_ptr<Spares> spares_;
};

} // namespace tandem::render
