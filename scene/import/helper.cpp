#include "scene/import/helper.h"

#include "scene/import/helper_side.h"
#include "util/os/machine.h"
#include "util/os/paths.h"
#include "util/stopwatch.h"

#include <fmt/format.h>

namespace tandem::scene {
namespace helper {
namespace {

// For our own part of the helper, which decodes textures of any size.
constexpr double seconds_after_parsing = 600;
constexpr double share_of_memory = 0.9;
constexpr std::size_t max_message_bytes = 1 << 20;

class Supervisor {
public:
  Supervisor(const std::filesystem::path &program, const HelperJob &job, util::Log &log)
      : job_(job), limits_(job.limits), log_(log),
        helper_(program, {{file_variable, job.file.file}}) {}

  util::SharedMemory wait_for_result() {
    constexpr double check_seconds = 0.02;
    helper_.limit_growth(2 * limits_.resident_bytes);
    if (job_.input != nullptr) {
      tell(helper_.channel(), Message::Done, "", job_.input);
    }
    while (!is_done_) {
      // Asked first, so that the helper's last words are still heard.
      const std::optional<std::string> ending = helper_.ending();
      const bool has_spoken = listen();
      if (ending && !has_spoken) {
        fail(fmt::format("{} {} on this file, which may be broken", job_.library, *ending));
      }
      enforce_limits();
      helper_.channel().wait(false, has_spoken ? 0 : check_seconds);
    }
    return helper_.channel().take_attachment();
  }

private:
  [[noreturn]] void fail(const std::string &cause) const {
    throw util::InputError(job_.file, cause);
  }

  bool listen() {
    const std::size_t before = heard_.size();
    helper_.channel().receive_some(heard_);
    const bool has_spoken = heard_.size() > before;
    for (std::size_t end = 0; (end = heard_.find('\0', 1)) != std::string::npos;) {
      take(static_cast<Message>(heard_[0]), heard_.substr(1, end - 1));
      heard_.erase(0, end + 1);
    }
    if (heard_.size() > max_message_bytes) {
      fail(fmt::format("{} sent a message with no end", job_.program));
    }
    return has_spoken;
  }

  void take(Message kind, const std::string &text) {
    switch (kind) {
    case Message::Info:
      return log_.info(text);
    case Message::Warning:
      return log_.warn(text);
    case Message::Error:
      throw util::InputError({}, text);
    case Message::Parsed:
      limits_ = {limits_.seconds + (is_parsed_ ? 0 : seconds_after_parsing),
                 share_of_memory * util::usable_memory_bytes()};
      is_parsed_ = true;
      helper_.limit_growth(2 * limits_.resident_bytes);
      return;
    case Message::Done:
      is_done_ = true;
      return;
    }
    fail(fmt::format("{} is from another version of Tandem", job_.program));
  }

  void enforce_limits() const {
    if (!is_done_ && watch_.seconds() > limits_.seconds) {
      fail(fmt::format("{} took more than {:.0f} s on this file, which may be broken", job_.library,
                       limits_.seconds));
    }
    if (!is_done_ && helper_.usage().resident_bytes > limits_.resident_bytes) {
      fail(fmt::format("{} took more than {:.0f} MiB of memory on this file, which may be "
                       "broken or too large",
                       job_.library, limits_.resident_bytes / 0x1p20));
    }
  }

  const HelperJob &job_;
  HelperLimits limits_;
  util::Log &log_;
  util::ChildProcess helper_;
  util::Stopwatch watch_;
  std::string heard_;
  bool is_parsed_ = false;
  bool is_done_ = false;
};

} // namespace
} // namespace helper

HelperLimits HelperLimits::for_file_of(double bytes) {
  return {10 + 2 * bytes / 0x1p20,
          std::min(0x1p30 + 200 * bytes, helper::share_of_memory * util::usable_memory_bytes())};
}

util::SharedMemory run_helper(const HelperJob &job, util::Log &log) {
  const std::filesystem::path program = util::installed_program(job.program);
  if (!util::file_exists(program)) {
    throw util::InputError(
        job.file, fmt::format("reading it needs {}, which is built only where {} is installed",
                              program.string(), job.library));
  }
  return helper::Supervisor(program, job, log).wait_for_result();
}

} // namespace tandem::scene
