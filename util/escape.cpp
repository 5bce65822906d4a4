#include "util/escape.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cstdint>

namespace tandem::util {
namespace {

struct Character {
  std::uint32_t code = 0;
  std::size_t length = 0; // Zero if the bytes are not UTF-8, as RFC 3629 has it.
};

Character first_character(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) {
    return {lead, 1};
  }
  if (length == 1 || length > 4 || length > bytes.size()) {
    return {};
  }
  std::uint32_t code = lead & (0x7fU >> length);
  for (const unsigned char byte : bytes.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) {
      return {};
    }
    code = code << 6 | (byte & 0x3fU);
  }
  constexpr std::array<std::uint32_t, 5> min_code = {0, 0, 0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  return code < min_code[length] || code > 0x10ffff || is_surrogate ? Character{}
                                                                    : Character{code, length};
}

// C0, DEL and C1; the separators of lines and paragraphs; and the bidirectional overrides.
bool is_control(std::uint32_t code) {
  return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::string spelled_out(std::uint32_t code) {
  switch (code) {
  case '\n':
    return "\\n";
  case '\r':
    return "\\r";
  case '\t':
    return "\\t";
  default:
    return code < 0x80 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
  }
}

std::string escaped(std::string_view bytes, bool with_controls) {
  std::string text;
  while (!bytes.empty()) {
    const auto [code, length] = first_character(bytes);
    if (length == 0) {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes[0]));
    } else if (with_controls && is_control(code)) {
      text += spelled_out(code);
    } else {
      text += bytes.substr(0, length);
    }
    bytes.remove_prefix(length == 0 ? 1 : length);
  }
  return text;
}

} // namespace

bool is_utf8(std::string_view bytes) {
  for (std::size_t length = 1; !bytes.empty() && length > 0; bytes.remove_prefix(length)) {
    length = first_character(bytes).length;
  }
  return bytes.empty();
}

std::string escape_invalid_utf8(std::string_view bytes) {
  return escaped(bytes, false);
}

std::string escape_controls(std::string_view bytes) {
  return escaped(bytes, true);
}

} // namespace tandem::util
