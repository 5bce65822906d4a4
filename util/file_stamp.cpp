#include "util/file_stamp.h"

#include "util/os/paths.h"

namespace tandem::util {
namespace {

thread_local ReadLog *current_read_log = nullptr;

} // namespace

void FileSet::insert(const std::filesystem::path &path) {
  places_.insert(resolved_path(path));
  if (const FileStamp stamp = FileStamp::of(path); stamp.identity.second != 0) {
    identities_.insert(stamp.identity);
  }
}

bool FileSet::contains(const std::filesystem::path &path) const {
  return identities_.contains(FileStamp::of(path).identity) ||
         places_.contains(resolved_path(path));
}

ReadLog::ReadLog() : outer_(std::exchange(current_read_log, this)) {}

ReadLog::~ReadLog() {
  current_read_log = outer_;
}

void ReadLog::note(const std::filesystem::path &path) {
  if (current_read_log != nullptr) {
    current_read_log->stamps_.try_emplace(resolved_path(path), FileStamp::of(path));
  }
}

FileStamp ReadLog::stamp_of(const std::filesystem::path &path) const {
  const auto found = stamps_.find(resolved_path(path));
  return found != stamps_.end() ? found->second : FileStamp::of(path);
}

} // namespace tandem::util
