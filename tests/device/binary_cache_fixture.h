#pragma once

#include "device/cache/binary_cache.h"
#include "support/temporary_folder.h"
#include "util/md5.h"

#include <gmock/gmock.h>

namespace tandem::device {

namespace fs = std::filesystem;

class BinaryCacheTest : public testing::Test {
protected:
  void put(const std::string &name, const std::string &content) {
    cache.write(util::md5(name), EntryKind::Verified, name, content);
  }
  [[nodiscard]] std::optional<std::string> get(const std::string &name) const {
    return cache.read(util::md5(name), EntryKind::Verified);
  }
  [[nodiscard]] fs::path file_of(const std::string &name, const char *extension = ".bin") const {
    return cache.folder() / (util::md5(name) + extension);
  }
  static void make_older(const fs::path &path, std::chrono::hours age) {
    fs::last_write_time(path, fs::file_time_type::clock::now() - age);
  }

  void remember(Phase phase, FaultKind kind, double limit = 0) {
    Fault fault(phase, kind, "the reason");
    fault.limit = limit;
    cache.clear();
    cache.remember_fault(util::md5("fault"), "a label", fault);
  }
  [[nodiscard]] std::optional<Fault> recalled(const DriverLimits &limits = {10, 5, 1000}) const {
    try {
      cache.throw_remembered_fault(util::md5("fault"), limits);
      return std::nullopt;
    } catch (const Fault &fault) {
      return fault;
    }
  }

  static constexpr std::size_t max_bytes = 1000000;
  test::TemporaryFolder temporary;
  std::vector<std::string> warnings;
  util::Log log{[this](util::LogLevel, const std::string &line) { warnings.push_back(line); }};
  BinaryCache cache{temporary.path() / "a caché", log, max_bytes};
};

} // namespace tandem::device
