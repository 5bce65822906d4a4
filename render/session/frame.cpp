#include "render/session/frame.h"

#include "render/film/checkpoint.h"
#include "util/files.h"
#include "util/os/paths.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::render {

Frame::Frame(FramePlan plan, const FilmStore &films, WorkQueue &queue, util::Log &log)
    : plan_(std::move(plan)), films_(films), queue_(queue), log_(log),
      checkpoint_time_(util::time_of_writing(plan_.checkpoint)),
      busy_before_(queue.progress().busy_seconds) {
  if (!plan_.checkpoint.empty() && util::file_exists(plan_.checkpoint)) {
    resume();
  } else {
    film_ = films_.make(plan_.spec);
  }
  if (!plan_.checkpoint.empty()) {
    util::require_writable(plan_.checkpoint);
  }
  film_->wanted = plan_.samples;
  film_->samples_of_all_parts = plan_.samples_of_all_parts;
  film_->is_finished = false;
  active_pixels_ = static_cast<double>(plan_.spec.region.pixels());
}

void Frame::resume() {
  const util::Place place = {plan_.checkpoint.string()};
  constexpr const char *advice = "; it is left as it is: remove it, or name another checkpoint";
  try {
    film_ = std::make_shared<Film>(read_checkpoint(plan_.checkpoint));
  } catch (const util::InputError &error) {
    throw util::InputError({}, error.what() + std::string(advice));
  }
  std::string difference = first_difference(plan_.spec, film_->spec);
  const bool has_more = film_->coverage.mean({plan_.samples.end, scene::max_samples}) > 0;
  if (difference.empty() &&
      (film_->wanted.first != plan_.samples.first || (has_more && plan_.is_part))) {
    difference = fmt::format("it is for samples {}:{}, not {}:{}", film_->wanted.first,
                             film_->wanted.end, plan_.samples.first, plan_.samples.end);
  }
  if (!difference.empty()) {
    throw util::InputError(place,
                           "the checkpoint does not fit this render: " + difference + advice);
  }
  if (has_more) {
    // Rows that are behind the others catch up.
    for (const Block &block : film_->coverage.blocks()) {
      plan_.samples.end = std::max(plan_.samples.end, block.samples.end);
    }
    log_.info(place.describe("it has more samples than were asked for, and all are kept"));
  }
  if (film_->spec.scene.arrangement.empty()) {
    log_.warn(place.describe(from_first_release));
  }
  film_->spec = plan_.spec;
  resumed_samples_ = film_->mean_samples();
  log_.info(place.describe(fmt::format("going on from {:.6g} samples", resumed_samples_)));
}

Film &Frame::film_to_change() {
  if (*readers_ > 0) {
    film_ = films_.copy(*film_);
    readers_ = std::make_shared<std::atomic<int>>(0);
  }
  return *film_;
}

std::shared_ptr<const Film> Frame::film() const {
  const std::scoped_lock lock(mutex_);
  ++*readers_;
  return {film_.get(), [film = film_, readers = readers_](const Film *) { --*readers; }};
}

bool Frame::has_every_row() const {
  const std::scoped_lock lock(mutex_);
  return film_->coverage.missing({plan_.samples.first, plan_.samples.first + 1}).empty();
}

double Frame::render_seconds() const {
  return queue_.progress().busy_seconds - busy_before_ + seconds_between_rounds_;
}

bool Frame::render(DevicePool &pool, const Attend &attend) {
  bool is_done = false;
  try {
    is_done = run_rounds(pool, attend);
  } catch (...) {
    queue_.abandon();
    try_to_save();
    throw;
  }
  queue_.abandon();
  if (is_done) {
    const std::scoped_lock lock(mutex_);
    film_to_change().is_finished = true;
  }
  save();
  return is_done;
}

