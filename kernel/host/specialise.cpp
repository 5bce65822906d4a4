#include "kernel/host/specialise.h"

#include "kernel/host/feature_table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>
#include <unordered_map>
#include <vector>

namespace tandem::kernel {
namespace {

using Text = std::string_view;

bool is_in_word(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '0' && letter <= '9') || letter == '_';
}

// Numbers are left out.
std::vector<Text> words_in(Text text) {
  std::vector<Text> words;
  for (const char *start = text.data(), *end = start + text.size(); start != end;) {
    const char *after = std::find_if_not(start, end, is_in_word);
    if (after != start && *start > '9') {
      words.emplace_back(start, after);
    }
    start = std::find_if(after, end, is_in_word);
  }
  return words;
}

Features feature_named(Text name) {
  const auto *row = std::ranges::find(feature_table, name, &FeatureRow::name);
  if (row == feature_table.end()) {
    throw std::invalid_argument("there is no feature named " + std::string(name));
  }
  return row->feature;
}

bool lacks(Features features, Text name) {
  return (features & feature_named(name)) == 0;
}

int nesting_change(char letter) {
  if (letter == '(' || letter == '{') {
    return 1;
  }
  return letter == ')' || letter == '}' ? -1 : 0;
}

// Just past the bracket that closes the first one from `start` on.
std::size_t past_brackets(Text text, std::size_t start) {
  std::size_t place = text.find_first_of("({", start);
  for (int depth = 0; place < text.size();) {
    depth += nesting_change(text[place++]);
    if (depth == 0) {
      break;
    }
  }
  return std::min(place, text.size());
}

// Whether `rest`, which follows a false term, leaves the condition false.
bool stays_false(Text rest) {
  int depth = 0;
  for (const char letter : rest) {
    depth += nesting_change(letter);
    if (depth == 0 && (letter == '|' || letter == '?')) {
      return false;
    }
  }
  return rest == ")" || rest.starts_with(" &&") || rest.starts_with("&&");
}

std::string without_dead_blocks(Text text, Features features) {
  constexpr Text opening = "if (HAS_FEATURE(";
  std::string kept;
  for (std::size_t start = text.find(opening); start != Text::npos; start = text.find(opening)) {
    const std::size_t past_test = text.find(')', start) + 1;
    const std::size_t past_condition = past_brackets(text, start);
    const bool dead = lacks(features, words_in(text.substr(start, past_test - start)).back()) &&
                      stays_false(text.substr(past_test, past_condition - past_test));
    kept += text.substr(0, dead ? start : past_test);
    text.remove_prefix(dead ? past_brackets(text, past_condition) : past_test);
    if (dead && (kept.ends_with("else ") || !text.starts_with("\n"))) {
      kept += "if (false) {}";
    }
  }
  return kept += text;
}

std::string without_dead_entries(Text text, Features features) {
  constexpr Text prefix = "FEATURE_";
  std::string kept;
  for (std::size_t start = text.find("X("); start != Text::npos; start = text.find("X(")) {
    const bool is_entry = start == 0 || !is_in_word(text[start - 1]);
    const std::size_t end = is_entry ? past_brackets(text, start) : start + 2;
    const Text last = words_in(text.substr(start, end - start)).back();
    const bool is_optional = last.starts_with(prefix);
    const bool dead = is_optional && lacks(features, last.substr(prefix.size()));
    if (is_optional && !dead) {
      kept.append(text.data(), last.data()).append("1)");
    } else {
      kept += text.substr(0, dead ? start : end);
    }
    text.remove_prefix(end);
    if (dead && text.starts_with(" \\\n")) {
      text.remove_prefix(3);
    }
  }
  return kept += text;
}

// Puts `rewrite(FIRST, NAME)` in place of each `opening FIRST, NAME)`.
template <class Rewrite>
std::string with_calls_rewritten(Text text, Text opening, Rewrite rewrite) {
  std::string result;
  for (std::size_t start = text.find(opening); start != Text::npos; start = text.find(opening)) {
    const std::size_t end = past_brackets(text, start);
    const Text arguments = text.substr(0, end).substr(start + opening.size());
    result += text.substr(0, start);
    result += rewrite(arguments.substr(0, arguments.rfind(',')), words_in(arguments).back());
    text.remove_prefix(end);
  }
  return result += text;
}

std::string with_tests_resolved(Text text, Features features) {
  const std::string constant = with_calls_rewritten(text, "HAS_FEATURE(", [&](Text, Text name) {
    return lacks(features, name) ? "false" : "true";
  });
  return with_calls_rewritten(constant, "FEATURE_IN(", [](Text set, Text name) {
    const int bit = std::countr_zero(feature_named(name));
    return "((" + std::string(set) + (bit < 32 ? ".low&" : ".high&") +
           std::to_string(1U << (bit % 32)) + "U)!=0)";
  });
}

bool is_function(Text text) {
  return text.starts_with("KERNEL_FN ") || text.starts_with("KERNEL_CALL ") ||
         text.starts_with("VOLUME_CALL ") || text.starts_with("SHARED_CALL ");
}

// A directive, a declaration or a function.
Text first_piece(Text text) {
  int depth = 0;
  bool needs_body = is_function(text);
  for (std::size_t i = 0; i < text.size(); i++) {
    depth += text[0] != '#' ? nesting_change(text[i]) : 0;
    needs_body = needs_body && text[i] != '{';
    if (text[i] == '\n' && depth == 0 && !needs_body && (i == 0 || text[i - 1] != '\\')) {
      return text.substr(0, i + 1);
    }
  }
  return text;
}

// A piece is kept if one of these is referred to, or if there are none.
std::vector<Text> names_of(Text piece) {
  if (is_function(piece)) {
    return {words_in(piece.substr(0, piece.find('('))).back()};
  }
  if (piece.starts_with("#define ") || piece.starts_with("#undef ") ||
      piece.starts_with("ASSERT_SIZE(")) {
    return {words_in(piece.substr(0, piece.find('\n')))[1]};
  }
  if (piece.starts_with("typedef struct")) {
    return {words_in(piece.substr(piece.rfind('}'))).back()};
  }
  // An enum with brackets may make its names by pasting.
  if (piece.starts_with("enum {") && piece.find('(') == Text::npos) {
    return words_in(piece.substr(piece.find('{')));
  }
  return {};
}

// A space before a sign stays, since `0xe+1` would be one token; so does one between two signs.
bool needs_no_space(Text before, Text after) {
  constexpr std::array<Text, 7> tight = {"=", "*", "==", "!=", "&&", "||", "?"};
  const Text left = before.substr(before.rfind(' ') + 1);
  const Text right = after.substr(0, after.find(' '));
  const bool follows_sign = left == "+" || left == "-";
  const auto is_beside = [&](Text sign) { return left == sign || right == sign; };
  return before.ends_with(',') || std::ranges::any_of(tight, is_beside) ||
         (before.ends_with(')') && after.starts_with('{')) ||
         (follows_sign && !after.starts_with('+') && !after.starts_with('-'));
}

} // namespace

