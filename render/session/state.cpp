#include "render/session/state.h"

#include <array>

namespace tandem::render {
namespace {

struct Transitions {
  Activity on_start, on_edit, on_other_devices, on_cancel;
};

const Transitions &transitions_from(Activity activity) {
  using enum Activity;
  // clang-format off
  static constexpr std::array<Transitions, 8> table = {{
      //                       Start             Edit              ChangeDevices     Cancel
      /* Due */               {Due,              Due,              Due,              Cancelled},
      /* Rendering */         {Rendering,        Edited,           Due,              Cancelled},
      /* Edited */            {Edited,           Edited,           Due,              Cancelled},
      /* Cancelled */         {CancelledThenDue, CancelledThenDue, CancelledThenDue, Cancelled},
      /* CancelledThenDue */  {CancelledThenDue, CancelledThenDue, CancelledThenDue, Cancelled},
      /* Stopped */           {Due,              Due,              Due,              Stopped},
      /* Done */              {Done,             Due,              Due,              Done},
      /* Closed */            {Closed,           Closed,           Closed,           Closed},
  }};
  // clang-format on
  return table.at(static_cast<std::size_t>(activity));
}

} // namespace

void SessionState::obey(Command command) {
  const Transitions &next = transitions_from(activity);
  switch (command) {
  case Command::Start:
    activity = next.on_start;
    break;
  case Command::Edit:
    activity = next.on_edit;
    break;
  case Command::ChangeDevices:
    activity = next.on_other_devices;
    break;
  case Command::Cancel:
    activity = next.on_cancel;
    break;
  case Command::Close:
    activity = Activity::Closed;
    break;
  case Command::Pause:
  case Command::Resume:
    is_paused = command == Command::Pause;
    break;
  }
}

void SessionState::end_render(bool is_done) {
  if (activity != Activity::Closed) {
    const bool is_due = is_outdated() || activity == Activity::CancelledThenDue;
    activity = is_done ? Activity::Done : is_due ? Activity::Due : Activity::Stopped;
  }
}

} // namespace tandem::render
