#include "render/session/engine.h"

#include "render/api/boundary.h"
#include "render/api/picture_data.h"
#include "render/session/pick.h"
#include "util/at_exit.h"
#include "util/resources.h"

#include <oneapi/tbb/task_arena.h>

#include <numeric>

namespace tandem {
namespace {

constexpr double progress_seconds = 0.1;

SessionOptions checked_options(SessionOptions options) {
  options.check();
  const int available = std::min(tbb::this_task_arena::max_concurrency(), util::usable_cores());
  options.threads = options.threads > 0 ? std::min(options.threads, available) : available;
  options.reusable = options.reusable || options.interactive;
  return options;
}

// While this lives, the image is that many times narrower and lower.
class Shrunk {
public:
  Shrunk(scene::Camera &camera, int divisor)
      : camera_(camera),
        width_(std::exchange(camera.width, std::max((camera.width + divisor / 2) / divisor, 1))),
        height_(
            std::exchange(camera.height, std::max((camera.height + divisor / 2) / divisor, 1))) {}
  Shrunk(const Shrunk &) = delete;
  Shrunk &operator=(const Shrunk &) = delete;
  ~Shrunk() {
    camera_.width = width_;
    camera_.height = height_;
  }

private:
  scene::Camera &camera_;
  int width_;
  int height_;
};

} // namespace

Engine::Engine(Scene scene, SessionOptions options)
    : first_options_(checked_options(std::move(options))), log_(to_sink(first_options_.log)),
      scene_(std::move(scene)), options_(first_options_),
      first_plan_(plan_frame(scene_->model(), options_)) {
  first_plan_.checkpoint.clear();
}

Scene &Engine::scene() {
  if (!scene_) {
    throw UsageError("a session that is not reusable lets go of its scene when it renders, and "
                     "renders only once");
  }
  return *scene_;
}

void Engine::edit(const std::function<void(Scene &)> &change) {
  const std::scoped_lock lock(scene_mutex_);
  Scene &edited = scene();
  const std::uint64_t before = edited.model().revision;
  // Also if it throws half way.
  const util::AtExit count(
      [&] { edits_ += edited.model().is_new || edited.model().revision != before ? 1 : 0; });
  change(edited);
}

void Engine::inspect(const std::function<void(const Scene &)> &look) {
  const std::scoped_lock lock(scene_mutex_);
  look(scene());
}

void Engine::edit_options(const std::function<void(SessionOptions &)> &change) {
  const std::scoped_lock lock(scene_mutex_);
  SessionOptions changed = options_;
  change(changed);
  changed.reusable = options_.reusable;
  changed.interactive = options_.interactive;
  changed = checked_options(std::move(changed));
  plan_frame(scene().model(), changed);
  if (std::tie(changed.device, changed.threads, changed.profile) !=
      std::tie(options_.device, options_.threads, options_.profile)) {
    needs_other_devices_ = true;
  }
  options_ = std::move(changed);
  edits_++;
}

std::optional<Pick> Engine::pick(double x, double y) {
  const std::scoped_lock lock(scene_mutex_);
  const Scene::Model &model = scene().model();
  if (!pool_ || !compiler_) {
    return std::nullopt;
  }
  const render::SharedScene::Reading compiled = pool_->scene();
  return compiled.is_whole()
             ? pick_in(model, compiled.flat(), *compiler_->quick_tracer(compiled.flat()), x, y)
             : std::nullopt;
}

std::vector<Coincidence> Engine::coincidences() {
  const std::scoped_lock lock(scene_mutex_);
  if (!pool_ || !compiler_) {
    return {};
  }
  const render::SharedScene::Reading compiled = pool_->scene();
  return compiled.is_whole()
             ? coincidences_in(compiled.flat(), *compiler_->quick_tracer(compiled.flat()))
             : std::vector<Coincidence>();
}

int Engine::first_divisor() {
  constexpr double preview_seconds = 0.04;
  constexpr double unmeasured_rate = 2e5;
  // However fast the device, the host has to take in and show each pixel.
  constexpr double pixels_a_thread = 1 << 18;
  constexpr int coarsest = 32;
  if (!options_.interactive || options_.region || options_.sample_range ||
      !options_.checkpoint.empty()) {
    return 1;
  }
  const double rate = queue_.progress().paths_per_second;
  const double affordable = std::min((rate > 0 ? rate : unmeasured_rate) * preview_seconds,
                                     pixels_a_thread * options_.threads);
  const scene::Camera &camera = scene().model().camera;
  const double pixels = static_cast<double>(camera.width) * camera.height;
  int divisor = 1;
  while (divisor < coarsest && pixels > affordable * divisor * divisor) {
    divisor *= 2;
  }
  return divisor;
}

Engine::FramePointer Engine::start_frame(int divisor) {
  Scene::Model &model = scene().model();
  const Shrunk shrunk(model.camera, divisor);
  bool reads_textures = model.is_new || model.changes.shaders || model.changes.textures ||
                        !compiler_ || needs_other_devices_;
  if (reads_textures) {
    model.provenance.note_textures(model);
  }
  render::FramePlan plan = plan_frame(model, options_);
  plan.revision = version_;
  reads_textures =
      std::exchange(compiled_passes_, plan.spec.passes) != plan.spec.passes || reads_textures;
  samples_ = static_cast<int>(plan.samples.end - plan.samples.first);
  threads_ = options_.threads;
  if (divisor > 1) {
    plan.samples = {0, 1};
    plan.rules = {};
    plan.is_preview = true;
  }
  const bool needs_digest = plan.is_part || !plan.checkpoint.empty();
  if (needs_digest) {
    plan.spec.scene = model.provenance.digest(model);
  }
  own_checkpoint(plan.checkpoint);
  auto frame = std::make_shared<render::Frame>(std::move(plan), films_, queue_, log_);
  {
    const std::scoped_lock lock(frames_mutex_);
    events_.forget_paths();
    total_seconds_ = 0;
    latest_ = frame;
    shown_ = options_.interactive ? shown_ : frame;
  }
  compile(frame->plan());
  if (reads_textures) {
    model.provenance.check_textures(model);
  }
  if (needs_digest) {
    model.provenance.require_unchanged();
  }
  return frame;
}

void Engine::own_checkpoint(const std::filesystem::path &path) {
  if (path != owned_checkpoint_) {
    checkpoint_lock_.reset();
    owned_checkpoint_.clear();
    if (!path.empty()) {
      checkpoint_lock_.emplace(path);
      owned_checkpoint_ = path;
    }
  }
}

void Engine::compile(const render::FramePlan &plan) {
  if (needs_other_devices_.exchange(false) || !pool_ || !compiler_) {
    compiler_.reset();
    pool_.emplace(options_, queue_, events_, log_);
    compiler_.emplace(log_, options_.interactive);
  }
  Scene::Model &model = scene().model();
  if (std::exchange(model.is_new, false)) {
    model.changes = {true, std::vector<scene::Index>(model.meshes.size()), true, true, true};
    std::iota(model.changes.meshes.begin(), model.changes.meshes.end(), 0);
  }
  pool_->change_scene(
      [&](kernel::FlatScene &flat) { compiler_->compile(model, flat, plan.spec.passes); });
  model.changes = {};
}

bool Engine::render() {
  return with_public_errors([&] {
    try {
      Outcome outcome = Outcome::Edited;
      while (outcome == Outcome::Edited) {
        outcome = render_edit();
      }
      version_ =
          std::max(version_.load(), outcome == Outcome::Cancelled ? edits_at_cancel_.load() : 0);
      end_render(first_options_.reusable);
      return outcome == Outcome::Done;
    } catch (const render::CheckpointNotSaved &error) {
      end_render(first_options_.reusable);
      throw CheckpointError(error.what());
    } catch (const util::InputError &) {
      // Another edit may mend the scene.
      end_render(first_options_.reusable);
      throw;
    } catch (...) {
      end_render(false);
      throw;
    }
  });
}

// From the coarsest preview to the whole picture.
Engine::Outcome Engine::render_edit() {
  std::unique_lock lock(scene_mutex_);
  version_ = edits_.load();
  has_shown_version_ = false;
  for (int divisor = first_divisor();; divisor /= 2) {
    const FramePointer frame =
        tbb::task_arena(options_.threads).execute([&] { return start_frame(divisor); });
    if (!options_.reusable) {
      compiler_.reset();
      scene_.reset();
    }
    lock.unlock();
    const Outcome outcome =
        tbb::task_arena(threads_).execute([&] { return run(frame, divisor > 1); });
    lock.lock();
    if (outcome != Outcome::Cancelled && !is_current()) {
      return Outcome::Edited;
    }
    if (outcome != Outcome::Done || divisor == 1) {
      return outcome;
    }
  }
}

// Edits that never cease would otherwise never be seen.
bool Engine::is_outdated() const {
  return !is_current() &&
         (has_shown_version_ || !first_options_.interactive || needs_other_devices_);
}

void Engine::show(const FramePointer &frame) {
  has_shown_version_ = true;
  {
    const std::scoped_lock lock(frames_mutex_);
    shown_ = frame;
  }
  if (first_options_.frame) {
    first_options_.frame(picture());
  }
}

Engine::Outcome Engine::run(const FramePointer &frame, bool is_preview) {
  const util::Stopwatch watch;
  double next_progress = progress_seconds;
  double next_picture = 0;
  double paths_shown = 0;
  const auto tell_progress = [&] {
    next_progress = watch.seconds() + progress_seconds;
    if (first_options_.progress) {
      first_options_.progress(is_preview ? Progress{.total_samples = samples_} : frame->progress());
    }
  };
  const auto is_resting = [&] {
    return is_paused_ && (has_shown_version_ || !first_options_.interactive);
  };
  const auto goes_on = [&] {
    if (watch.seconds() >= next_progress) {
      tell_progress();
    }
    if (const double now = watch.seconds(); !is_preview && now >= next_picture &&
                                            frame->paths() > paths_shown &&
                                            frame->has_every_row()) {
      paths_shown = frame->paths();
      show(frame);
      // Each picture costs a copy of the film, and later ones differ less.
      next_picture =
          watch.seconds() + std::max(std::clamp(now / 8, 0.05, 1.0), 4 * (watch.seconds() - now));
    }
    return !is_cancelled_ && !is_outdated() && !is_resting();
  };
  bool is_done = false;
  do {
    while (is_resting() && !is_cancelled_ && !is_outdated()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    is_done = !is_outdated() && frame->render(pool_.value(), goes_on);
  } while (!is_done && !is_cancelled_ && !is_outdated());
  if (is_done) {
    show(frame);
  }
  if (!is_preview && !is_outdated()) {
    tell_progress();
  }
  return is_done ? Outcome::Done : is_cancelled_ ? Outcome::Cancelled : Outcome::Edited;
}

void Engine::end_render(bool keeps_devices) {
  own_checkpoint({});
  if (!keeps_devices) {
    dismiss_devices();
  }
  is_cancelled_ = false;
  const std::scoped_lock lock(frames_mutex_);
  total_seconds_ = since_start_.lap();
}

void Engine::dismiss_devices() {
  const std::scoped_lock lock(scene_mutex_);
  compiler_.reset();
  pool_.reset();
  events_.warn_of_the_rest("the render went on without it");
}

Picture Engine::picture() {
  std::unique_lock lock(frames_mutex_);
  if (!shown_) {
    shown_ = std::make_shared<render::Frame>(first_plan_, films_, queue_, log_);
  }
  const FramePointer frame = shown_;
  lock.unlock();
  const Picture picture = make_picture(frame->film(), frame->plan());
  return frame->plan().is_preview ? picture.unfinished() : picture;
}

Report Engine::report() {
  const std::scoped_lock lock(frames_mutex_);
  const render::Region &region = first_plan_.spec.region;
  Report report = latest_ ? latest_->report()
                          : Report{static_cast<int>(region.width), static_cast<int>(region.height)};
  events_.fill(report);
  report.total_seconds = total_seconds_ > 0 ? total_seconds_ : since_start_.seconds();
  return report;
}

} // namespace tandem
