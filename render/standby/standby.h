// What a public Standby holds: all that is slow to start, and can serve one render after another.
// A session that is given none has one of its own, which ends with its devices.
#pragma once

#include "render/denoise/denoiser.h"
#include "render/film/film_store.h"
#include "render/standby/build_queue.h"
#include "render/standby/worker_pool.h"

#include <tandem/standby.h>

namespace tandem {

struct Standby::State {
  render::WorkerPool workers;
  render::BuildQueue builds;
  render::Denoiser denoiser;
  render::FilmStore films{2, std::size_t{256} << 20};
  // These use the members above, so they end first.
  render::Chores chores;
  std::jthread idle_watch;
};

} // namespace tandem
