#include "render/session/control.h"

#include "util/at_exit.h"

#include <tandem/error.h>

#include <algorithm>

namespace tandem::render {

void Control::post(Command command) {
  const std::scoped_lock lock(mutex_);
  const bool is_edit = command == Command::Edit || command == Command::ChangeDevices;
  revision_ += is_edit ? 1 : 0;
  cancel_count_ += command == Command::Cancel ? 1 : 0;
  // With nothing to restart, the next render simply finds the edit in the scene.
  if (!is_edit || renderer_ != Renderer::Nobody) {
    commands_.push_back(command);
    wakeup_.notify();
  }
}

std::uint64_t Control::revision() const {
  const std::scoped_lock lock(mutex_);
  return revision_;
}

std::uint64_t Control::cancel_count() const {
  const std::scoped_lock lock(mutex_);
  return cancel_count_;
}

void Control::withdraw_cancel() {
  const std::scoped_lock lock(mutex_);
  if (renderer_ == Renderer::Nobody) {
    obey_commands();
    state_.activity = state_.activity == Activity::Closed ? Activity::Closed : Activity::Due;
  }
}

bool Control::is_in_background() const {
  const std::scoped_lock lock(mutex_);
  return renderer_ == Renderer::Background;
}

bool Control::render(const std::function<bool()> &one_render) {
  std::unique_lock lock(mutex_);
  if (renderer_ != Renderer::Nobody) {
    throw UsageError("the session is rendering already, or was started in the background");
  }
  renderer_ = Renderer::Caller;
  lock.unlock();
  const util::AtExit at_end([&] {
    lock.lock();
    renderer_ = Renderer::Nobody;
  });
  return one_render();
}

void Control::start(std::function<RenderOutcome()> one_render) {
  std::unique_lock lock(mutex_);
  switch (renderer_) {
  case Renderer::Caller:
    throw UsageError("the session is rendering already");
  case Renderer::Background:
    lock.unlock();
    post(Command::Start);
    break;
  case Renderer::Nobody:
    thread_ = std::thread([this, one_render = std::move(one_render)] { serve(one_render); });
    background_ = thread_.get_id();
    renderer_ = Renderer::Background;
    break;
  }
}

void Control::serve(const std::function<RenderOutcome()> &one_render) {
  RenderOutcome last;
  while (true) {
    std::unique_lock lock(mutex_);
    obey_commands();
    if (state_.activity == Activity::Closed) {
      return;
    }
    if (state_.is_idle()) {
      outcome_ = last;
      settled_.notify_all();
      lock.unlock();
      wakeup_.wait();
    } else {
      outcome_.reset();
      lock.unlock();
      last = one_render();
    }
  }
}

// A command that is still in the queue counts, so a wait that follows an edit sees its render.
bool Control::has_settled() const {
  SessionState coming = state_;
  for (const Command command : commands_) {
    coming.obey(command);
  }
  return outcome_ && coming.is_idle();
}

std::optional<bool> Control::wait_for(double seconds) {
  std::unique_lock lock(mutex_);
  if (renderer_ != Renderer::Background || background_ == std::this_thread::get_id()) {
    throw UsageError(
        "only a session that was started can be waited for, and not by its own callbacks");
  }
  const std::chrono::duration<double> time(seconds > 0 ? std::min(seconds, 1e8) : 0);
  if (!settled_.wait_for(lock, time, [&] { return has_settled(); })) {
    return std::nullopt;
  }
  const RenderOutcome outcome = outcome_.value_or(RenderOutcome());
  if (outcome.failure) {
    std::rethrow_exception(outcome.failure);
  }
  return outcome.is_done;
}

void Control::close() {
  post(Command::Close);
  if (thread_.joinable()) {
    thread_.join();
  }
}

void Control::obey_commands() {
  for (const Command command : commands_) {
    state_.obey(command);
  }
  commands_.clear();
}

SessionState Control::state() {
  const std::scoped_lock lock(mutex_);
  obey_commands();
  return state_;
}

std::uint64_t Control::begin_frame() {
  const std::scoped_lock lock(mutex_);
  obey_commands();
  // Between frames, a cancel and the start after it undo each other; but render() has to return.
  if (state_.is_outdated() ||
      (state_.activity == Activity::CancelledThenDue && renderer_ == Renderer::Background)) {
    state_.activity = Activity::Rendering;
  }
  frame_revision_ = revision_;
  return revision_;
}

std::optional<bool> Control::try_to_end_render(bool is_frame_finished) {
  const std::scoped_lock lock(mutex_);
  obey_commands();
  if (state_.is_outdated()) {
    return std::nullopt;
  }
  const bool is_done = is_frame_finished && frame_revision_ == revision_;
  end_render(is_done);
  return is_done;
}

void Control::fail_render() {
  const std::scoped_lock lock(mutex_);
  obey_commands();
  end_render(false);
}

void Control::end_render(bool is_done) {
  state_.end_render(is_done);
  if (renderer_ == Renderer::Caller && state_.is_idle()) {
    state_.activity = Activity::Due;
  }
}

} // namespace tandem::render
