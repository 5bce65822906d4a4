// An unfinished file is marked for deletion until it is whole, so a kill leaves nothing behind.
#include "util/os/file.h"

#include "util/error.h"
#include "util/file_stamp.h"
#include "util/os/machine.h"
#include "util/os/paths.h"
#include "util/os/windows/win32.h"

#include <algorithm>
#include <random>
#include <vector>

namespace tandem::util {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_transfer_bytes = 1 << 24;

[[noreturn]] void fail_to_write(const fs::path &path) {
  const std::string cause = last_system_error();
  throw InputError({path.string()}, "cannot write: " + cause);
}

[[noreturn]] void fail_to_read(const fs::path &path) {
  const std::error_code error(static_cast<int>(::GetLastError()), std::system_category());
  const std::string cause = last_system_error();
  throw_if_machine_failed(error, path);
  throw InputError({path.string()}, "cannot read: " + cause);
}

OVERLAPPED position(std::uint64_t offset) {
  OVERLAPPED at{};
  at.Offset = static_cast<DWORD>(offset);
  at.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return at;
}

std::uint64_t joined(DWORD high, DWORD low) {
  return std::uint64_t{high} << 32 | low;
}

// Pipes and devices take no notice of the offset.
void write_all(const Handle &file, const fs::path &path, std::size_t offset,
               std::string_view bytes) {
  for (DWORD count = 0; !bytes.empty(); offset += count, bytes.remove_prefix(count)) {
    OVERLAPPED at = position(offset);
    if (::WriteFile(handle_of(file), bytes.data(), std::min(bytes.size(), max_transfer_bytes),
                    &count, &at) == 0) {
      fail_to_write(path);
    }
  }
}

// Such as NUL, or a named pipe.
bool is_stream(const fs::path &path) {
  return long_name(path).starts_with(LR"(\\.\)");
}

std::wstring follow_links(const fs::path &path) {
  const DWORD attributes = ::GetFileAttributesW(long_name(path).c_str());
  const bool is_link =
      attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
  return is_link ? resolved_path(path).native() : long_name(path);
}

bool set_deleted_on_close(const Handle &file, bool is_deleted) {
  FILE_DISPOSITION_INFO disposition{is_deleted};
  return ::SetFileInformationByHandle(handle_of(file), FileDispositionInfo, &disposition,
                                      sizeof(disposition)) != 0;
}

// Unlike MoveFileExW(), this replaces a file that is being read. Not every file system has it.
bool rename_as_posix_does(const Handle &file, const std::wstring &name) {
  constexpr auto file_rename_info_ex = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  constexpr DWORD replace_with_posix_semantics = 3;
  struct Header {
    DWORD flags;
    HANDLE folder;
    DWORD name_bytes;
    wchar_t name[1];
  };
  std::vector<std::byte> bytes(sizeof(Header) + name.size() * sizeof(wchar_t));
  auto *header = new (bytes.data()) Header{replace_with_posix_semantics, nullptr,
                                           static_cast<DWORD>(name.size() * sizeof(wchar_t))};
  name.copy(reinterpret_cast<wchar_t *>(&bytes[offsetof(Header, name)]), name.size());
  return ::SetFileInformationByHandle(handle_of(file), file_rename_info_ex, header, bytes.size()) !=
         0;
}

// Virus scanners and thumbnails hold a file for a moment.
bool move_patiently(const fs::path &from, const fs::path &to) {
  constexpr int attempts = 100;
  constexpr DWORD pause_milliseconds = 20;
  for (int i = 1; ::MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; i++) {
    const DWORD error = ::GetLastError();
    if (i == attempts || (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION)) {
      return false;
    }
    ::Sleep(pause_milliseconds);
  }
  return true;
}

// Some file systems have no access lists, so this may fail.
void copy_access_list(const fs::path &from, const fs::path &to) {
  DWORD size = 0;
  ::GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<std::byte> list(size);
  if (size > 0 &&
      ::GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, list.data(), size, &size) != 0) {
    ::SetFileSecurityW(to.c_str(), DACL_SECURITY_INFORMATION, list.data());
  }
}

} // namespace

FileStamp FileStamp::of(const fs::path &path) {
  const Handle file =
      open_shared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  BY_HANDLE_FILE_INFORMATION facts{};
  FILE_BASIC_INFO times{};
  if (!file || ::GetFileInformationByHandle(handle_of(file), &facts) == 0 ||
      ::GetFileInformationByHandleEx(handle_of(file), FileBasicInfo, &times, sizeof(times)) == 0) {
    return {};
  }
  // FAT keeps no time of change.
  const LARGE_INTEGER changed =
      times.ChangeTime.QuadPart != 0 ? times.ChangeTime : times.LastWriteTime;
  return {{facts.dwVolumeSerialNumber, joined(facts.nFileIndexHigh, facts.nFileIndexLow)},
          joined(facts.nFileSizeHigh, facts.nFileSizeLow),
          nanoseconds_since_1970(changed)};
}

