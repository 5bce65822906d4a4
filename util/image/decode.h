// Images from the bytes of their files.
#pragma once

#include "util/error.h"
#include "util/image/image.h"

#include <string_view>

namespace tandem::util {

// The header claims more pixels than any real file of its size has. Nothing was allocated.
class AbsurdImage : public InputError {
public:
  using InputError::InputError;
};

// So much of a file's start tells its format.
inline constexpr std::size_t image_signature_bytes = 512;

// Such as "png", or empty for one that cannot be read. It may load the codecs.
std::string image_format(std::string_view start);
// The same, but throws an InputError with the name instead of giving nothing.
std::string require_image_format(std::string_view start, const std::string &name);

// Loads the codecs if this file needs them. They load safely only while no other thread is filling
// the memory.
void prepare_to_decode(std::string_view start);

// False only if the start of the file shows that all of it is opaque.
bool may_have_alpha(std::string_view start);

// Whether the start of the file says that its numbers are linear. Only KTX2 is believed.
bool declares_linear(std::string_view start);

// As read_image(). Gamma, colour profiles and EXIF orientation are ignored. JPEG has no checksum,
// so its damage may show only as stray or missing bytes, which `is_strict` refuses.
Raster decode_image(std::string_view bytes, const std::string &name, bool is_strict = false,
                    const LevelChoice &choose_level = {});

} // namespace tandem::util
