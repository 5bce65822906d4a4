#include "render/schedule/work_queue.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace tandem::render {
namespace {

// With two batches pending, a fault loses about a second.
constexpr double batch_seconds = 0.5;
constexpr double shortest_batch_seconds = 0.05;
constexpr double first_interactive_seconds = 0.008;
// A speed measured on a few rows of sky may be far too high.
constexpr double max_growth = 16;
// A device sums a batch in single precision, and counts its paths in 32 bits.
constexpr double max_batch_samples = 1024;
constexpr double max_batch_paths = 0x1p30;
constexpr double never = std::numeric_limits<double>::infinity();

// Layers end after 1, 2, 4, 8 and 16 samples, and then after every 16.
std::uint32_t fixed_layer_end(std::uint32_t sample) {
  constexpr std::uint32_t thickest = 16;
  return sample < thickest ? std::bit_ceil(sample + 1) : (sample / thickest + 1) * thickest;
}

// The size of the equal parts, each at most `most` but at least one, that make up `whole`.
std::uint32_t even_part(std::uint32_t whole, double most) {
  const double parts = std::ceil(whole / std::max(std::floor(most), 1.0));
  return static_cast<std::uint32_t>(std::ceil(whole / parts));
}

} // namespace

WorkQueue::WorkQueue(Clock clock) : clock_(std::move(clock)) {
  if (!clock_) {
    clock_ = [watch = util::Stopwatch()] { return watch.seconds(); };
  }
}

void WorkQueue::set_interactive(bool is_interactive) {
  const std::scoped_lock lock(mutex_);
  is_interactive_ = is_interactive;
}

void WorkQueue::start(Work work) {
  const std::scoped_lock lock(mutex_);
  account_time();
  work_ = std::move(work);
  started_at_ = clock_();
  const Region &region = work_.region;
  pixels_before_ = {0};
  for (std::size_t row = 0; row < region.height; row++) {
    const std::uint8_t *flags = work_.mask.empty() ? nullptr : &work_.mask[row * region.width];
    const auto idle = flags != nullptr ? std::count(flags, flags + region.width, 0) : 0;
    pixels_before_.push_back(pixels_before_.back() + region.width - idle);
  }
  done_paths_ = total_paths_ = 0;
  for (const auto &[first_row, row_count, samples] : work_.blocks) {
    const Block block = {first_row, row_count, samples.first, samples.end - samples.first};
    total_paths_ +=
        static_cast<std::uint64_t>(paths_in({first_row, row_count, 0, 1})) * block.sample_count;
    put_back(block);
  }
  changed_.notify_all();
}

void WorkQueue::abandon() {
  const std::scoped_lock lock(mutex_);
  account_time();
  std::exchange(abandoned_, {}).request_stop();
  waiting_.clear();
  for (auto &[id, lane] : lanes_) {
    for (Held &held : lane.held) {
      held.is_void = true;
    }
  }
  total_paths_ = done_paths_;
}

// A row counts for one pixel more, so that even one with none to render is some work.
double WorkQueue::paths_in(const Block &block) const {
  const std::uint32_t row = block.first_row - work_.region.top;
  const std::uint64_t spare = work_.mask.empty() ? 0 : block.row_count;
  return static_cast<double>(pixels_before_[row + block.row_count] - pixels_before_[row] + spare) *
         block.sample_count;
}

// At least one.
std::uint32_t WorkQueue::rows_within(const Block &block, double pixels) const {
  const auto first = pixels_before_.begin() + (block.first_row - work_.region.top);
  const auto beyond = std::upper_bound(first + 2, first + block.row_count + 1,
                                       *first + static_cast<std::uint64_t>(pixels));
  return static_cast<std::uint32_t>(beyond - first - 1);
}

