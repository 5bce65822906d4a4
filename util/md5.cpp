#include "util/md5.h"

#include <md5.h>

#include <array>
#include <cstdint>

namespace tandem::util {

std::string md5(std::string_view bytes) {
  std::array<char, MD5_DIGEST_STRING_LENGTH> digits{};
  return MD5Data(reinterpret_cast<const std::uint8_t *>(bytes.data()), bytes.size(), digits.data());
}

std::string md5_of_fields(const std::vector<std::string_view> &fields) {
  std::string text;
  for (const std::string_view field : fields) {
    text.append(std::to_string(field.size())).append(":").append(field);
  }
  return md5(text);
}

} // namespace tandem::util
