// An entry is the file KEY.EXTENSION: three lines, then the content.
//
//   tandem-cache 1
//   what it is, for people
//   the content's length, and the MD5 of key, label and content
#include "device/cache/binary_cache.h"

#include "util/files.h"
#include "util/md5.h"
#include "util/os/paths.h"
#include "util/os/places.h"
#include "util/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace tandem::device {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::string_view first_line = "tandem-cache 1\n";
constexpr std::array<std::string_view, 3> extensions = {".bin", ".new", ".fault"};
constexpr std::size_t key_length = 32;
constexpr auto fault_lifetime = 7 * 24h;

std::string header_of(const std::string &key, std::string_view label, std::string_view content) {
  return fmt::format("{}{}\n{} {}\n", first_line, label, content.size(),
                     util::md5_of_fields({key, label, content}));
}

struct Parsed {
  std::string label;
  std::string content;
};

std::optional<Parsed> parse(const fs::path &path) {
  std::string bytes;
  try {
    bytes = util::read_file(path);
  } catch (const util::Error &) {
    return std::nullopt;
  }
  const std::size_t label_end = bytes.find('\n', first_line.size());
  const std::size_t header_end = bytes.find('\n', label_end + 1);
  if (label_end == std::string::npos || header_end == std::string::npos) {
    return std::nullopt;
  }
  Parsed parsed = {bytes.substr(first_line.size(), label_end - first_line.size()),
                   bytes.substr(header_end + 1)};
  const bool whole =
      bytes.starts_with(header_of(path.stem().string(), parsed.label, parsed.content));
  return whole ? std::optional(std::move(parsed)) : std::nullopt;
}

// The content of a fault's entry: "STAGE KIND LIMIT", then the reason on a line of its own.
std::optional<Fault> parse_fault(const std::string &content) {
  const std::size_t line_end = content.find('\n');
  const std::vector<std::string> words = util::split(content.substr(0, line_end), " ");
  if (words.size() != 3 || line_end == std::string::npos) {
    return std::nullopt;
  }
  const auto number = [&](std::size_t i) {
    return util::parse_number<std::uint32_t>(words[i]).value_or(0);
  };
  Fault fault(static_cast<Phase>(number(0)), static_cast<FaultKind>(number(1)),
              content.substr(line_end + 1));
  fault.limit = util::parse_number<double>(words[2]).value_or(0);
  fault.remembered = true;
  return fault;
}

// Nothing for a file that is not ours: the folder may be one that the user keeps other things in.
std::optional<EntryKind> kind_of(const fs::path &path) {
  const std::string key = path.stem().string();
  const auto *found = std::find(extensions.begin(), extensions.end(), path.extension().string());
  if (found == extensions.end() || key.size() != key_length ||
      key.find_first_not_of("0123456789abcdef") != std::string::npos) {
    return std::nullopt;
  }
  return static_cast<EntryKind>(found - extensions.begin());
}

struct File {
  fs::path path;
  fs::file_time_type time;
  std::uintmax_t bytes;
};

// Newest first.
std::vector<File> files_in(const fs::path &folder) {
  std::vector<File> files;
  std::error_code error;
  for (const std::string &name : util::names_in(folder, error)) {
    const fs::path path = util::system_path(folder / name);
    std::error_code gone;
    const File file = {path, util::time_of_writing(path), fs::file_size(path, gone)};
    if (!gone && file.time != fs::file_time_type::min()) {
      files.push_back(file);
    }
  }
  std::sort(files.begin(), files.end(),
            [](const File &a, const File &b) { return a.time > b.time; });
  return files;
}

bool is_unfinished(const File &file) {
  return file.path.filename().string().ends_with(util::unfinished_suffix);
}

fs::path default_folder() {
  if (std::string chosen = util::environment_variable("TANDEM_CACHE_DIR"); !chosen.empty()) {
    return chosen;
  }
  return util::user_cache_folder() / "tandem";
}

std::uintmax_t default_size() {
  const auto chosen = util::parse_number<double>(util::environment_variable("TANDEM_CACHE_MB"));
  return static_cast<std::uintmax_t>((chosen > 0.0 && chosen < 1e9 ? *chosen : 1024) * 0x1p20);
}

} // namespace

BinaryCache::BinaryCache(fs::path folder, util::Log &log, std::uintmax_t max_bytes)
    : folder_(folder.empty() ? default_folder() : std::move(folder)), log_(log),
      max_bytes_(max_bytes > 0 ? max_bytes : default_size()) {}

fs::path BinaryCache::path_of(const std::string &key, EntryKind kind) const {
  return folder_ / (key + std::string(extensions[static_cast<std::size_t>(kind)]));
}

