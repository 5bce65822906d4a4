#include "shell_word.h"

#include "../os/desktop.h"

#include <fmt/format.h>
#include <tandem/text.h>

#include <algorithm>

namespace tandem::cli {

namespace {

bool needs_no_quotes(std::string_view text, std::string_view plain_signs) {
  return !text.empty() && std::ranges::all_of(text, [&](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           plain_signs.find(static_cast<char>(letter)) != std::string::npos;
  });
}

std::string powershell_word(std::string_view text) {
  if (needs_no_quotes(text, "-_./=")) {
    return std::string(text);
  }
  // The typographic quotes also end a string, unless they are doubled.
  std::string word(text);
  for (const std::string_view quote : {"'", "\u2018", "\u2019", "\u201a", "\u201b"}) {
    for (auto at = word.find(quote); at != std::string::npos;
         at = word.find(quote, at + 2 * quote.size())) {
      word.insert(at, quote);
    }
  }
  return "'" + word + "'";
}

} // namespace

std::string terminal_word(std::string_view text) {
  return os::usual_shell() == os::Shell::PowerShell ? powershell_word(text) : shell_word(text);
}

std::string shell_word(std::string_view text) {
  if (needs_no_quotes(text, "-_./=:,+@")) {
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
