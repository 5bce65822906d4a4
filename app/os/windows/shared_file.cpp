// A temporary file, which Windows keeps in memory while it can. Whoever opens it must share
// deletion.
#include "../shared_file.h"

#include "win32.h"

#include <filesystem>
#include <random>

namespace tandem::os {
namespace {

HANDLE handle_of(std::intptr_t file) {
  return reinterpret_cast<HANDLE>(file);
}

} // namespace

SharedFile::SharedFile() {
  std::random_device random;
  std::error_code ignored;
  const std::filesystem::path name =
      std::filesystem::temp_directory_path(ignored) /
      ("tandem-pixels-" + std::to_string(::GetCurrentProcessId()) + "-" + std::to_string(random()));
  path_ = name.string();
  file_ = reinterpret_cast<std::intptr_t>(
      ::CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE,
                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, CREATE_NEW,
                    FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
}

SharedFile::~SharedFile() {
  ::UnmapViewOfFile(mapping_.data());
  CloseUnlessInvalid()(handle_of(file_));
}

std::span<std::byte> SharedFile::room(std::size_t size) {
  if (size > mapping_.size()) {
    const ULARGE_INTEGER bytes{.QuadPart = size};
    const UniqueHandle section(handle_of(file_) == INVALID_HANDLE_VALUE
                                   ? nullptr
                                   : ::CreateFileMappingW(handle_of(file_), nullptr, PAGE_READWRITE,
                                                          bytes.HighPart, bytes.LowPart, nullptr));
    void *start = section ? ::MapViewOfFile(section.get(), FILE_MAP_WRITE, 0, 0, size) : nullptr;
    if (start == nullptr) {
      return {};
    }
    ::UnmapViewOfFile(mapping_.data());
    mapping_ = {static_cast<std::byte *>(start), size};
  }
  return mapping_.first(size);
}

// This fails while a reader has it mapped, and then the pages stay.
void SharedFile::discard() {
  ::UnmapViewOfFile(mapping_.data());
  mapping_ = {};
  ::SetEndOfFile(handle_of(file_));
}

} // namespace tandem::os
