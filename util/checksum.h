// A quick digest of many bytes: 128 bits of XXH3.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct XXH3_state_s;

namespace tandem::util {

class Checksum {
public:
  static constexpr std::size_t digits = 32;

  Checksum();

  Checksum &add(std::string_view bytes);
  // Throws an InputError if it cannot be read.
  Checksum &add_file(const std::filesystem::path &path);
  // In hexadecimal.
  [[nodiscard]] std::string text() const;

private:
  struct Free {
    void operator()(XXH3_state_s *state) const;
  };
  std::unique_ptr<XXH3_state_s, Free> state_;
};

template <class Items> std::string_view view_bytes(const Items &items) {
  return {reinterpret_cast<const char *>(items.data()), items.size() * sizeof(items[0])};
}

} // namespace tandem::util
