// A file is written without a name (O_TMPFILE) where that works, so a kill leaves nothing behind.
#include "util/os/file.h"

#include "util/error.h"
#include "util/file_stamp.h"
#include "util/os/linux/posix.h"
#include "util/os/machine.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <random>

namespace tandem::util {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path &path, const std::string &action) {
  const std::string cause = last_system_error();
  throw InputError({path.string()}, action + ": " + cause);
}

[[noreturn]] void fail_to_read(const fs::path &path) {
  const std::error_code error(errno, std::generic_category());
  throw_if_machine_failed(error, path);
  throw InputError({path.string()}, "cannot read: " + error.message());
}

void write_all(const Handle &file, const fs::path &path, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(number_of(file), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) {
      fail(path, "cannot write");
    }
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
}

bool is_stream(const fs::path &path) {
  std::error_code ignored;
  return fs::is_other(fs::status(path, ignored));
}

// Why rename() could not replace a file that may be written; null if it could.
const char *obstacle_to_replacing(const fs::path &path) {
  struct statx file {};
  struct stat folder {};
  if (::statx(AT_FDCWD, path.c_str(), 0, STATX_UID, &file) != 0 ||
      ::stat((path.parent_path() / ".").c_str(), &folder) != 0) {
    return nullptr;
  }
  const uid_t user = ::geteuid();
  if ((folder.st_mode & S_ISVTX) != 0 && user != 0 && user != file.stx_uid &&
      user != folder.st_uid) {
    return "it is another user's, in a folder where only they may replace it";
  }
  constexpr std::uint64_t mount_root = 0x2000; // Of Linux 5.8, which older headers lack.
  if ((file.stx_attributes & mount_root) != 0) {
    return "it is mounted by itself, so it cannot be replaced; mount its folder instead";
  }
  return (file.stx_attributes & STATX_ATTR_APPEND) != 0 ? "it may only be appended to" : nullptr;
}

} // namespace

// Unlike the time of writing, no program can set the time of change.
FileStamp FileStamp::of(const std::filesystem::path &path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) {
    return {};
  }
  return {{status.st_dev, status.st_ino},
          static_cast<std::uint64_t>(status.st_size),
          status.st_ctim.tv_sec * std::int64_t{1000000000} + status.st_ctim.tv_nsec};
}

InputFile::InputFile(const fs::path &path) : path_(path) {
  ReadLog::note(path);
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  file_ = Handle(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!file_ || ::fstat(number_of(file_), &status) != 0) {
    fail_to_read(path);
  }
  if (!S_ISREG(status.st_mode)) {
    throw InputError({path.string()}, "cannot read: it is not a regular file");
  }
  size_ = static_cast<std::size_t>(status.st_size);
}

std::size_t InputFile::read(std::size_t offset, std::span<char> bytes) const {
  std::size_t filled = 0;
  while (filled < bytes.size()) {
    const ssize_t count = ::pread(number_of(file_), &bytes[filled], bytes.size() - filled,
                                  static_cast<off_t>(offset + filled));
    if (count == 0) {
      break;
    }
    if (count < 0 && errno != EINTR) {
      fail_to_read(path_);
    }
    filled += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
  return filled;
}

OutputFile::OutputFile(const fs::path &path) : shown_(path), destination_(follow_links(path)) {
  if (is_stream(path)) {
    file_ = Handle(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!file_) {
      fail(path, "cannot write");
    }
    return;
  }
  std::error_code error;
  const fs::file_status old = fs::status(destination_, error);
  if (fs::is_directory(old)) {
    throw InputError({path.string()}, "cannot write: it is a folder");
  }
  if (::access(destination_.c_str(), W_OK) != 0 && errno != ENOENT) {
    fail(path, "cannot write");
  }
  if (const char *obstacle = obstacle_to_replacing(destination_); obstacle != nullptr) {
    throw InputError({path.string()}, std::string("cannot write: ") + obstacle);
  }
  std::random_device random;
  const std::string name = "." + std::to_string(random()) + std::to_string(random());
  unfinished_ = destination_.parent_path() / (name + std::string(unfinished_suffix));
  file_ = Handle(
      ::open((unfinished_.parent_path() / ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666));
  is_nameless_ = file_ && ::access(name_in_proc(file_).c_str(), F_OK) == 0;
  if (!is_nameless_) {
    file_ = Handle(::open(unfinished_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  }
  if (!file_) {
    fail(path, "cannot write");
  }
  if (fs::exists(old)) {
    // Some file systems have no permissions, so this may fail.
    ::fchmod(number_of(file_), static_cast<mode_t>(old.permissions() & fs::perms::all));
  }
}

OutputFile::~OutputFile() {
  if (!unfinished_.empty()) {
    ::unlink(unfinished_.c_str());
  }
}

void OutputFile::write(std::string_view bytes) {
  size_ += bytes.size();
  if (!unfinished_.empty()) {
    require_file_size(shown_, size_);
  }
  write_all(file_, shown_, bytes);
}

void OutputFile::rewrite(std::size_t offset, std::string_view bytes) {
  ::lseek(number_of(file_), static_cast<off_t>(offset), SEEK_SET);
  write_all(file_, shown_, bytes);
  ::lseek(number_of(file_), 0, SEEK_END);
}

void OutputFile::finish() {
  const auto give_name = [&] {
    return ::linkat(AT_FDCWD, name_in_proc(file_).c_str(), AT_FDCWD, unfinished_.c_str(),
                    AT_SYMLINK_FOLLOW) == 0;
  };
  if (!unfinished_.empty() && (::fsync(number_of(file_)) != 0 || (is_nameless_ && !give_name()) ||
                               ::rename(unfinished_.c_str(), destination_.c_str()) != 0)) {
    fail(shown_, "cannot write");
  }
}

void require_file_size(const fs::path &path, std::size_t bytes) {
  rlimit limit{};
  if (::getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes >= limit.rlim_cur) {
    throw InputError({path.string()},
                     "cannot write: the limit on file size (ulimit -f) is too low");
  }
}

void require_writable(const fs::path &path) {
  if (!is_stream(path)) {
    OutputFile(path).write("a full disk refuses this");
  } else if (::access(path.c_str(), W_OK) != 0) {
    fail(path, "cannot write");
  }
}

} // namespace tandem::util
