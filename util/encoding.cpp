#include "util/encoding.h"

#include "util/escape.h"

#include <iconv.h>

#include <memory>
#include <string_view>

namespace tandem::util {
namespace {

std::string decoded_from(const std::string &encoding, std::string bytes, const Place &place) {
  iconv_t opened = ::iconv_open("UTF-8", encoding.c_str());
  // NOLINTNEXTLINE(performance-no-int-to-ptr): so POSIX marks a failure.
  if (opened == reinterpret_cast<iconv_t>(-1)) {
    throw Error(place.describe("this system cannot read " + encoding + "; save the file as UTF-8"));
  }
  const std::unique_ptr<void, decltype(&::iconv_close)> converter(opened, ::iconv_close);
  std::string text(bytes.size() * 2, '\0');
  char *in = bytes.data();
  char *out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  if (::iconv(opened, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1)) {
    throw InputError(place, "the file starts as " + encoding + ", but is cut short or damaged");
  }
  text.resize(text.size() - out_left);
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
  return decoded_from(wide ? "UTF-32" : "UTF-16", std::move(bytes), place);
}

std::string utf8_or_latin_1(std::string bytes) {
  if (is_utf8(bytes)) {
    return bytes;
  }
  return decoded_from("ISO-8859-1", std::move(bytes), {});
}

} // namespace tandem::util
