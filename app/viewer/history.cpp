#include "history.h"

namespace tandem::viewer {

void History::add(const Edit &edit, const Value &before) {
  if (!is_step_open_ || done_.back().edit.path != edit.path) {
    done_.push_back({edit, before});
  }
  done_.back().edit = edit;
  done_.back().state = ++last_state_;
  undone_.clear();
  is_step_open_ = true;
}

std::optional<Edit> History::undo() {
  if (!can_undo()) {
    return std::nullopt;
  }
  end_step();
  const Step &step = undone_.emplace_back(std::move(done_.back()));
  done_.pop_back();
  return Edit{step.edit.path, step.before};
}

std::optional<Edit> History::redo() {
  if (!can_redo()) {
    return std::nullopt;
  }
  const Step &step = done_.emplace_back(std::move(undone_.back()));
  undone_.pop_back();
  return step.edit;
}

} // namespace tandem::viewer
