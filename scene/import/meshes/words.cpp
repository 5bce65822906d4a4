#include "scene/import/meshes/words.h"

#include "util/escape.h"
#include "util/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace tandem::scene {
namespace {

std::string_view without_plus(std::string_view word) {
  return word.size() > 1 && word[0] == '+' && word[1] != '-' ? word.substr(1) : word;
}

// Microsoft's C library prints 1.#INF, 1.#IND and 1.#QNAN, cut or padded to the precision.
bool is_microsoft_special(std::string_view text, std::size_t hash) {
  return hash >= 2 && hash + 1 < text.size() && text.substr(hash - 2, 2) == "1." &&
         std::string_view("IJNQRS").find(text[hash + 1]) != std::string_view::npos;
}

[[noreturn]] void refuse_number(std::string_view word, const char *kind, const InputFile &file) {
  if (word.empty()) {
    file.fail(file.line_was_cut() ? "the file is cut short" : "the line has too few numbers");
  }
  const bool has_comma = word.find(',') != std::string_view::npos;
  file.fail(fmt::format("{} is not {}{}", shown(word), kind,
                        has_comma ? ": numbers need a decimal point, and spaces between them; "
                                    "export the file again with English number settings"
                                  : ""));
}

} // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_blank(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::string_view take_word(std::string_view &text) {
  const char *start = text.data();
  const char *const end = start + text.size();
  while (start != end && is_blank(*start)) {
    start++;
  }
  const char *after = start;
  while (after != end && !is_blank(*after)) {
    after++;
  }
  text = {after, static_cast<std::size_t>(end - after)};
  return {start, static_cast<std::size_t>(after - start)};
}

std::string_view without_comment(std::string_view text) {
  std::size_t hash = text.find('#');
  while (hash != std::string_view::npos && is_microsoft_special(text, hash)) {
    hash = text.find('#', hash + 1);
  }
  return text.substr(0, hash);
}

std::string shown(std::string_view text) {
  constexpr std::size_t max_letters = 120;
  const std::string start = util::escape_controls(text.substr(0, max_letters));
  return "'" + start + (text.size() > max_letters ? "...'" : "'");
}

std::optional<double> to_real(std::string_view word) {
  word = without_plus(word);
  double number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error == std::errc::invalid_argument) {
    return std::nullopt;
  }
  const auto length = static_cast<std::size_t>(end - word.data());
  if (length < word.size()) {
    const bool is_special = word[length] == '#' && is_microsoft_special(word, length);
    return is_special ? std::optional<double>(NAN) : std::nullopt;
  }
  if (error == std::errc::result_out_of_range) {
    return word.find('-', 1) != std::string_view::npos ? 0 : HUGE_VAL;
  }
  return number;
}

double require_real(std::string_view word, const InputFile &file) {
  const std::optional<double> number = to_real(word);
  if (!number) {
    refuse_number(word, "a number", file);
  }
  return *number;
}

std::int64_t require_whole(std::string_view word, const InputFile &file) {
  const auto number = util::parse_number<std::int64_t>(without_plus(word));
  if (!number) {
    refuse_number(word, "a whole number of a usable size", file);
  }
  return *number;
}

void UnknownWords::report(std::string_view kind, std::string_view word, const util::Place &place) {
  constexpr std::size_t max_reported = 10;
  if (words_.size() < max_reported && words_.insert(shown(word)).second) {
    log_->warn_once(place,
                    fmt::format("the {} {} is not supported, and is ignored", kind, shown(word)));
  }
}

} // namespace tandem::scene
