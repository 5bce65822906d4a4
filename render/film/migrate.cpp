#include "render/film/migrate.h"

namespace tandem::render {

// A film with a shadow catcher may not say how much of the world showed beside it. All that the
// catcher did not cover then counts, which gives the picture that its release gave.
Film migrated(Film film) {
  using namespace kernel;
  if (!film.has(PASS_CATCHER_BACKDROP) || film.has(PASS_CATCHER_BESIDE)) {
    return film;
  }
  std::vector<float> beside(film.spec.region.pixels());
  for (std::size_t pixel = 0; pixel < beside.size(); pixel++) {
    beside[pixel] = film.count_at(pixel) - film.at(PASS_CATCHER_BACKDROP, pixel)[3];
  }
  film.spec.passes.kinds.insert(PASS_CATCHER_BESIDE);
  film.layout = lay_out_film(film.spec.passes);
  const std::size_t start = film.layout.starts[PASS_CATCHER_BESIDE] * beside.size();
  film.sums.insert(film.sums.begin() + static_cast<std::ptrdiff_t>(start), beside.begin(),
                   beside.end());
  return film;
}

} // namespace tandem::render
