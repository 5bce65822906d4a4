// Flags whose values are read more strictly than CLI11 would.
#pragma once

#include <CLI/App.hpp>

#include <array>
#include <charconv>
#include <optional>

namespace tandem::cli {

// CLI11 would read "010" as octal.
inline int parse_whole(const std::string &flag, std::string_view text, int least, int most) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || number < least || number > most) {
    throw CLI::ValidationError(flag, "'" + std::string(text) + "' is not a whole number from " +
                                         std::to_string(least) + " to " + std::to_string(most));
  }
  return number;
}

template <class Target>
void add_whole(CLI::App &app, const std::string &flag, Target &target, int least, int most,
               const char *help) {
  const auto parse = [=, &target](const std::string &text) {
    target = parse_whole(flag, text, least, most);
  };
  app.add_option_function<std::string>(flag, parse, help)->type_name("N");
}

// Between commas or spaces.
template <class Number, std::size_t Count>
std::array<Number, Count> parse_numbers(const std::string &flag, const std::string &text,
                                        const std::string &form) {
  std::array<Number, Count> numbers{};
  const char *next = text.data();
  const char *end = next + text.size();
  std::errc error{};
  for (std::size_t i = 0; i < Count && error == std::errc(); i++) {
    next = std::find_if(
        next, end, [](char letter) { return letter != ',' && letter != ' ' && letter != '+'; });
    const auto result = std::from_chars(next, end, numbers[i]);
    next = result.ptr;
    error = result.ec;
  }
  if (error != std::errc() || next != end) {
    throw CLI::ValidationError(flag, "'" + text + "' is not " + form);
  }
  return numbers;
}

template <class Number> Number number_type(Number);
template <class Number> Number number_type(std::optional<Number>);

template <class Target>
void add_number(CLI::App &app, const std::string &flag, Target &target, const char *unit,
                const char *help) {
  const auto parse = [=, &target](const std::string &text) {
    target = parse_numbers<decltype(number_type(target)), 1>(flag, text, "a number")[0];
  };
  app.add_option_function<std::string>(flag, parse, help)->type_name(unit);
}

} // namespace tandem::cli
