// The edits that can be undone and redone.
#pragma once

#include <tandem/scene.h>

#include <optional>

namespace tandem::viewer {

struct Edit {
  std::string path;
  Value value;
};

class History {
public:
  // Until end_step(), edits of one path are one step, as those of a drag should be.
  void add(const Edit &edit, const Value &before);
  void end_step() { is_step_open_ = false; }

  // What to set, if there is such a step.
  std::optional<Edit> undo();
  std::optional<Edit> redo();
  [[nodiscard]] bool can_undo() const { return !done_.empty(); }
  [[nodiscard]] bool can_redo() const { return !undone_.empty(); }

  // Equal numbers stand for equal scenes, and zero for the one that was opened.
  [[nodiscard]] int state() const { return done_.empty() ? 0 : done_.back().state; }

private:
  struct Step {
    Edit edit;
    Value before;
    int state;
  };

  std::vector<Step> done_;
  std::vector<Step> undone_;
  int last_state_ = 0;
  bool is_step_open_ = false;
};

} // namespace tandem::viewer