Ticket WorkQueue::ticket_for(const Block &block) {
  const Region &region = work_.region;
  const std::size_t first = block.first_row - region.top;
  Ticket ticket = {next_number_++,
                   {block.first_row, block.row_count, block.first_sample, block.sample_count},
                   (pixels_before_[first + block.row_count] - pixels_before_[first]) *
                       block.sample_count,
                   abandoned_.get_token()};
  if (work_.mask.empty() && region.width == work_.width) {
    return ticket;
  }
  ticket.batch.mask.resize(ticket.batch.pixel_count(work_.width));
  for (std::size_t row = 0; row < block.row_count; row++) {
    std::uint8_t *flags = &ticket.batch.mask[row * work_.width + region.left];
    if (work_.mask.empty()) {
      std::fill_n(flags, region.width, 1);
    } else {
      std::copy_n(&work_.mask[(first + row) * region.width], region.width, flags);
    }
  }
  return ticket;
}

double WorkQueue::total_rate() const {
  double sum = 0;
  for (const auto &[id, lane] : lanes_) {
    sum += lane.rate;
  }
  return sum;
}

// Call before any change to what the lanes hold.
void WorkQueue::account_time() {
  const double now = clock_();
  const bool busy = std::any_of(lanes_.begin(), lanes_.end(),
                                [](const auto &entry) { return !entry.second.held.empty(); });
  busy_seconds_ += busy && done_paths_ < total_paths_ ? now - accounted_until_ : 0;
  accounted_until_ = now;
}

WorkQueue::LaneId WorkQueue::open_lane(const device::BatchLimits &limits, LaneHabits habits) {
  const std::scoped_lock lock(mutex_);
  lanes_[next_number_] = {limits, habits};
  return next_number_++;
}

void WorkQueue::close_lane(LaneId lane) {
  const std::scoped_lock lock(mutex_);
  account_time();
  for (const Held &held : lanes_.at(lane).held) {
    if (!held.is_void) {
      put_back(held.block);
    }
  }
  lanes_.erase(lane);
  changed_.notify_all();
}

void WorkQueue::put_back(const Block &block) {
  if (block.row_count > 0 && block.sample_count > 0) {
    const auto earlier = [](const Block &a, const Block &b) {
      return std::tie(a.first_sample, a.first_row) < std::tie(b.first_sample, b.first_row);
    };
    waiting_.insert(std::upper_bound(waiting_.begin(), waiting_.end(), block, earlier), block);
  }
}

double WorkQueue::budget_for(const Lane &lane) const {
  if (lane.rate == 0) {
    // The second batch must keep the device busy while the host takes in the first.
    const double factor = lane.held.empty() || is_interactive_ ? 1 : 4;
    return factor * static_cast<double>(lane.limits.first_paths);
  }
  // Near the end each lane takes no more than its share, so that all finish together.
  double waiting = 0;
  for (const Block &block : waiting_) {
    waiting += paths_in(block);
  }
  const double seconds = lanes_.size() == 1 ? batch_seconds : waiting / total_rate();
  const double usual = std::clamp(seconds, shortest_batch_seconds, batch_seconds);
  const double growing =
      std::max(first_interactive_seconds, static_cast<double>(done_paths_) / total_rate() / 4);
  const double by_speed = lane.rate * (is_interactive_ ? std::min(growing, usual) : usual);
  // Where each batch has a high fixed cost, smaller ones would measure ever slower.
  const auto first = static_cast<double>(lane.limits.first_paths);
  // But a slow card must not keep an interactive picture waiting.
  const double least = is_interactive_
                           ? std::clamp(lane.rate * 2 * shortest_batch_seconds, first / 16, first)
                           : first;
  return std::min({std::max(by_speed, least), lane.largest_done * max_growth, max_batch_paths});
}

bool WorkQueue::gives_way_to(const Lane &lane, const Lane &other) const {
  const double far_faster = is_interactive_ ? 10 : 50;
  return lane.habits.gives_way && lane.rate > 0 && other.rate >= far_faster * lane.rate;
}

