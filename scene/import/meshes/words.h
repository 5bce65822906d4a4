// The words and numbers on a line of a mesh file.
#pragma once

#include "scene/import/meshes/input_file.h"
#include "util/log.h"

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace tandem::scene {

// Control characters count too: some programs end a file with a NUL or a Ctrl-Z.
inline bool is_blank(char letter) {
  return static_cast<unsigned char>(letter) <= ' ';
}

std::string_view trimmed(std::string_view text);

// Removes the first word from `text`. It is empty if there is none.
std::string_view take_word(std::string_view &text);

// Up to the first # that is not part of a number such as 1.#INF.
std::string_view without_comment(std::string_view text);

// Text from a file, made fit for a message: short, printable and in quotes.
std::string shown(std::string_view text);

// As C programs print them, on any system; so the result may be NaN or infinite.
std::optional<double> to_real(std::string_view word);

// These fail, at the file's place, unless the whole word is such a number.
double require_real(std::string_view word, const InputFile &file);
std::int64_t require_whole(std::string_view word, const InputFile &file);

// Warns once of each thing that a file has and a reader does not know, but of no more than a few.
class UnknownWords {
public:
  explicit UnknownWords(util::Log &log) : log_(&log) {}

  // `kind` is a noun such as "statement".
  void report(std::string_view kind, std::string_view word, const util::Place &place);
  [[nodiscard]] bool any() const { return !words_.empty(); }

private:
  util::Log *log_;
  std::set<std::string> words_;
};

} // namespace tandem::scene
