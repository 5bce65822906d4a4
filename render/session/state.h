// What a session is doing, and what each command does to that: a finite state machine.
#pragma once

#include <cstdint>

namespace tandem::render {

enum class Command : std::uint8_t {
  Start,
  Edit,          // The scene or the options have changed.
  ChangeDevices, // The same, and the present devices are no longer wanted.
  Pause,
  Resume,
  Cancel,
  Close,
};

enum class Activity : std::uint8_t {
  Due,              // A render is to begin, in place of any that is running.
  Rendering,        // The scene as it is.
  Edited,           // Rendering the scene as it was. An interactive session shows it once first.
  Cancelled,        // The render that is running or due is to end unfinished.
  CancelledThenDue, // The same, and a start or an edit came after the cancel.
  Stopped,          // The last render was cancelled, or failed.
  Done,             // The picture is finished, and shows every edit.
  Closed,
};

struct SessionState {
  // A session that was not started in the background is always due: so a cancel ends its next
  // render().
  Activity activity = Activity::Due;
  bool is_paused = false;

  void obey(Command command);
  // `is_done` if it finished a picture that shows every edit.
  void end_render(bool is_done);

  [[nodiscard]] bool is_idle() const {
    return activity == Activity::Stopped || activity == Activity::Done;
  }
  // Whether the render that is running is to be followed by another of a newer scene.
  [[nodiscard]] bool is_outdated() const {
    return activity == Activity::Due || activity == Activity::Edited;
  }
};

} // namespace tandem::render