// To slower lanes, unless one of those rests, or an interactive picture would wait for their rows.
bool WorkQueue::leaves_scraps(const Lane &lane) const {
  return !is_interactive_ && lanes_.size() > 1 &&
         std::ranges::none_of(lanes_,
                              [&](const auto &entry) { return gives_way_to(entry.second, lane); });
}

// Until every far faster lane is overdue.
double WorkQueue::rests_until(const Lane &lane) const {
  constexpr double patience_seconds = 0.1;
  double overdue = -never;
  for (const auto &[id, other] : lanes_) {
    if (gives_way_to(lane, other)) {
      overdue =
          std::max(overdue, other.held.empty()
                                ? std::max(other.working_since, started_at_)
                                : other.working_since + 2 * other.held.front().paths / other.rate);
    }
  }
  return overdue + patience_seconds;
}

WorkQueue::Block WorkQueue::cut_block(const Lane &lane) {
  const double budget = budget_for(lane);
  auto chosen = waiting_.begin();
  if (leaves_scraps(lane) && paths_in(*chosen) < budget / 2) {
    chosen =
        std::max_element(waiting_.begin(), waiting_.end(),
                         [&](const Block &a, const Block &b) { return paths_in(a) < paths_in(b); });
  }
  const Block whole = *chosen;
  waiting_.erase(chosen);

  const double max_rows = std::min<double>(
      whole.row_count, std::floor(static_cast<double>(lane.limits.max_pixels) / work_.width));
  const double row_pixels = paths_in(whole) / whole.sample_count / whole.row_count;
  Block cut = whole;
  cut.sample_count =
      lane.habits.fixed_layers
          ? std::min(whole.sample_count, fixed_layer_end(whole.first_sample) - whole.first_sample)
          : even_part(whole.sample_count,
                      std::min(budget / (max_rows * row_pixels), max_batch_samples));
  cut.row_count =
      even_part(whole.row_count, std::min(budget / row_pixels / cut.sample_count, max_rows));
  // Under a mask, some rows have far more than the mean.
  cut.row_count = rows_within(cut, 2 * budget / cut.sample_count);
  put_back({whole.first_row + cut.row_count, whole.row_count - cut.row_count, cut.first_sample,
            cut.sample_count, whole.take_overs});
  put_back({whole.first_row, whole.row_count, whole.first_sample + cut.sample_count,
            whole.sample_count - cut.sample_count, whole.take_overs});
  return cut;
}

// At once if the idle lane would finish before the batch is due. Else when its holder is so late
// that the idle lane would still be first: one that is late is expected to take as long again.
double WorkQueue::take_over_time(const Lane &idle, const Block &block, double due,
                                 double now) const {
  const bool measured = idle.rate > 0;
  const double own_seconds =
      (measured ? paths_in(block) / idle.rate : batch_seconds) + shortest_batch_seconds;
  if (measured && block.take_overs == 0 && now + own_seconds < due) {
    return now;
  }
  // Patience doubles each time, so that two lanes cannot pass a batch back and forth for ever.
  return due + std::ldexp(own_seconds, std::max(block.take_overs - 1, 0));
}

double WorkQueue::next_chance(const Lane &idle) const {
  const double earliest = std::max(clock_(), rests_until(idle));
  double first = waiting_.empty() ? never : earliest;
  for (const auto &[id, lane] : lanes_) {
    double due = lane.working_since;
    for (const Held &held : lane.held) {
      due += lane.rate > 0 ? held.paths / lane.rate : 0;
      if (!held.is_void) {
        first = std::min(first, take_over_time(idle, held.block, due, earliest));
      }
    }
  }
  return std::max(first, earliest);
}

