// Both kinds of lock belong to an open file and not to a process, so they also part its threads.
#include "util/os/locks.h"

#include "util/error.h"
#include "util/file_stamp.h"
#include "util/os/linux/posix.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace tandem::util {

namespace fs = std::filesystem;

FileLock::FileLock(const fs::path &path) {
  const fs::path target = follow_links(path);
  constexpr std::size_t longest_stem = 240;
  name_ = fs::absolute(target).parent_path() /
          ("." + target.filename().string().substr(0, longest_stem) + ".lock");
  // The last holder removes the name, perhaps between its opening and its locking here.
  constexpr int attempts = 8;
  for (int i = 0; i < attempts; i++) {
    file_ = Handle(::open(name_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666));
    if (!file_) {
      file_ = Handle(::open(name_.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC));
    }
    if (::flock(number_of(file_), LOCK_EX | LOCK_NB) != 0) {
      if (errno == EWOULDBLOCK) {
        throw InputError({path.string()}, "another render is using it");
      }
      return;
    }
    if (FileStamp::of(name_).identity == FileStamp::of(name_in_proc(file_)).identity) {
      return;
    }
  }
}

FileLock::~FileLock() {
  ::unlink(name_.c_str());
}

NumberedLock::NumberedLock(const std::filesystem::path &file, std::uint32_t number)
    : file_(::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)), number_(number) {}

bool NumberedLock::try_lock() const {
  struct flock range {};
  range.l_type = F_WRLCK;
  range.l_start = number_;
  range.l_len = 1;
  return ::fcntl(number_of(file_), F_OFD_SETLK, &range) == 0 ||
         (errno != EAGAIN && errno != EACCES);
}

} // namespace tandem::util
