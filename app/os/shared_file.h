// Memory that another program of the same user can open as a file. It ends with its last user.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace tandem::os {

class SharedFile {
public:
  SharedFile();
  SharedFile(const SharedFile &) = delete;
  SharedFile &operator=(const SharedFile &) = delete;
  ~SharedFile();

  // Its first bytes, or none if the system refuses. It never shrinks, so that a reader cannot
  // fault.
  std::span<std::byte> room(std::size_t size);
  [[nodiscard]] const std::string &path() const { return path_; }
  [[nodiscard]] std::size_t size() const { return mapping_.size(); }
  // Gives its pages back. What it held is lost.
  void discard();

private:
  std::intptr_t file_;
  std::string path_;
  std::span<std::byte> mapping_;
};

} // namespace tandem::os
