// What a session has to show at any moment: its picture and its report.
#pragma once

#include "render/session/frame.h"

namespace tandem::render {

// Thread-safe.
class Results {
public:
  // The plan gives the size of the picture before the first frame.
  Results(FramePlan blank_plan, WorkQueue &queue, EventLog &events, util::Log &log);

  // The report is of this frame from now on. So is the picture, except in an interactive session,
  // which keeps the last until show().
  std::shared_ptr<Frame> new_frame(FramePlan plan);
  void show(const std::shared_ptr<Frame> &frame);
  // Stops the report's clock.
  void end_render();

  Picture picture();
  Report report();

private:
  const FramePlan blank_plan_;
  WorkQueue &queue_;
  EventLog &events_;
  util::Log &log_;
  FilmStore films_;

  std::mutex mutex_;
  std::shared_ptr<Frame> latest_;
  std::shared_ptr<Frame> shown_;
  util::Stopwatch since_start_;
  double total_seconds_ = 0; // Once a render has ended.
};

} // namespace tandem::render
