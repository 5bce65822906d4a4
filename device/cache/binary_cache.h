// The folder of OpenCL binaries, and of faults that should not be waited for again.
// Any number of threads and processes may share it. Trouble with it never fails a render.
#pragma once

#include "device/fault.h"
#include "util/log.h"
#include "util/os/locks.h"

#include <vector>

#include <optional>

namespace tandem::device {

enum class EntryKind {
  Verified,   // A binary that has loaded back and passed a self-test.
  Unverified, // A binary that has only been built.
  Fault,
};

struct CacheEntry {
  std::string key;
  EntryKind kind = EntryKind::Verified;
  std::string label;  // Empty if the entry is damaged.
  std::string reason; // Of a fault.
  std::uintmax_t bytes = 0;
};

class BinaryCache {
public:
  // An empty `folder` means $TANDEM_CACHE_DIR, or else "tandem" in the XDG cache folder. When the
  // entries outgrow `max_bytes`, those used longest ago go; zero means $TANDEM_CACHE_MB, or 1 GiB.
  BinaryCache(std::filesystem::path folder, util::Log &log, std::uintmax_t max_bytes = 0);

  [[nodiscard]] const std::filesystem::path &folder() const { return folder_; }

  // Nothing if the entry is absent or damaged.
  [[nodiscard]] std::optional<std::string> read(const std::string &key, EntryKind kind) const;
  void write(const std::string &key, EntryKind kind, const std::string &label,
             std::string_view content);
  void remove(const std::string &key, EntryKind kind);

  // Does nothing for a fault that says nothing about the driver, or is itself remembered.
  void remember_fault(const std::string &key, const std::string &label, const Fault &fault);
  // Unless it has expired, or `limits` are now wider than the one that was exceeded.
  void throw_remembered_fault(const std::string &key, const DriverLimits &limits) const;

  // For building each key only once at a time.
  [[nodiscard]] util::NumberedLock lock_for(const std::string &key) const;

  [[nodiscard]] std::vector<CacheEntry> entries() const;
  // Removes entries and nothing else, and returns how many. Throws util::Error if one stays.
  std::size_t clear();

private:
  [[nodiscard]] std::filesystem::path path_of(const std::string &key, EntryKind kind) const;
  void trim();

  std::filesystem::path folder_;
  util::Log &log_;
  std::uintmax_t max_bytes_;
};

} // namespace tandem::device
