#include "scene/import/assimp/assimp.h"

#include "scene/archive/archive.h"
#include "scene/import/assimp/messages.h"
#include "scene/import/meshes/input_file.h"
#include "util/files.h"
#include "util/os/machine.h"
#include "util/os/process.h"
#include "util/stopwatch.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::scene {
namespace assimp {
namespace {

// For our own part of the helper, which decodes textures of any size.
constexpr double seconds_after_parsing = 600;
constexpr double share_of_memory = 0.9;
constexpr std::size_t max_message_bytes = 1 << 20;

class Supervisor {
public:
  Supervisor(const std::filesystem::path &program, const util::Place &model, AssimpLimits limits,
             util::Log &log)
      : place_(model), limits_(limits), log_(log),
        helper_(program, {{model_variable, model.file}}) {}

  util::SharedMemory wait_for_result() {
    constexpr double check_seconds = 0.02;
    while (!is_done_) {
      // Asked first, so that the helper's last words are still heard.
      const std::optional<std::string> ending = helper_.ending();
      const bool has_spoken = listen();
      if (ending && !has_spoken) {
        fail(fmt::format("Assimp {} on this file, which may be broken", *ending));
      }
      enforce_limits();
      helper_.channel().wait(false, has_spoken ? 0 : check_seconds);
    }
    return helper_.channel().take_attachment();
  }

private:
  [[noreturn]] void fail(const std::string &cause) const { throw util::InputError(place_, cause); }

  bool listen() {
    const std::size_t before = heard_.size();
    helper_.channel().receive_some(heard_);
    const bool has_spoken = heard_.size() > before;
    for (std::size_t end = 0; (end = heard_.find('\0', 1)) != std::string::npos;) {
      take(static_cast<Message>(heard_[0]), heard_.substr(1, end - 1));
      heard_.erase(0, end + 1);
    }
    if (heard_.size() > max_message_bytes) {
      fail("tandem-assimp sent a message with no end");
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
      return;
    case Message::Done:
      is_done_ = true;
      return;
    }
    fail("tandem-assimp is from another version of Tandem");
  }

  void enforce_limits() const {
    if (!is_done_ && watch_.seconds() > limits_.seconds) {
      fail(fmt::format("Assimp took more than {:.0f} s on this file, which may be broken",
                       limits_.seconds));
    }
    if (!is_done_ && helper_.usage().resident_bytes > limits_.resident_bytes) {
      fail(fmt::format("Assimp took more than {:.0f} MiB of memory on this file, which may be "
                       "broken or too large",
                       limits_.resident_bytes / 0x1p20));
    }
  }

  util::Place place_;
  AssimpLimits limits_;
  util::Log &log_;
  util::ChildProcess helper_;
  util::Stopwatch watch_;
  std::string heard_;
  bool is_parsed_ = false;
  bool is_done_ = false;
};

} // namespace
} // namespace assimp

AssimpLimits AssimpLimits::for_file_of(double bytes) {
  return {10 + 2 * bytes / 0x1p20,
          std::min(0x1p30 + 200 * bytes, assimp::share_of_memory * util::usable_memory_bytes())};
}

Scene read_collada(const std::filesystem::path &path, util::Log &log) {
  const auto bytes = static_cast<double>(util::InputFile(path).size());
  return read_collada(path, AssimpLimits::for_file_of(bytes), log);
}

Scene read_collada(const std::filesystem::path &path, AssimpLimits limits, util::Log &log) {
  const util::Place place = {path.string()};
  if (const TextStart start(path);
      !start.is_whole && start.text.find("<COLLADA") == std::string::npos) {
    throw util::InputError(place, "this is not a Collada file: it has no <COLLADA>");
  }
  const std::filesystem::path program = util::installed_file("bin/tandem-assimp");
  if (std::error_code ignored; !std::filesystem::exists(program, ignored)) {
    throw util::InputError(place, fmt::format("Collada needs {}, which is built only where "
                                              "Assimp is installed",
                                              program.string()));
  }
  const util::SharedMemory result =
      assimp::Supervisor(program, place, limits, log).wait_for_result();
  return scene_from_bytes(
      {reinterpret_cast<const char *>(result.bytes().data()), result.bytes().size()}, place, log);
}

} // namespace tandem::scene
