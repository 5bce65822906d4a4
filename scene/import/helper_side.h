// What a helper of scene/import/helper.h says to the host, and its main().
#pragma once

#include "util/files.h"
#include "util/log.h"
#include "util/os/process.h"

#include <algorithm>

namespace tandem::scene::helper {

// The helper's environment names the file that it reads.
inline constexpr const char *file_variable = "TANDEM_HELPER_FILE";

// The first byte of a message. Text follows, and a zero byte ends it.
enum class Message : char {
  Info = 'i',
  Warning = 'w',
  Error = 'e',  // The text names the file.
  Parsed = 'p', // The library has done its part.
  Done = 'd',   // The result comes with it, in shared memory.
};

inline void tell(util::Channel &host, Message kind, std::string_view text = {},
                 const util::SharedMemory *attachment = nullptr) {
  constexpr std::size_t longest = 8192;
  std::string bytes = static_cast<char>(kind) + std::string(text.substr(0, longest));
  std::replace(bytes.begin(), bytes.end(), '\0', '?');
  bytes += '\0';
  while (!bytes.empty() && !host.is_closed()) {
    host.wait(true, 1);
    const std::size_t sent = host.send_some(bytes, attachment);
    attachment = sent > 0 ? nullptr : attachment;
    bytes.erase(0, sent);
  }
}

// HelperJob::input.
inline util::SharedMemory receive_input(util::Channel &host) {
  for (std::string heard; heard.empty() && !host.is_closed(); host.receive_some(heard)) {
    host.wait(false, 1);
  }
  return host.take_attachment();
}

// Tells the host what `read(host, place, log)` returns, logs or throws.
template <class Read> void serve(const Read &read) {
  util::Channel host = util::connect_to_parent();
  const util::Place place = {util::environment_variable(file_variable)};
  util::Log log([&](util::LogLevel level, const std::string &text) {
    if (level != util::LogLevel::Debug) {
      tell(host, level == util::LogLevel::Info ? Message::Info : Message::Warning, text);
    }
  });
  try {
    const util::SharedMemory result = read(host, place, log);
    tell(host, Message::Done, "", &result);
  } catch (const std::exception &error) {
    const std::string cause = error.what();
    tell(host, Message::Error, cause.starts_with(place.file) ? cause : place.describe(cause));
  }
}

} // namespace tandem::scene::helper