std::string without_unused_pieces(std::string_view text) {
  std::vector<Text> pieces;
  std::vector<std::size_t> open;
  std::unordered_map<Text, std::vector<std::size_t>> unreferenced;
  for (; !text.empty(); text.remove_prefix(pieces.back().size())) {
    const std::vector<Text> names = names_of(pieces.emplace_back(first_piece(text)));
    for (const Text name : names) {
      unreferenced[name].push_back(pieces.size() - 1);
    }
    if (names.empty()) {
      open.push_back(pieces.size() - 1);
    }
  }
  std::vector<bool> needed(pieces.size());
  while (!open.empty()) {
    const std::size_t piece = open.back();
    open.pop_back();
    needed[piece] = true;
    for (const Text word : words_in(pieces[piece])) {
      if (const auto found = unreferenced.extract(word)) {
        open.insert(open.end(), found.mapped().begin(), found.mapped().end());
      }
    }
  }
  std::string kept;
  for (std::size_t i = 0; i < pieces.size(); i++) {
    kept += needed[i] ? pieces[i] : "";
  }
  return kept;
}

std::string specialise(std::string_view source, Features features) {
  return without_unused_pieces(with_tests_resolved(
      without_dead_entries(without_dead_blocks(source, features), features), features));
}

std::string squeeze(std::string_view source) {
  std::string text;
  while (!source.empty()) {
    const std::string_view line =
        source.substr(0, std::min(source.find('\n'), source.size() - 1) + 1);
    const bool has_string = line.find('"') != std::string_view::npos;
    for (std::size_t i = 0; i < line.size(); i++) {
      const bool is_spare = line[i] == ' ' && needs_no_space(line.substr(0, i), line.substr(i + 1));
      text.append(is_spare && !has_string ? 0 : 1, line[i]);
    }
    source.remove_prefix(line.size());
  }
  return text;
}

} // namespace tandem::kernel
