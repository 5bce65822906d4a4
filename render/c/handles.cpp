#include "handles.h"

#include <unordered_map>

namespace tandem::c {
namespace {

struct Table {
  std::mutex mutex;
  std::uintptr_t next = 0x7a4d0000;
  std::unordered_map<std::uintptr_t, Held> entries;
};

// Never destroyed: a session that the host forgot must not be waited for when it exits.
Table &table() {
  static auto *const all = new Table;
  return *all;
}

thread_local int callbacks_running = 0;
thread_local std::string last_error;
thread_local std::string given_text;
thread_local std::string given_payload;

tandem_status failed(tandem_status status, const char *message) noexcept {
  try {
    last_error = message;
  } catch (const std::bad_alloc &) {
    last_error.clear();
  }
  return status;
}

} // namespace

void *add_handle(Held held) {
  const std::scoped_lock lock(table().mutex);
  const std::uintptr_t number = table().next += alignof(std::max_align_t);
  table().entries.emplace(number, std::move(held));
  return reinterpret_cast<void *>(number); // NOLINT(performance-no-int-to-ptr)
}

Held find_handle(const void *handle, std::size_t kind, bool removes) {
  constexpr std::array kinds = {"scene", "session", "picture", "standby"};
  const std::scoped_lock lock(table().mutex);
  const auto entry = table().entries.find(reinterpret_cast<std::uintptr_t>(handle));
  if (entry == table().entries.end() || entry->second.index() != kind) {
    throw UsageError(std::string("the handle is not a ") + kinds.at(kind) +
                     "'s, or has been freed");
  }
  return removes ? std::move(table().entries.extract(entry).mapped()) : entry->second;
}

tandem_status guarded(const std::function<void()> &work) noexcept {
  try {
    work();
    return TANDEM_OK;
  } catch (const UsageError &error) {
    return failed(TANDEM_USAGE_ERROR, error.what());
  } catch (const FileError &error) {
    return failed(TANDEM_FILE_ERROR, error.what());
  } catch (const DeviceError &error) {
    return failed(TANDEM_DEVICE_ERROR, error.what());
  } catch (const std::bad_alloc &) {
    return failed(TANDEM_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception &error) {
    return failed(TANDEM_ERROR, error.what());
  } catch (...) {
    return failed(TANDEM_ERROR, "a callback threw");
  }
}

void give_text(std::string text, const char **place) {
  given_text = std::move(text);
  *given(place) = given_text.c_str();
}

void give_value(const Value &value, tandem_value *place) {
  given_payload = {};
  give_text(value.to_json(&given_payload), &given(place)->json);
  place->payload = given_payload.data();
  place->payload_size = given_payload.size();
}

Value value_of(tandem_value value) {
  const auto *bytes = static_cast<const char *>(value.payload_size > 0 ? given(value.payload) : "");
  return Value::from_json(given(value.json), {bytes, value.payload_size});
}

CallbackScope::CallbackScope() {
  callbacks_running++;
}

CallbackScope::~CallbackScope() {
  callbacks_running--;
}

bool CallbackScope::is_open() {
  return callbacks_running > 0;
}

LogCallback log_of(const tandem_callbacks *callbacks) {
  if (callbacks == nullptr || callbacks->log == nullptr) {
    return {};
  }
  return [copy = *callbacks](LogLevel level, const std::string &message) {
    copy.log(copy.user, static_cast<int>(level), message.c_str());
  };
}

} // namespace tandem::c

using namespace tandem;
using namespace tandem::c;

const char *tandem_version() {
  return version();
}

int tandem_c_api_version() {
  return TANDEM_C_API_VERSION;
}

const char *tandem_last_error() {
  return last_error.c_str();
}

tandem_status tandem_list_devices(const char **json) {
  return guarded([&] { give_text(to_json(list_devices()), json); });
}

tandem_status tandem_node_types(const char **json) {
  return guarded([&] { give_text(node_types().to_json(), json); });
}
