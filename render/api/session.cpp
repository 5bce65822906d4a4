#include "render/api/boundary.h"
#include "render/api/frame_plan.h"
#include "render/api/picture_data.h"

#include <oneapi/tbb/task_arena.h>

namespace tandem {

struct Session::State {
  State(Scene given_scene, SessionOptions given_options)
      : scene(std::move(given_scene)), options(std::move(given_options)), log(to_sink(options.log)),
        first_plan(plan_frame(scene->model(), options)) {}
  State(const State &) = delete;
  State &operator=(const State &) = delete;
  ~State() { dismiss_devices(); }

  Scene::Model &model() {
    if (!scene) {
      throw UsageError("a session renders only once, unless it is reusable");
    }
    return scene->model();
  }

  // Before the first render, an empty one.
  std::shared_ptr<const render::Frame> latest_frame() {
    const std::scoped_lock lock(mutex);
    if (!frame) {
      first_plan.checkpoint.clear();
      frame = std::make_shared<render::Frame>(first_plan, queue, log);
    }
    return frame;
  }

  std::shared_ptr<render::Frame> start_frame() {
    render::FramePlan plan = plan_frame(model(), options);
    if (digest.empty() && (plan.is_part || !plan.checkpoint.empty())) {
      digest = model().origin.digest();
    }
    plan.spec.scene = digest;
    auto next = std::make_shared<render::Frame>(std::move(plan), queue, log);
    const std::scoped_lock lock(mutex);
    journal.forget_paths();
    total_seconds = 0;
    frame = next;
    return next;
  }

  void compile(const kernel::PassChoice &passes) {
    if (!crew) {
      crew.emplace(options, queue, journal, log);
      compiler.emplace(passes, log);
    }
    crew->change_scene([&](kernel::FlatScene &flat) { compiler->compile(model(), flat); });
    model().changes = {};
    if (!options.reusable) {
      compiler.reset();
      scene.reset();
    }
  }

  bool render() {
    const std::shared_ptr<render::Frame> current = start_frame();
    const auto tell_progress = [&] {
      if (options.progress) {
        options.progress(current->progress());
      }
    };
    tbb::task_arena arena(options.threads);
    arena.execute([&] { compile(current->plan().spec.passes); });
    constexpr double tick_seconds = 0.1;
    util::Stopwatch since_tick;
    const bool is_done = arena.execute([&] {
      return current->render(*crew, [&] {
        if (since_tick.seconds() >= tick_seconds) {
          since_tick.lap();
          tell_progress();
        }
        return !is_cancelled;
      });
    });
    end_render(options.reusable);
    tell_progress();
    return is_done;
  }

  void end_render(bool keeps_devices) {
    if (!keeps_devices) {
      dismiss_devices();
    }
    is_cancelled = false;
    const std::scoped_lock lock(mutex);
    total_seconds = since_start.lap();
  }

  void dismiss_devices() {
    compiler.reset();
    crew.reset();
    journal.warn_of_the_rest("the render went on without it");
  }

  std::optional<Scene> scene; // Until it is compiled, unless the session is reusable.
  SessionOptions options;
  util::Log log;
  render::Journal journal{log};
  render::WorkQueue queue;
  std::string digest;
  std::optional<render::Crew> crew;
  std::optional<ModelCompiler> compiler; // For the crew's scene.
  std::atomic<bool> is_cancelled = false;

  std::mutex mutex;
  render::FramePlan first_plan;
  std::shared_ptr<const render::Frame> frame;
  util::Stopwatch since_start;
  double total_seconds = 0; // Once a render has ended.
};

Session::Session(Scene scene, SessionOptions options) {
  options.check();
  const int available = tbb::this_task_arena::max_concurrency();
  options.threads = options.threads > 0 ? std::min(options.threads, available) : available;
  state_ = std::make_unique<State>(std::move(scene), std::move(options));
}

Session::Session(Session &&other) noexcept = default;
Session &Session::operator=(Session &&other) noexcept = default;
Session::~Session() = default;

bool Session::render() {
  return with_public_errors([&] {
    try {
      return state_->render();
    } catch (const render::CheckpointNotSaved &error) {
      state_->end_render(state_->options.reusable);
      throw CheckpointError(error.what());
    } catch (...) {
      state_->end_render(false);
      throw;
    }
  });
}

void Session::set_frame(double frame) {
  LoadOptions{.frame = frame}.check();
  Scene::Model &model = state_->model();
  with_public_errors([&] { model.stage.set_frame(model, frame, model.changes); });
}

void Session::set_checkpoint(const std::filesystem::path &path) {
  state_->options.checkpoint = path;
}

void Session::cancel() {
  state_->is_cancelled = true;
}

Picture Session::picture() const {
  const auto frame = state_->latest_frame();
  return make_picture(frame->film(), frame->plan().is_part);
}

Image Session::image() const {
  return picture().image();
}

Report Session::report() const {
  Report report = state_->latest_frame()->report();
  state_->journal.fill(report);
  const std::scoped_lock lock(state_->mutex);
  report.total_seconds =
      state_->total_seconds > 0 ? state_->total_seconds : state_->since_start.seconds();
  return report;
}

} // namespace tandem
