#include "handles.h"

using namespace tandem;
using namespace tandem::c;

namespace {

std::vector<ViewEdits> edits_of(const Value &views) {
  std::vector<ViewEdits> all;
  for (const Value &view : views.list()) {
    ViewEdits &edits = all.emplace_back();
    for (const Value &edit : view.list()) {
      edits.emplace_back(edit["path"].text(), edit["value"]);
    }
  }
  return all;
}

Value describe(RenderedView &view) {
  Record labels;
  for (auto &[name, label] : view.labels) {
    labels[name] = label.ids.empty() ? Value(std::move(label.values)) : Value(std::move(label.ids));
  }
  List instances;
  for (const LabelledInstance &instance : view.instances) {
    instances.emplace_back(Record{{"id", instance.id},
                                  {"name", instance.name},
                                  {"class_id", instance.class_id},
                                  {"class_name", instance.class_name}});
  }
  Record record = {{"index", view.index}, {"camera", view.camera}, {"instances", instances}};
  record["labels"] = std::move(labels);
  return record;
}

} // namespace

tandem_status tandem_session_render_views(tandem_session *session, tandem_value views,
                                          const char *labels, tandem_view_callback callback,
                                          void *user) {
  bool is_done = false;
  const tandem_status status = guarded([&] {
    bool is_stopped = false;
    const auto tell = [&](const tandem_picture *picture, const tandem_value *view) {
      const CallbackScope scope;
      is_stopped = is_stopped || given(callback)(user, picture, view) != 0;
      return is_stopped;
    };
    ViewOptions options = {.should_stop = [&] { return tell(nullptr, nullptr); }};
    const Value names = Value::from_json(labels != nullptr ? labels : "[]");
    for (const Value &name : names.list()) {
      options.labels.push_back(name.text());
    }
    const auto take = [&](RenderedView view) {
      std::string payload;
      const std::string json = describe(view).to_json(&payload);
      const tandem_value value = {json.c_str(), payload.data(), payload.size()};
      tandem_picture *lent = handle_for(view.picture);
      tell(lent, &value);
      tandem_picture_free(lent);
    };
    is_done = held_by(session)->render_views(edits_of(value_of(views)), take, options);
  });
  return status != TANDEM_OK || is_done ? status : TANDEM_CANCELLED;
}
