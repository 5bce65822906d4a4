// Helper processes, in which code runs that may crash or hang. Failures are util::Error.
#pragma once

#include "util/os/channel.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace tandem::util {

// The name of its file, as this system forms it.
std::string program_file_name(const std::string &stem);

struct ProcessUsage {
  double resident_bytes = 0; // With its children.
  std::uint64_t page_faults = 0;
};

// A child, in the C locale. Destroying this kills it and all that it started.
class ChildProcess {
public:
  ChildProcess(const std::filesystem::path &program,
               const std::map<std::string, std::string> &environment_changes);
  ChildProcess(const ChildProcess &) = delete;
  ChildProcess &operator=(const ChildProcess &) = delete;
  ~ChildProcess();

  Channel &channel() { return channel_; }
  [[nodiscard]] int id() const { return id_; }
  // "died with SIGSEGV" or "exited with status 1"; nothing while it runs.
  [[nodiscard]] std::optional<std::string> ending() const;
  [[nodiscard]] ProcessUsage usage() const;
  // From now on, the system refuses it more than this on top of what it has; zero ends that. Only
  // Windows does, where what is paged out escapes usage().
  void limit_growth(double bytes) const;
  // The end of what it has printed. Call often enough that its pipe does not fill.
  const std::string &output();
  void kill();

private:
  struct Handles; // Each system has its own.

  int id_ = 0;
  Channel channel_;
  std::unique_ptr<Handles> handles_;
  std::string output_;
};

// In a ChildProcess: the other end of channel(). From then on, the process ends with its parent.
Channel connect_to_parent();

} // namespace tandem::util