std::optional<std::string> BinaryCache::read(const std::string &key, EntryKind kind) const {
  std::optional<Parsed> parsed = parse(path_of(key, kind));
  if (!parsed) {
    return std::nullopt;
  }
  if (kind != EntryKind::Fault) {
    std::error_code read_only;
    fs::last_write_time(util::system_path(path_of(key, kind)), fs::file_time_type::clock::now(),
                        read_only);
  }
  return std::move(parsed->content);
}

void BinaryCache::write(const std::string &key, EntryKind kind, const std::string &label,
                        std::string_view content) {
  util::make_folders(folder_);
  try {
    const std::string one_line = util::join(util::split(label, "\n"), " ");
    const std::string bytes = header_of(key, one_line, content).append(content);
    util::write_file(path_of(key, kind), bytes);
  } catch (const util::Error &failure) {
    const std::string_view message = failure.what();
    log_.warn_once({},
                   fmt::format("cannot write to the cache in {}{}; programs will be built again "
                               "next time. Set TANDEM_CACHE_DIR to use another folder",
                               folder_.string(), message.substr(message.rfind(':'))));
  }
  trim();
}

void BinaryCache::remove(const std::string &key, EntryKind kind) {
  std::error_code ignored;
  fs::remove(util::system_path(path_of(key, kind)), ignored);
}

void BinaryCache::trim() {
  std::uintmax_t total = 0;
  for (const File &file : files_in(folder_)) {
    const auto age = fs::file_time_type::clock::now() - file.time;
    const std::optional<EntryKind> kind = kind_of(file.path);
    const bool expired =
        (kind == EntryKind::Fault && age > fault_lifetime) || (is_unfinished(file) && age > 1h);
    if (expired || (kind && total + file.bytes > max_bytes_)) {
      std::error_code ignored;
      fs::remove(file.path, ignored);
    } else if (kind) {
      total += file.bytes;
    }
  }
}

void BinaryCache::remember_fault(const std::string &key, const std::string &label,
                                 const Fault &fault) {
  if (!fault.remembered && fault.kind != FaultKind::Busy && fault.kind != FaultKind::TooSmall &&
      fault.phase != Phase::Start) {
    write(key, EntryKind::Fault, label,
          fmt::format("{} {} {}\n{}", static_cast<int>(fault.phase), static_cast<int>(fault.kind),
                      fault.limit, fault.what()));
  }
}

void BinaryCache::throw_remembered_fault(const std::string &key, const DriverLimits &limits) const {
  const std::optional<Fault> fault = parse_fault(read(key, EntryKind::Fault).value_or(""));
  const auto written = util::time_of_writing(path_of(key, EntryKind::Fault));
  if (!fault || written < fs::file_time_type::clock::now() - fault_lifetime) {
    return;
  }
  double limit = fault->phase == Phase::Build ? limits.build_seconds : limits.call_seconds;
  limit = fault->phase == Phase::Load ? std::min(limit, limits.build_seconds) : limit;
  const bool has_more_time = fault->kind == FaultKind::Timeout && limit > fault->limit;
  const bool has_more_memory =
      fault->kind == FaultKind::MemoryCeiling && limits.build_bytes > fault->limit;
  if (!has_more_time && !has_more_memory) {
    throw Fault(*fault);
  }
}

util::NumberedLock BinaryCache::lock_for(const std::string &key) const {
  util::make_folders(folder_);
  std::uint32_t number = 0;
  std::from_chars(key.data(), key.data() + std::min<std::size_t>(key.size(), 7), number, 16);
  return {folder_ / ".lock", number};
}

std::vector<CacheEntry> BinaryCache::entries() const {
  std::vector<CacheEntry> entries;
  for (const File &file : files_in(folder_)) {
    if (const auto kind = kind_of(file.path)) {
      const Parsed parsed = parse(file.path).value_or(Parsed{});
      const auto fault = kind == EntryKind::Fault ? parse_fault(parsed.content) : std::nullopt;
      entries.push_back({file.path.stem().string(), *kind, parsed.label,
                         fault ? fmt::format("{}: {}", name_of(fault->phase), fault->what()) : "",
                         file.bytes});
    }
  }
  return entries;
}

std::size_t BinaryCache::clear() {
  std::size_t count = 0;
  for (const File &file : files_in(folder_)) {
    std::error_code error;
    if (kind_of(file.path) || is_unfinished(file)) {
      count += fs::remove(file.path, error) && !is_unfinished(file) ? 1 : 0;
    }
    if (error) {
      throw util::InputError({file.path.string()}, "cannot remove: " + error.message());
    }
  }
  return count;
}

} // namespace tandem::device
