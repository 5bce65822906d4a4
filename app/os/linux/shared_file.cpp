// A sealed memfd, which others open under /proc.
#include "../shared_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace tandem::os {

SharedFile::SharedFile()
    : file_(::memfd_create("tandem-pixels", MFD_CLOEXEC | MFD_ALLOW_SEALING)),
      path_("/proc/" + std::to_string(::getpid()) + "/fd/" + std::to_string(file_)) {
  ::fcntl(static_cast<int>(file_), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_SEAL);
}

SharedFile::~SharedFile() {
  ::munmap(mapping_.data(), mapping_.size());
  ::close(static_cast<int>(file_));
}

std::span<std::byte> SharedFile::room(std::size_t size) {
  if (size > mapping_.size()) {
    // Pages that the system refused only when they were written would end the process.
    void *start =
        ::fallocate(static_cast<int>(file_), 0, 0, static_cast<off_t>(size)) == 0
            ? ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, static_cast<int>(file_), 0)
            : MAP_FAILED;
    if (start == MAP_FAILED) {
      return {};
    }
    ::munmap(mapping_.data(), mapping_.size());
    mapping_ = {static_cast<std::byte *>(start), size};
  }
  return mapping_.first(size);
}

void SharedFile::discard() {
  ::madvise(mapping_.data(), mapping_.size(), MADV_REMOVE);
  ::munmap(mapping_.data(), mapping_.size());
  mapping_ = {};
}

} // namespace tandem::os
