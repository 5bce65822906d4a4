#include "util/checksum.h"

#include "util/files.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <new>

namespace tandem::util {

void Checksum::Free::operator()(XXH3_state_s *state) const {
  XXH3_freeState(state);
}

Checksum::Checksum() : state_(XXH3_createState()) {
  if (!state_) {
    throw std::bad_alloc();
  }
  XXH3_128bits_reset(state_.get());
}

Checksum &Checksum::add(std::string_view bytes) {
  XXH3_128bits_update(state_.get(), bytes.data(), bytes.size());
  return *this;
}

Checksum &Checksum::add_file(const std::filesystem::path &path) {
  const InputFile file(path);
  std::string piece(1 << 18, '\0');
  for (std::size_t offset = 0; offset < file.size(); offset += piece.size()) {
    add({piece.data(), file.read(offset, piece)});
  }
  return *this;
}

std::string Checksum::text() const {
  const XXH128_hash_t digest = XXH3_128bits_digest(state_.get());
  return fmt::format("{:016x}{:016x}", digest.high64, digest.low64);
}

} // namespace tandem::util
