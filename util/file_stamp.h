// Telling whether a file is the same as another, or as it was, without reading it.
#pragma once

#include "util/os/file.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

namespace tandem::util {

// Knows its files by any of their names, and those that are missing by where they would be.
class FileSet {
public:
  void insert(const std::filesystem::path &path);
  [[nodiscard]] bool contains(const std::filesystem::path &path) const;

private:
  std::set<std::filesystem::path> places_;
  std::set<std::pair<std::uint64_t, std::uint64_t>> identities_;
};

// While it lives, it stamps each file just before this thread first opens it as an InputFile.
class ReadLog {
public:
  ReadLog();
  ReadLog(const ReadLog &) = delete;
  ReadLog &operator=(const ReadLog &) = delete;
  ~ReadLog();

  static void note(const std::filesystem::path &path);
  // The present one, if it was not opened.
  [[nodiscard]] FileStamp stamp_of(const std::filesystem::path &path) const;

private:
  ReadLog *outer_;
  std::map<std::filesystem::path, FileStamp> stamps_;
};

} // namespace tandem::util
