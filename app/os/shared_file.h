// Memory that another program of the same user can open as a file. It ends with its last user.
#pragma once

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
  [[nodiscard]] std::string path() const;
  [[nodiscard]] std::size_t size() const { return mapping_.size(); }
  // Gives its pages back. They then read as zeros.
  void discard();

private:
  int file_;
  std::span<std::byte> mapping_;
};

} // namespace tandem::os
