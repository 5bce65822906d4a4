#include "device/opencl/renderer.h"

#include "util/stopwatch.h"

#include <deque>
#include <utility>

namespace tandem::device::opencl {

Renderer::Renderer(Launcher &launcher, const request::Load &loaded,
                   const request::Allocate &request)
    : launcher_(launcher), driver_(launcher.driver()),
      pixel_bytes_(request.channels * sizeof(float)),
      slot_bytes_(request.plan.batch_pixels * pixel_bytes_), scene_(driver_, request),
      is_interactive_(request.interactive != 0) {
  driver_.announce.step(Phase::Context);
  transfers_ = cl::CommandQueue(driver_.context, driver_.device);
  pixels_ = driver_.new_buffer(launcher.queue(), request.plan.batch_pixels * sizeof(cl_uint));
  for (std::size_t slot = 0; slot < request::result_slots; slot++) {
    films_.push_back(driver_.new_buffer(launcher.queue(), slot_bytes_));
  }
  scheduler_ = loaded.form == KernelForm::Mega ? make_mega_scheduler(launcher, request)
                                               : make_split_scheduler(launcher, loaded, request);
  launcher.set_scene(scene_.arguments());
}

void Renderer::set_active_pixels(const Batch &batch, std::uint32_t width) {
  if (std::exchange(width_, width) == width && batch.first_row == pixels_of_.first_row &&
      batch.row_count == pixels_of_.row_count && batch.mask == pixels_of_.mask) {
    return;
  }
  const std::vector<std::uint32_t> pixels = active_pixels(batch, width_);
  pixels_of_ = batch;
  active_count_ = static_cast<std::uint32_t>(pixels.size());
  if (!pixels.empty()) {
    driver_.announce.step(Phase::Launch);
    launcher_.queue().enqueueWriteBuffer(pixels_, CL_TRUE, 0, pixels.size() * sizeof(cl_uint),
                                         pixels.data());
  }
}

void Renderer::render(const request::Render &request, const std::function<void()> &while_busy) {
  const auto &[batch, width, number] = request;
  const std::size_t slot = rendered_ % request::result_slots;
  const auto pixel_count = static_cast<std::uint32_t>(batch.pixel_count(width));
  set_active_pixels(batch, width);
  driver_.announce.step(Phase::Launch);
  cl::Event cleared;
  launcher_.queue().enqueueFillBuffer(films_[slot], cl_uint{0}, 0, pixel_count * pixel_bytes_,
                                      nullptr, &cleared);
  launcher_.set_batch({batch.first_row * width_, pixel_count, active_count_, batch.first_sample,
                       batch.sample_count},
                      pixels_, films_[slot]);
  scheduler_->start(active_count_ * batch.sample_count);

  driver_.announce.set_may_build(!has_run_a_whole_batch_);
  run_rounds(number, while_busy);
  has_run_a_whole_batch_ = has_run_a_whole_batch_ || !scheduler_->has_work();
  driver_.announce.set_may_build(false);
  driver_.wait(launcher_.queue(), cleared, Phase::Launch);
  unread_.push_back({number, slot, pixel_count * pixel_bytes_, launcher_.take_launches()});
  rendered_++;
}

void Renderer::run_rounds(std::uint64_t number, const std::function<void()> &while_busy) {
  constexpr std::size_t max_queued = 2;
  std::deque<cl::Event> rounds;
  util::Stopwatch since_round;
  const auto top_up = [&] {
    while (rounds.size() < max_queued && scheduler_->has_work() &&
           driver_.announce.is_wanted(number)) {
      rounds.push_back(scheduler_->enqueue_round());
    }
    driver_.announce.step(Phase::Launch);
    launcher_.queue().flush();
  };
  top_up();
  while_busy();
  while (!rounds.empty()) {
    driver_.wait(launcher_.queue(), rounds.front(), Phase::Launch);
    rounds.pop_front();
    scheduler_->round_ended(std::max(since_round.lap(), 1e-6));
    top_up();
  }
}

reply::Rendered Renderer::read_result(std::span<std::byte> results) {
  const Result result = std::move(unread_.front());
  unread_.pop_front();
  if (driver_.announce.is_wanted(result.number)) {
    driver_.announce.step(Phase::Read);
    cl::Event read;
    transfers_.enqueueReadBuffer(films_[result.slot], CL_FALSE, 0, result.bytes,
                                 results.data() + result.slot * slot_bytes_, nullptr, &read);
    driver_.wait(transfers_, read, Phase::Read);
  }
  return {launcher_.profile(result.launches)};
}

} // namespace tandem::device::opencl
