// A session's queue of commands. Any thread posts them, and the one that renders applies them to
// the session's state in that order, at moments of its own choosing.
#pragma once

#include "render/session/state.h"
#include "util/wakeup.h"

#include <exception>
#include <functional>
#include <optional>
#include <thread>
#include <vector>

namespace tandem::render {

struct RenderOutcome {
  bool is_done = false;
  std::exception_ptr failure;
};

// No other code runs under its lock, so it may be called under any lock and from any callback.
class Control {
public:
  // An edit is posted while the scene is still locked, and raises the revision.
  void post(Command command);
  [[nodiscard]] std::uint64_t revision() const;
  [[nodiscard]] std::uint64_t cancel_count() const;
  // One that came while nothing rendered would end the next render.
  void withdraw_cancel();
  [[nodiscard]] bool is_in_background() const;

  // These choose the thread that renders: the caller for one render, or a thread of its own for all
  // that follow. They and the next are as Session's.
  bool render(const std::function<bool()> &one_render);
  void start(std::function<RenderOutcome()> one_render);
  std::optional<bool> wait_for(double seconds);
  // Ends any render in the background, and its thread. It must be called if start() was.
  void close();

  // The rest is for the thread that renders, and first obeys the commands that have come.
  SessionState state();
  // Call it with the scene locked. Returns the scene's revision.
  std::uint64_t begin_frame();
  // Returns whether the picture is done. If an edit has outdated it, returns nothing, and the
  // render goes on.
  std::optional<bool> try_to_end_render(bool is_frame_finished);
  void fail_render();
  // Commands notify it, and so do the devices.
  util::Wakeup &wakeup() { return wakeup_; }

private:
  enum class Renderer : std::uint8_t { Nobody, Caller, Background };

  void serve(const std::function<RenderOutcome()> &one_render);
  // These need the lock.
  void obey_commands();
  void end_render(bool is_done);
  [[nodiscard]] bool has_settled() const;

  util::Wakeup wakeup_;
  std::thread thread_;

  mutable std::mutex mutex_;
  std::vector<Command> commands_;
  SessionState state_;
  std::uint64_t revision_ = 0;
  std::uint64_t cancel_count_ = 0;
  std::uint64_t frame_revision_ = 0;
  Renderer renderer_ = Renderer::Nobody;
  std::thread::id background_;
  std::optional<RenderOutcome> outcome_; // While the thread in the background is idle.
  std::condition_variable settled_;
};

} // namespace tandem::render