bool Frame::run_rounds(DevicePool &pool, const Attend &attend) {
  util::Stopwatch since_saved;
  while (true) {
    const util::Stopwatch planning;
    const double seconds = render_seconds();
    const Pace pace = {seconds, seconds > 0 ? paths_ / seconds : 0};
    std::unique_lock lock(mutex_);
    Round round = next_round(film_to_change(), plan_.rules, pace);
    lock.unlock();
    if (round.blocks.empty()) {
      return true;
    }
    const Region &region = plan_.spec.region;
    active_pixels_ = static_cast<double>(region.pixels() - std::ranges::count(round.mask, 0));
    seconds_between_rounds_ += planning.seconds();
    pool.start(
        {plan_.spec.width, region, std::move(round.blocks), std::move(round.mask)},
        [this, half_end = round.half_end](const Ticket &ticket, std::span<const float> result) {
          const std::scoped_lock merging(mutex_);
          film_to_change().add(ticket.batch, result, ticket.batch.first_sample < half_end);
          paths_ += static_cast<double>(ticket.paths);
          has_unsaved_work_ = true;
        });
    for (bool is_done = false; !is_done;) {
      const std::optional<double> patience = attend();
      if (!patience) {
        return false;
      }
      if (since_saved.seconds() >= plan_.checkpoint_seconds) {
        try_to_save();
        since_saved.lap();
      }
      is_done = pool.wait_for_news(*patience);
    }
  }
}

void Frame::save() {
  std::unique_lock lock(mutex_);
  if (plan_.checkpoint.empty() || !(has_unsaved_work_ || (film_->is_finished && paths_ > 0))) {
    return;
  }
  try {
    has_unsaved_work_ = false;
    util::OutputFile file(plan_.checkpoint);
    write_checkpoint(*film_, file);
    lock.unlock();
    if (const auto time = util::time_of_writing(plan_.checkpoint);
        time != checkpoint_time_ && time != std::filesystem::file_time_type::min()) {
      throw util::InputError({plan_.checkpoint.string()}, "another program has written it");
    }
    file.finish();
    checkpoint_time_ = util::time_of_writing(plan_.checkpoint);
  } catch (const util::InputError &error) {
    has_unsaved_work_ = true;
    throw CheckpointNotSaved(error.what() + std::string("; any earlier checkpoint is left whole"));
  }
}

// There may be room again later, and the render is worth more than its checkpoint.
void Frame::try_to_save() {
  try {
    save();
  } catch (const CheckpointNotSaved &error) {
    log_.warn_once({}, error.what());
  }
}

Progress Frame::progress() const {
  const double seconds = render_seconds();
  const double rate_now = queue_.progress().paths_per_second;
  const std::scoped_lock lock(mutex_);
  const double total = plan_.samples.end - plan_.samples.first;
  const double samples = film_->coverage.mean(plan_.samples);
  if (film_->is_finished) {
    return {1, samples, static_cast<int>(total), seconds > 0 ? paths_ / seconds : 0, 0};
  }
  Progress progress = {samples / total, samples, static_cast<int>(total), rate_now};
  if (rate_now > 0) {
    progress.seconds_left = (total - samples) * active_pixels_ / rate_now;
  }
  if (const double limit = plan_.rules.seconds; limit > 0) {
    progress.fraction = std::clamp(seconds / limit, progress.fraction, 1.0);
    if (progress.seconds_left) {
      progress.seconds_left = std::clamp(limit - seconds, 0.0, *progress.seconds_left);
    }
  }
  return progress;
}

Report Frame::report() const {
  const Region &region = plan_.spec.region;
  Report report = {.width = static_cast<int>(region.width),
                   .height = static_cast<int>(region.height),
                   .render_seconds = render_seconds(),
                   .resumed_samples = resumed_samples_};
  const std::scoped_lock lock(mutex_);
  const std::span counts(film_->at(kernel::PASS_SAMPLE_COUNT, 0), region.pixels());
  report.samples = static_cast<int>(std::ranges::min(counts));
  report.mean_samples = film_->mean_samples();
  return report;
}

} // namespace tandem::render
