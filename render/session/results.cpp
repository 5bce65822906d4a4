#include "render/session/results.h"

#include "render/api/picture_data.h"
#include "render/standby/standby.h"

namespace tandem::render {
namespace {

FilmStore films_for(const FramePlan &plan) {
  if (plan.is_live) {
    // One for the next edit, and one for a copy while a picture is being read.
    return FilmStore(2);
  }
  const std::shared_ptr<Standby::State> standby = plan.standby.lock();
  return standby ? standby->films : FilmStore(0);
}

} // namespace

Results::Results(FramePlan blank_plan, WorkQueue &queue, EventLog &events, util::Log &log)
    : blank_plan_(std::move(blank_plan)), queue_(queue), events_(events), log_(log),
      films_(films_for(blank_plan_)) {}

std::shared_ptr<Frame> Results::new_frame(FramePlan plan) {
  auto frame = std::make_shared<Frame>(std::move(plan), films_, queue_, log_);
  const std::scoped_lock lock(mutex_);
  events_.forget_paths();
  total_seconds_ = 0;
  latest_ = frame;
  if (!frame->plan().is_live) {
    shown_ = frame;
  }
  return frame;
}

void Results::show(const std::shared_ptr<Frame> &frame) {
  const std::scoped_lock lock(mutex_);
  shown_ = frame;
}

void Results::end_render() {
  const std::scoped_lock lock(mutex_);
  total_seconds_ = since_start_.lap();
}

Picture Results::picture() {
  std::unique_lock lock(mutex_);
  if (!shown_) {
    shown_ = std::make_shared<Frame>(blank_plan_, films_, queue_, log_);
  }
  const std::shared_ptr<Frame> frame = shown_;
  lock.unlock();
  const Picture picture = make_picture(frame->film(), frame->plan());
  return frame->plan().is_preview ? picture.unfinished() : picture;
}

Report Results::report() {
  const std::scoped_lock lock(mutex_);
  const Region &region = blank_plan_.spec.region;
  Report report = latest_ ? latest_->report()
                          : Report{static_cast<int>(region.width), static_cast<int>(region.height)};
  events_.fill(report);
  report.total_seconds = total_seconds_ > 0 ? total_seconds_ : since_start_.seconds();
  return report;
}

} // namespace tandem::render
