// Commands at exact moments of a render. The test plays the render, so nothing depends on timing.
#include "render/session/control.h"

#include <gtest/gtest.h>

namespace tandem::render {
namespace {

using Outcomes = std::vector<bool>;

// Whether each render was done, when these come just as the first has finished its frame.
Outcomes outcomes_after(const std::vector<Command> &commands) {
  Control control;
  Outcomes outcomes;
  std::vector<Command> coming = commands;
  control.start([&] {
    std::optional<bool> is_done;
    while (!is_done) {
      control.begin_frame();
      const bool is_finished = control.state().activity == Activity::Rendering;
      for (const Command command : std::exchange(coming, {})) {
        control.post(command);
      }
      is_done = control.try_to_end_render(is_finished);
    }
    outcomes.push_back(*is_done);
    return RenderOutcome{*is_done};
  });
  const std::optional<bool> last = control.wait_for(1e3);
  control.close();
  EXPECT_EQ(last, std::optional<bool>(outcomes.back()));
  return outcomes;
}

TEST(Control, AnEditRestartsTheRenderWithoutEndingIt) {
  EXPECT_EQ(outcomes_after({Command::Edit}), Outcomes{true});
  EXPECT_EQ(outcomes_after({Command::ChangeDevices, Command::Edit}), Outcomes{true});
}

TEST(Control, ACancelComesTooLateForAPictureThatShowsEveryEdit) {
  EXPECT_EQ(outcomes_after({Command::Cancel}), Outcomes{true});
  EXPECT_EQ(outcomes_after({Command::Cancel, Command::Start}), Outcomes{true});
  EXPECT_EQ(outcomes_after({Command::Edit, Command::Cancel}), Outcomes{false});
}

TEST(Control, TheLastOfACancelAndAStartOrEditDecides) {
  EXPECT_EQ(outcomes_after({Command::Cancel, Command::Edit}), (Outcomes{false, true}));
  EXPECT_EQ(outcomes_after({Command::Edit, Command::Cancel, Command::Start}),
            (Outcomes{false, true}));
  EXPECT_EQ(outcomes_after({Command::Cancel, Command::Edit, Command::Cancel}), Outcomes{false});
}

TEST(Control, ACancelBeforeARenderEndsThatOneAlone) {
  Control control;
  const auto render = [&] {
    control.begin_frame();
    const bool is_finished = control.state().activity == Activity::Rendering;
    return control.try_to_end_render(is_finished) == true;
  };
  control.post(Command::Cancel);
  control.post(Command::Edit);
  EXPECT_FALSE(control.render(render));
  EXPECT_TRUE(control.render(render));
  EXPECT_EQ(control.revision(), 1);
}

} // namespace
} // namespace tandem::render
