// The answer to 'read'. Its pixels go from the picture to one buffer: shared memory that the client
// has chosen, or else the payload.
#pragma once

#include "../../os/shared_file.h"

#include <tandem/picture.h>

#include <array>

namespace tandem::cli {

class PixelBuffers {
public:
  // The result of the request, whose arrays point into its buffer.
  Value read(const Picture &picture, const Value &request);
  // Adds to a reply where its pixels are, if they are shared.
  void describe(Record &reply) const;
  // For a client to try whether it can open them.
  [[nodiscard]] std::string path_of_first_slot() const { return slots_[0].path(); }
  [[nodiscard]] std::string_view payload() const;
  // These two keep memory unless it is much, since fresh pages cost more than the pixels in them.
  void end_reply();
  void end_session();

private:
  std::span<float> room_for(std::size_t words, const Value &slot);

  std::vector<float> payload_;
  std::array<os::SharedFile, 4> slots_;
  const os::SharedFile *shared_ = nullptr; // Of the reply that is being made,
  std::size_t used_bytes_ = 0;             // as is this.
};

} // namespace tandem::cli
