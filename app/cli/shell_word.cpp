#include "shell_word.h"

#include <fmt/format.h>
#include <tandem/text.h>

#include <algorithm>

namespace tandem::cli {

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("-_./=:,+@").find(static_cast<char>(letter)) != std::string::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) {
    return std::string(text);
  }
  const bool is_printable = escape_controls(text) == text;
  std::string word = "'";
  for (const unsigned char letter : text) {
    word += letter == '\'' ? R"('\'')"
            : !is_printable && (letter < ' ' || letter > '~')
                ? fmt::format(R"('$'\x{:02x}'')", letter)
                : std::string(1, static_cast<char>(letter));
  }
  return word + "'";
}

} // namespace tandem::cli
