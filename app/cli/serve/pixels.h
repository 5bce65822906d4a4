// The answer to 'read'. Its pixels go from the picture to one buffer, and from there to the client.
#pragma once

#include <tandem/picture.h>

namespace tandem::cli {

class PixelPayload {
public:
  // The result of the request, whose arrays point into bytes().
  Value read(const Picture &picture, const Value &request);
  [[nodiscard]] std::string_view bytes() const {
    return {reinterpret_cast<const char *>(words_.data()), used_ * sizeof(float)};
  }
  // Keeps the memory unless it is much, since fresh pages cost more than the pixels in them.
  void clear();

private:
  std::vector<float> words_;
  std::size_t used_ = 0;
};

} // namespace tandem::cli