InputFile::InputFile(const fs::path &path) : path_(path) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!is_stream(path)) {
    ReadLog::note(path);
    file_ = open_shared(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (!file_ || ::GetFileInformationByHandle(handle_of(file_), &facts) == 0) {
      fail_to_read(path);
    }
  }
  if (!file_ || (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
    throw InputError({path.string()}, "cannot read: it is not a regular file");
  }
  size_ = joined(facts.nFileSizeHigh, facts.nFileSizeLow);
}

std::size_t InputFile::read(std::size_t offset, std::span<char> bytes) const {
  std::size_t filled = 0;
  for (DWORD count = 1; filled < bytes.size() && count > 0; filled += count) {
    OVERLAPPED at = position(offset + filled);
    if (::ReadFile(handle_of(file_), &bytes[filled],
                   std::min(bytes.size() - filled, max_transfer_bytes), &count, &at) == 0 &&
        ::GetLastError() != ERROR_HANDLE_EOF) {
      fail_to_read(path_);
    }
  }
  return filled;
}

OutputFile::OutputFile(const fs::path &path) : shown_(path) {
  if (is_stream(path)) {
    file_ = open_shared(path, GENERIC_WRITE, OPEN_EXISTING);
    if (!file_) {
      fail_to_write(path);
    }
    return;
  }
  const std::wstring whole = follow_links(path);
  destination_ = whole;
  // NTFS would take what follows for the name of a hidden stream.
  if (whole.find(L':', whole.rfind(L'\\')) != std::wstring::npos) {
    throw InputError({path.string()}, "cannot write: a file's name cannot hold a colon");
  }
  if (const DWORD old = ::GetFileAttributesW(whole.c_str()); old != INVALID_FILE_ATTRIBUTES) {
    if ((old & FILE_ATTRIBUTE_DIRECTORY) != 0) {
      throw InputError({path.string()}, "cannot write: it is a folder");
    }
    if ((old & FILE_ATTRIBUTE_READONLY) != 0) {
      throw InputError({path.string()}, "cannot write: it is read-only");
    }
  } else if (::GetLastError() != ERROR_FILE_NOT_FOUND) {
    fail_to_write(path);
  }
  std::random_device random;
  const std::string name = "." + std::to_string(random()) + std::to_string(random());
  unfinished_ =
      whole.substr(0, whole.rfind(L'\\') + 1) + to_wide(name + std::string(unfinished_suffix));
  file_ = open_shared(unfinished_, GENERIC_WRITE | DELETE, CREATE_NEW);
  if (!file_) {
    fail_to_write(path);
  }
  copy_access_list(destination_, unfinished_);
  is_nameless_ = set_deleted_on_close(file_, true);
}

OutputFile::~OutputFile() {
  if (!unfinished_.empty()) {
    ::DeleteFileW(unfinished_.c_str());
  }
}

void OutputFile::write(std::string_view bytes) {
  write_all(file_, shown_, size_, bytes);
  size_ += bytes.size();
}

void OutputFile::rewrite(std::size_t offset, std::string_view bytes) {
  write_all(file_, shown_, offset, bytes);
}

void OutputFile::finish() {
  if (unfinished_.empty()) {
    return;
  }
  if (::FlushFileBuffers(handle_of(file_)) == 0 ||
      (is_nameless_ && !set_deleted_on_close(file_, false))) {
    fail_to_write(shown_);
  }
  const bool is_renamed = rename_as_posix_does(file_, destination_);
  file_ = Handle();
  if (!is_renamed && !move_patiently(unfinished_, destination_)) {
    // Most programs that have the old file open forbid this. The new one may have taken hours.
    const std::string cause = last_system_error();
    fs::path kept = std::exchange(unfinished_, {});
    // Under one name, so that saves which keep failing do not fill the disk.
    if (const fs::path latest = fs::path(destination_) += unfinished_suffix;
        move_patiently(kept, latest)) {
      kept = latest;
    }
    throw InputError({shown_.string()}, "cannot replace it: " + cause +
                                            ". The new file is whole, and beside it as " +
                                            kept.filename().string());
  }
}

// Windows has no such limit.
void require_file_size(const fs::path & /*path*/, std::size_t /*bytes*/) {}

void require_writable(const fs::path &path) {
  if (!is_stream(path)) {
    OutputFile(path).write("a full disk refuses this");
  }
}

} // namespace tandem::util
