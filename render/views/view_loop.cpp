#include "render/views/view_loop.h"

#include "render/api/boundary.h"
#include "render/api/calibration.h"
#include "render/views/labels.h"
#include "util/at_exit.h"

#include <fmt/format.h>
#include <oneapi/tbb/task_arena.h>

#include <deque>
#include <future>

namespace tandem::render {
namespace {

struct Shot {
  RenderedView view;
  std::optional<Surfaces> surfaces;
};

// Renders ahead of the caller, in a thread of its own.
class ShotQueue {
public:
  ShotQueue(Session &session, SessionScene &scene, Control &control,
            const std::vector<ViewEdits> &views, const ViewOptions &options, tbb::task_arena &arena)
      : session_(session), scene_(scene), control_(control), views_(views), options_(options),
        arena_(arena), tracer_(has_flow(options.labels)), cancels_(control.cancel_count()),
        thread_(std::async(std::launch::async, [this] { render_all(); })) {}
  ShotQueue(const ShotQueue &) = delete;
  ShotQueue &operator=(const ShotQueue &) = delete;

  ~ShotQueue() {
    std::unique_lock lock(mutex_);
    is_abandoned_ = true;
    changed_.notify_all();
    // Again and again, since one that comes between two renders is lost.
    while (!has_ended_) {
      session_.cancel();
      changed_.wait_for(lock, tick);
    }
    control_.withdraw_cancel();
  }

  // Nothing after the last, or after a cancel. Throws what the render did.
  std::optional<Shot> next() {
    while (!(options_.should_stop && options_.should_stop())) {
      std::unique_lock lock(mutex_);
      if (!changed_.wait_for(lock, tick, [&] { return has_ended_ || !shots_.empty(); })) {
        continue;
      }
      if (shots_.empty()) {
        lock.unlock();
        thread_.get();
        break;
      }
      Shot shot = std::move(shots_.front());
      shots_.pop_front();
      changed_.notify_all();
      return shot;
    }
    return std::nullopt;
  }

private:
  static constexpr std::chrono::milliseconds tick{20};
  static constexpr std::size_t max_waiting = 3;

  void render_all() {
    const util::AtExit at_end([&] {
      scene_.set_views_share_survey(false);
      const std::scoped_lock lock(mutex_);
      has_ended_ = true;
      changed_.notify_all();
    });
    for (std::size_t index = 0; index < views_.size() && control_.cancel_count() == cancels_;
         index++) {
      std::optional<Shot> shot = render_one(index);
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [&] { return is_abandoned_ || shots_.size() < max_waiting; });
      if (!shot || is_abandoned_) {
        return;
      }
      shots_.push_back(std::move(*shot));
      changed_.notify_all();
    }
  }

  // Returns the camera.
  Value apply_edits(std::size_t index) {
    Value camera;
    try {
      session_.edit([&](Scene &scene) {
        for (const auto &[path, value] : views_[index]) {
          if (path == "frame") {
            LoadOptions{.frame = value.number()}.check();
            scene.model().set_frame(value.number());
          } else {
            scene.set(path, value);
          }
        }
        const scene::Camera shown = scene.model().evaluated().camera;
        camera = why_not_calibrated(shown).empty() ? opencv_camera(shown) : Value();
      });
    } catch (const UsageError &error) {
      throw UsageError(fmt::format("view {}: {}", index, error.what()));
    }
    return camera;
  }

  std::optional<Shot> render_one(std::size_t index) {
    scene_.set_views_share_survey(index > 0);
    Value camera = apply_edits(index);
    std::stop_source failure;
    std::optional<Surfaces> surfaces;
    std::future<void> tracing;
    const util::AtExit at_end([&] { failure.request_stop(); });
    if (!options_.labels.empty()) {
      tracing = std::async(std::launch::async, [&] {
        scene_.look_once_compiled(failure.get_token(), arena_, [&](const auto &...compiled) {
          surfaces = tracer_.trace(compiled...);
        });
      });
    }
    const bool is_started = control_.is_in_background();
    if (is_started) {
      session_.start();
    }
    if (!(is_started ? session_.wait() : session_.render())) {
      return std::nullopt;
    }
    if (tracing.valid()) {
      tracing.get();
    }
    return Shot{{index, session_.picture(), std::move(camera)}, std::move(surfaces)};
  }

  Session &session_;
  SessionScene &scene_;
  Control &control_;
  const std::vector<ViewEdits> &views_;
  const ViewOptions &options_;
  tbb::task_arena &arena_;
  SurfaceTracer tracer_;
  std::uint64_t cancels_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Shot> shots_;
  bool has_ended_ = false;
  bool is_abandoned_ = false;
  std::future<void> thread_;
};

// Returns the number of threads.
int check_session(SessionScene &scene, const ViewOptions &views) {
  check_label_names(views.labels);
  const std::unique_lock lock = scene.lock();
  const SessionOptions &options = scene.options();
  if (!options.reusable || options.interactive || !options.checkpoint.empty()) {
    throw UsageError(
        "views need a session that is reusable, not interactive, and has no checkpoint");
  }
  if (!views.labels.empty() && scene.renders_a_region()) {
    throw UsageError("labels are of the whole image, so the session cannot have a region");
  }
  return options.threads;
}

} // namespace

bool render_views(Session &session, SessionScene &scene, Control &control,
                  const std::vector<ViewEdits> &views, const ViewOptions &options,
                  const std::function<void(RenderedView)> &take) {
  tbb::task_arena arena(check_session(scene, options));
  ShotQueue queue(session, scene, control, views, options, arena);
  const bool looks_ahead = std::ranges::count(options.labels, "forward_flow") > 0;
  std::optional<Surfaces> before;
  std::optional<Shot> after;
  for (std::size_t index = 0; index < views.size(); index++) {
    std::optional<Shot> now = after ? std::exchange(after, std::nullopt) : queue.next();
    if (!now) {
      return false;
    }
    if (looks_ahead && index + 1 < views.size()) {
      after = queue.next();
      if (!after) {
        return false;
      }
    }
    if (const std::optional<Surfaces> &surfaces = now->surfaces) {
      const Surfaces *next = after && after->surfaces ? &*after->surfaces : nullptr;
      arena.execute([&] {
        for (const std::string &name : options.labels) {
          now->view.labels[name] = make_label(name, *surfaces, before ? &*before : nullptr, next);
        }
      });
      now->view.instances = instances_in(*surfaces);
    }
    before = std::move(now->surfaces);
    take(std::move(now->view));
  }
  return true;
}

} // namespace tandem::render
