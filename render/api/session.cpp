#include "render/api/boundary.h"
#include "render/session/engine.h"
#include "util/at_exit.h"

namespace tandem {

// The engine, and the thread that runs it in the background.
struct Session::State {
  State(Scene scene, SessionOptions options) : engine(std::move(scene), std::move(options)) {}
  State(const State &) = delete;
  State &operator=(const State &) = delete;

  ~State() {
    change([&] {
      is_closing = true;
      engine.set_cancelled(true);
    });
    if (thread.joinable()) {
      thread.join();
    }
  }

  template <class Change> void change(const Change &work) {
    const std::scoped_lock lock(mutex);
    work();
    changed.notify_all();
  }

  [[nodiscard]] bool has_work() const {
    return is_asked || (thread.joinable() && !engine.is_current());
  }

  void serve() {
    std::unique_lock lock(mutex);
    while (changed.wait(lock, [&] { return is_closing || has_work(); }), !is_closing) {
      is_asked = false;
      is_ending = false;
      is_rendering = true;
      lock.unlock();
      const auto [done, error] = render_and_tell();
      lock.lock();
      is_done = done;
      is_asked = is_asked && !done;
      failure = error;
      is_rendering = false;
      engine.set_cancelled(false);
      changed.notify_all();
    }
  }

  std::pair<bool, std::exception_ptr> render_and_tell() {
    const auto &ended = engine.first_options().ended;
    std::pair<bool, std::exception_ptr> result;
    std::string message;
    try {
      result.first = engine.render();
    } catch (const std::exception &error) {
      result.second = std::current_exception();
      message = error.what();
    } catch (...) {
      result.second = std::current_exception();
      message = "a callback threw";
    }
    change([&] { is_ending = true; });
    try {
      if (ended) {
        ended(result.first, message);
      }
    } catch (...) {
      result.second = std::current_exception();
    }
    return result;
  }

  // Also after a change that threw half way.
  template <class Edit> void edit(const Edit &work) {
    const util::AtExit wake([&] { change([] {}); });
    with_public_errors(work);
  }

  Engine engine;
  std::mutex mutex;
  std::condition_variable changed;
  bool is_asked = false;
  bool is_rendering = false;
  bool is_ending = false; // The render that is running will not go on.
  bool is_closing = false;
  bool is_done = false;
  std::exception_ptr failure;
  std::thread thread;
};

Session::Session(Scene scene, SessionOptions options)
    : state_(std::make_unique<State>(std::move(scene), std::move(options))) {}
Session::Session(Session &&other) noexcept = default;
Session &Session::operator=(Session &&other) noexcept = default;
Session::~Session() = default;

bool Session::render() {
  State &state = *state_;
  state.change([&] {
    if (state.thread.joinable() || std::exchange(state.is_rendering, true)) {
      throw UsageError("the session is rendering already, or was started in the background");
    }
  });
  const util::AtExit at_end([&] { state.change([&] { state.is_rendering = false; }); });
  return state.engine.render();
}

void Session::start() {
  State &state = *state_;
  state.change([&] {
    if (state.is_rendering && !state.thread.joinable()) {
      throw UsageError("the session is rendering already");
    }
    state.is_asked = state.is_rendering ? state.is_ending : !state.is_done;
    if (!state.is_rendering && state.thread.joinable()) {
      state.engine.set_cancelled(false);
    }
    if (!state.thread.joinable()) {
      state.thread = std::thread([&state] { state.serve(); });
    }
  });
}

std::optional<bool> Session::wait_for(double seconds) {
  State &state = *state_;
  std::unique_lock lock(state.mutex);
  if (!state.thread.joinable() || state.thread.get_id() == std::this_thread::get_id()) {
    throw UsageError(
        "only a session that was started can be waited for, and not by its own callbacks");
  }
  const std::chrono::duration<double> time(seconds > 0 ? std::min(seconds, 1e8) : 0);
  if (!state.changed.wait_for(lock, time,
                              [&] { return !state.is_rendering && !state.has_work(); })) {
    return std::nullopt;
  }
  if (state.failure) {
    std::rethrow_exception(state.failure);
  }
  return state.is_done;
}

bool Session::wait() {
  return wait_for(std::numeric_limits<double>::infinity()).value_or(false);
}

void Session::pause() {
  state_->engine.set_paused(true);
}

void Session::resume() {
  state_->engine.set_paused(false);
}

void Session::cancel() {
  State &state = *state_;
  state.change([&] {
    state.engine.set_cancelled(!state.thread.joinable() || state.is_rendering || state.has_work());
    state.is_ending = true;
    state.is_asked = state.is_asked && !state.is_rendering;
  });
}

void Session::edit(const std::function<void(Scene &)> &change) {
  state_->edit([&] { state_->engine.edit(change); });
}

void Session::inspect(const std::function<void(const Scene &)> &look) const {
  state_->engine.inspect(look);
}

void Session::set_frame(double frame) {
  LoadOptions{.frame = frame}.check();
  edit([&](Scene &scene) {
    Scene::Model &model = scene.model();
    if (model.is_staged) {
      model.revision++;
      model.stage.set_frame(model, frame, model.changes);
      model.overrides.apply(model, model.changes);
    }
  });
}

void Session::edit_options(const std::function<void(SessionOptions &)> &change) {
  state_->edit([&] { state_->engine.edit_options(change); });
}

void Session::set_checkpoint(const std::filesystem::path &path) {
  edit_options([&](SessionOptions &options) { options.checkpoint = path; });
}

std::uint64_t Session::revision() const {
  return state_->engine.revision();
}

std::vector<Coincidence> Session::coincidences() const {
  return with_public_errors([&] { return state_->engine.coincidences(); });
}

std::optional<Pick> Session::pick(double x, double y) const {
  return with_public_errors([&] { return state_->engine.pick(x, y); });
}

Picture Session::picture() const {
  return state_->engine.picture();
}

Image Session::image() const {
  return picture().image();
}

Report Session::report() const {
  return state_->engine.report();
}

std::vector<DeviceStatus> Session::devices() const {
  return state_->engine.devices();
}

} // namespace tandem
