#include "render/film/film_store.h"

#include <algorithm>
#include <mutex>
#include <utility>

namespace tandem::render {

// The latest takes the place of the smallest.
class FilmStore::Spares {
public:
  using Sums = std::vector<float>;

  Spares(std::size_t count, std::size_t max_bytes) : max_bytes_(max_bytes), kept_(count) {}

  // Empty if none has the room, or if all have far too much.
  Sums take(std::size_t size) {
    const std::scoped_lock lock(mutex_);
    const auto fitting = std::ranges::find_if(kept_, [&](const Sums &sums) {
      return sums.capacity() >= size && sums.capacity() / 2 <= size;
    });
    return fitting != kept_.end() ? std::exchange(*fitting, {}) : Sums();
  }

  void give(Sums sums) {
    const std::scoped_lock lock(mutex_);
    const auto smallest = std::ranges::min_element(kept_, {}, &Sums::capacity);
    if (smallest != kept_.end() && sums.capacity() <= max_bytes_ / sizeof(float)) {
      smallest->swap(sums);
    }
  }

  void free() {
    const std::scoped_lock lock(mutex_);
    kept_ = std::vector<Sums>(kept_.size());
  }

private:
  std::size_t max_bytes_;
  std::mutex mutex_;
  std::vector<Sums> kept_;
};

FilmStore::FilmStore(std::size_t max_spares, std::size_t max_bytes)
    : spares_(std::make_shared<Spares>(max_spares, max_bytes)) {}

void FilmStore::free_spares() const {
  spares_->free();
}

std::shared_ptr<Film> FilmStore::make(const FilmSpec &spec) const {
  const auto recycle = [weak = std::weak_ptr(spares_)](Film *film) {
    const std::unique_ptr<Film> owned(film);
    if (const auto spares = weak.lock()) {
      spares->give(std::move(film->sums));
    }
  };
  const std::size_t size = spec.region.pixels() * lay_out_film(spec.passes).channels;
  return {new Film(spec, spares_->take(size)), recycle};
}

std::shared_ptr<Film> FilmStore::copy(const Film &film) const {
  std::shared_ptr<Film> copied = make(film.spec);
  *copied = film;
  return copied;
}

} // namespace tandem::render
