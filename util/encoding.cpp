#include "util/encoding.h"

#include "util/escape.h"

#include <locale>
#include <string_view>

namespace tandem::util {
namespace {

// Unit is char16_t or char32_t, of which each takes `width` bytes.
template <class Unit>
std::string decoded_from(std::string_view bytes, std::size_t width, bool is_big_endian,
                         const Place &place) {
  std::basic_string<Unit> units(bytes.size() / width, 0);
  for (std::size_t i = 0; i < units.size() * width; i++) {
    const std::size_t shift = 8 * (is_big_endian ? width - 1 - i % width : i % width);
    units[i / width] |= static_cast<Unit>(char32_t{static_cast<unsigned char>(bytes[i])} << shift);
  }
  std::string text(bytes.size() * 2, '\0');
  auto *start = reinterpret_cast<char8_t *>(text.data());
  char8_t *written = nullptr;
  const Unit *read = nullptr;
  std::mbstate_t state{};
  std::use_facet<std::codecvt<Unit, char8_t, std::mbstate_t>>(std::locale::classic())
      .out(state, units.data(), units.data() + units.size(), read, start, start + text.size(),
           written);
  text.resize(written - start);
  if ((read - units.data()) * width != bytes.size() || !is_utf8(text)) {
    throw InputError(place, "the file starts as UTF-" + std::to_string(8 * width) +
                                ", but is cut short or damaged");
  }
  return text;
}

} // namespace

std::string to_utf8(std::string bytes, const Place &place) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xef\xbb\xbf")) {
    bytes.erase(0, 3);
    return bytes;
  }
  const bool wide = bytes.starts_with("\xff\xfe\0\0"sv) || bytes.starts_with("\0\0\xfe\xff"sv);
  if (!wide && !bytes.starts_with("\xff\xfe") && !bytes.starts_with("\xfe\xff")) {
    return bytes;
  }
  const bool is_big_endian = !bytes.starts_with('\xff');
  return wide ? decoded_from<char32_t>(std::string_view(bytes).substr(4), 4, is_big_endian, place)
              : decoded_from<char16_t>(std::string_view(bytes).substr(2), 2, is_big_endian, place);
}

std::string utf8_or_latin_1(std::string bytes) {
  if (is_utf8(bytes)) {
    return bytes;
  }
  return decoded_from<char16_t>(bytes, 1, false, {});
}

} // namespace tandem::util