void WorkQueue::take_over_for(const Lane &idle) {
  const double now = clock_();
  for (auto &[id, lane] : lanes_) {
    double due = lane.working_since;
    for (Held &held : lane.held) {
      due += lane.rate > 0 ? held.paths / lane.rate : 0;
      if (!held.is_void && take_over_time(idle, held.block, due, now) <= now) {
        held.is_void = true;
        held.block.take_overs++;
        put_back(held.block);
        return;
      }
    }
  }
}

std::optional<Ticket> WorkQueue::take(LaneId id, std::uint64_t scene) {
  const std::scoped_lock lock(mutex_);
  Lane &lane = lanes_.at(id);
  if (scene != work_.scene || clock_() < rests_until(lane)) {
    return std::nullopt;
  }
  account_time();
  if (waiting_.empty() && lane.held.empty()) {
    take_over_for(lane);
  }
  // What was taken over is not for a lane that is still busy: it may be the slow one.
  const auto for_idle_lanes = [](const Block &block) { return block.take_overs > 0; };
  if (waiting_.empty() || (!lane.held.empty() && lanes_.size() > 1 &&
                           std::any_of(waiting_.begin(), waiting_.end(), for_idle_lanes))) {
    return std::nullopt;
  }
  const Block block = cut_block(lane);
  lane.working_since = lane.held.empty() ? clock_() : lane.working_since;
  lane.held.push_back({next_number_, block, paths_in(block)});
  changed_.notify_all();
  return ticket_for(block);
}

bool WorkQueue::finish(LaneId id, const Ticket &ticket, const std::function<void()> &merge) {
  const std::scoped_lock lock(mutex_);
  Lane &lane = lanes_.at(id);
  const Held held = lane.held.at(0);
  if (held.number != ticket.number) {
    throw std::logic_error("batches must be finished in the order they were taken");
  }
  const double now = clock_();
  if (!held.is_void) {
    merge();
  }
  account_time();
  lane.held.pop_front();

  // A small batch runs slowly on a GPU, so it counts for less than a large one.
  const double paths = held.paths;
  const double seconds = std::max(now - std::exchange(lane.working_since, now), 1e-6);
  lane.largest_done = std::max(lane.largest_done, paths);
  const double trust = std::min(std::max(paths / lane.largest_done, seconds / batch_seconds), 1.0);
  lane.rate += (paths / seconds - lane.rate) * trust;

  done_paths_ += held.is_void ? 0 : static_cast<std::uint64_t>(paths);
  changed_.notify_all();
  return !held.is_void;
}

void WorkQueue::drop(LaneId id) {
  const std::scoped_lock lock(mutex_);
  account_time();
  Lane &lane = lanes_.at(id);
  lane.held.pop_front();
  lane.working_since = clock_();
  changed_.notify_all();
}

void WorkQueue::wait_for_work(LaneId lane, std::uint64_t scene, const std::stop_token &stop) {
  // Before the lock, since it may run at once, and its end waits for it.
  const std::stop_callback wake(stop, [&] {
    const std::scoped_lock waking(mutex_);
    changed_.notify_all();
  });
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested() && work_.scene <= scene) {
    const double chance = work_.scene == scene ? next_chance(lanes_.at(lane)) : never;
    const double seconds = chance - clock_();
    if (seconds <= 0) {
      return;
    }
    // Longer than any render, and short enough for the clock's integers.
    constexpr double longest_seconds = 1e8;
    changed_.wait_for(lock, std::chrono::duration<double>(std::min(seconds, longest_seconds)));
  }
}

bool WorkQueue::is_done() const {
  const std::scoped_lock lock(mutex_);
  return done_paths_ == total_paths_;
}

double WorkQueue::rate_of(LaneId lane) const {
  const std::scoped_lock lock(mutex_);
  return lanes_.at(lane).rate;
}

QueueProgress WorkQueue::progress() const {
  const std::scoped_lock lock(mutex_);
  return {static_cast<double>(done_paths_), static_cast<double>(total_paths_), total_rate(),
          busy_seconds_};
}

} // namespace tandem::render
