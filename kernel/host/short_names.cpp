// A word is replaced everywhere or nowhere, so no scopes have to be understood. It only takes
// telling the program's own words from the driver's, which is done by how they are written.
#include "kernel/host/short_names.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <vector>

namespace tandem::kernel {
namespace {

using Text = std::string_view;

constexpr Text capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr Text letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
constexpr Text digits = "0123456789";

// The language's words that are not followed by a bracket. A type may have a vector's width too.
constexpr auto reserved = std::to_array<Text>(
    {"always_inline", "asm",      "bool",   "break",    "case",     "char",   "const",   "continue",
     "default",       "define",   "double", "elif",     "else",     "endif",  "enum",    "even",
     "false",         "float",    "goto",   "half",     "ifdef",    "ifndef", "inline",  "int",
     "long",          "noinline", "odd",    "pragma",   "restrict", "return", "short",   "size_t",
     "sizeof",        "static",   "struct", "true",     "typedef",  "uchar",  "uint",    "ulong",
     "undef",         "union",    "unroll", "unsigned", "ushort",   "void",   "volatile"});

bool is_word_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '0' && letter <= '9') || letter == '_';
}

// Numbers, and words in strings, are left out.
std::vector<Text> identifiers_in(Text text) {
  std::vector<Text> found;
  for (std::size_t start = 0; start < text.size();) {
    std::size_t end = start + 1;
    if (text[start] == '"') {
      end = std::min(text.find('"', end), text.size() - 1) + 1;
    } else if (is_word_letter(text[start])) {
      const bool is_number = text[start] <= '9';
      while (end < text.size() && (is_word_letter(text[end]) || (is_number && text[end] == '.'))) {
        end++;
      }
      if (!is_number) {
        found.push_back(text.substr(start, end - start));
      }
    }
    start = end;
  }
  return found;
}

struct Usage {
  std::size_t count = 0;
  bool is_defined = false; // As a function, a macro or a constant of an enum.
  bool is_called = false;
  bool is_pasted = false;
  std::string short_name;
};

struct Vocabulary {
  std::unordered_map<Text, Usage> usages;
  std::vector<Text> words; // In the order of their first use.
};

Vocabulary vocabulary_of(Text text, const std::vector<Text> &identifiers) {
  Vocabulary vocabulary;
  bool in_signature = false;
  const char *enum_end = text.data();
  for (const Text word : identifiers) {
    const Text before(text.data(), word.data());
    const Text after = text.substr(before.size() + word.size());
    Usage &usage = vocabulary.usages[word];
    if (usage.count++ == 0) {
      vocabulary.words.push_back(word);
    }
    const bool is_macro = before.ends_with("#define ");
    const bool is_call = after.starts_with('(') || after.starts_with(" (");
    const bool is_constant = word.data() < enum_end &&
                             Text("{,").find(before[before.find_last_not_of(" \n")]) != Text::npos;
    usage.is_defined = usage.is_defined || is_macro || is_constant || (in_signature && is_call);
    usage.is_called = usage.is_called || is_call;
    usage.is_pasted = usage.is_pasted || before.ends_with("##") || after.starts_with("##");
    in_signature =
        word == "KERNEL_FN" || word.ends_with("_CALL") ? !is_macro : in_signature && !is_call;
    if (word == "enum") {
      enum_end = after.data() + std::min(after.find('}'), after.size());
    }
  }
  return vocabulary;
}

bool is_ours(Text word, const Usage &usage) {
  const Text stem = word.substr(0, word.find_last_not_of(digits) + 1);
  if (word.starts_with('_') || usage.is_pasted || std::ranges::count(reserved, stem) > 0 ||
      word.find_first_not_of("xyzw") == Text::npos) {
    return false;
  }
  // Built-in functions and kernels are never defined as our functions are. A name in capitals that
  // is not defined is the driver's, comes from an option, or is made by pasting.
  const bool has_small_letter =
      std::ranges::any_of(word, [](char letter) { return letter >= 'a' && letter <= 'z'; });
  return usage.is_defined || (has_small_letter && !usage.is_called);
}

// The language has no word of two letters that starts with a capital, and none that starts with Q.
std::string short_name(std::size_t number) {
  constexpr std::size_t pairs = capitals.size() * letters.size();
  if (number < pairs) {
    return {capitals[number / letters.size()], letters[number % letters.size()]};
  }
  return "Q" + short_name((number - pairs) % pairs) + std::string((number - pairs) / pairs, 'q');
}

} // namespace

std::string with_short_names(std::string_view source) {
  const std::vector<Text> identifiers = identifiers_in(source);
  auto [usages, words] = vocabulary_of(source, identifiers);
  std::ranges::stable_sort(words, std::greater(),
                           [&counted = usages](Text word) { return counted[word].count; });
  std::size_t next = 0;
  for (const Text word : words) {
    if (word.size() > 2 && is_ours(word, usages[word])) {
      while (usages.contains(short_name(next))) {
        next++;
      }
      usages[word].short_name = short_name(next++);
    }
  }

  std::string text;
  const char *copied = source.data();
  for (const Text word : identifiers) {
    if (const std::string &name = usages[word].short_name; !name.empty()) {
      text.append(copied, word.data()).append(name);
      copied = word.data() + word.size();
    }
  }
  return text.append(copied, source.data() + source.size());
}

} // namespace tandem::kernel
