#include "util/file_stamp.h"

namespace tandem::util {
namespace {

thread_local ReadLog *current_read_log = nullptr;

std::filesystem::path place_of(const std::filesystem::path &path) {
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::absolute(path, error);
  const std::filesystem::path place = std::filesystem::weakly_canonical(whole, error);
  return error ? whole : place;
}

} // namespace

void FileSet::insert(const std::filesystem::path &path) {
  places_.insert(place_of(path));
  if (const FileStamp stamp = FileStamp::of(path); stamp.identity.second != 0) {
    identities_.insert(stamp.identity);
  }
}

bool FileSet::contains(const std::filesystem::path &path) const {
  return identities_.contains(FileStamp::of(path).identity) || places_.contains(place_of(path));
}

ReadLog::ReadLog() : outer_(std::exchange(current_read_log, this)) {}

ReadLog::~ReadLog() {
  current_read_log = outer_;
}

void ReadLog::note(const std::filesystem::path &path) {
  if (current_read_log != nullptr) {
    current_read_log->stamps_.try_emplace(place_of(path), FileStamp::of(path));
  }
}

FileStamp ReadLog::stamp_of(const std::filesystem::path &path) const {
  const auto found = stamps_.find(place_of(path));
  return found != stamps_.end() ? found->second : FileStamp::of(path);
}

} // namespace tandem::util
