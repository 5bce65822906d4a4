// What all of the C API shares: handles, errors and text.
#pragma once

#include <tandem/tandem.h>
#include <tandem/tandem_c.h>

#include <mutex>

namespace tandem::c {

struct SceneHolder {
  std::mutex mutex;
  std::optional<Scene> scene; // Until a session takes it.
  std::weak_ptr<Session> session;
};

// A handle is a number that is never used twice, so a stale one is always found out. The table is
// the library's only global state. A call keeps what it works on alive, even if the handle is freed
// meanwhile.
using Held = std::variant<std::shared_ptr<SceneHolder>, std::shared_ptr<Session>,
                          std::shared_ptr<const Picture>, std::shared_ptr<Standby>>;
void *add_handle(Held held);
// `kind` is an index of Held. Throws UsageError.
Held find_handle(const void *handle, std::size_t kind, bool removes);

inline auto held_by(const tandem_scene *handle, bool removes = false) {
  return std::get<0>(find_handle(handle, 0, removes));
}
inline auto held_by(const tandem_session *handle, bool removes = false) {
  return std::get<1>(find_handle(handle, 1, removes));
}
inline auto held_by(const tandem_picture *handle, bool removes = false) {
  return std::get<2>(find_handle(handle, 2, removes));
}
inline auto held_by(const tandem_standby *handle, bool removes = false) {
  return std::get<3>(find_handle(handle, 3, removes));
}

inline tandem_picture *handle_for(const Picture &picture) {
  return static_cast<tandem_picture *>(add_handle(std::make_shared<const Picture>(picture)));
}

// Turns whatever is thrown into a status.
tandem_status guarded(const std::function<void()> &work) noexcept;

template <class Pointee> Pointee *given(Pointee *pointer) {
  if (pointer == nullptr) {
    throw UsageError("an argument is NULL");
  }
  return pointer;
}

// For the caller to read, until this thread's next.
void give_text(std::string text, const char **place);
void give_value(const Value &value, tandem_value *place);

template <class Options> Options options_of(const char *json, Options options = {}) {
  if (json != nullptr) {
    options.update(Value::from_json(json));
  }
  return options;
}

Value value_of(tandem_value value);

// Lives while this thread is in one of the host's callbacks.
struct CallbackScope {
  CallbackScope();
  CallbackScope(const CallbackScope &) = delete;
  CallbackScope &operator=(const CallbackScope &) = delete;
  ~CallbackScope();

  static bool is_open();
};

LogCallback log_of(const tandem_callbacks *callbacks);

} // namespace tandem::c
