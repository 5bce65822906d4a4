#include "render/api/boundary.h"
#include "render/api/model.h"
#include "render/frame.h"

#include <oneapi/tbb/task_arena.h>

namespace tandem {

struct Session::State {
  State(Scene given_scene, SessionOptions given_options)
      : scene(std::move(given_scene)), options(std::move(given_options)), log(to_sink(options.log)),
        camera(scene->model().camera), samples(scene->model().integrator.samples),
        results(camera.width, camera.height, samples, scene->model().film.exposure, log) {}

  void tell_progress() const {
    if (!options.progress) {
      return;
    }
    const render::QueueProgress queue = results.queue.progress();
    const double fraction = queue.done_paths / queue.total_paths;
    Progress progress = {fraction, fraction * samples, samples, queue.paths_per_second};
    if (fraction == 1) {
      progress.paths_per_second = queue.total_paths / queue.busy_seconds;
    }
    if (progress.paths_per_second > 0) {
      progress.seconds_left = (queue.total_paths - queue.done_paths) / progress.paths_per_second;
    }
    options.progress(progress);
  }

  std::optional<Scene> scene; // Until it is compiled.
  SessionOptions options;
  util::Log log;
  scene::Camera camera;
  int samples;
  render::FrameResults results;
  std::stop_source cancel;
  util::Stopwatch since_start;
  std::atomic<double> total_seconds = 0; // Once the render has ended.
};

Session::Session(Scene scene, SessionOptions options) {
  options.device.check();
  if (options.threads < 0) {
    throw UsageError("the number of threads must not be negative");
  }
  const int available = tbb::this_task_arena::max_concurrency();
  options.threads = options.threads > 0 ? std::min(options.threads, available) : available;
  state_ = std::make_unique<State>(std::move(scene), std::move(options));
}

Session::Session(Session &&other) noexcept = default;
Session &Session::operator=(Session &&other) noexcept = default;
Session::~Session() = default;

bool Session::render() {
  State &state = *state_;
  if (!state.scene) {
    throw UsageError("a session renders only once");
  }
  const bool done = with_public_errors([&] {
    render::Frame frame(state.options, state.results, state.log);
    kernel::FlatScene flat = tbb::task_arena(state.options.threads).execute([&] {
      return compile_model(state.scene->model(), state.log);
    });
    state.scene.reset();
    return frame.render(std::move(flat), state.cancel.get_token(), [&] { state.tell_progress(); });
  });
  state.total_seconds = state.since_start.seconds();
  state.tell_progress();
  return done;
}

void Session::cancel() {
  state_->cancel.request_stop();
}

Image Session::image() const {
  return state_->results.film.image();
}

Report Session::report() const {
  const double total = state_->total_seconds;
  Report report = {.width = state_->camera.width,
                   .height = state_->camera.height,
                   .samples = state_->results.film.samples(),
                   .render_seconds = state_->results.queue.progress().busy_seconds,
                   .total_seconds = total > 0 ? total : state_->since_start.seconds()};
  state_->results.journal.fill(report);
  return report;
}

} // namespace tandem
