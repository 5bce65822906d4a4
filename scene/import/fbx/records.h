// The tree of records in an FBX file, text or binary. Failures are util::InputError.
#pragma once

#include "util/error.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tandem::scene::fbx {

// As it lies in the file. It is decoded only if it is asked for.
struct Value {
  // The types of text files. A binary file has a letter for each of its own.
  static constexpr char word = '_';
  static constexpr char quoted = '"';
  static constexpr char list = '*';

  [[nodiscard]] std::optional<double> number() const;
  [[nodiscard]] std::optional<std::int64_t> id() const;

  char type = word;
  std::string_view bytes;
};

struct Record {
  explicit operator bool() const { return !name.empty(); }
  // The first child of that name, or an empty record.
  const Record &operator[](std::string_view child) const;
  // An empty word if there is none.
  [[nodiscard]] Value value(std::size_t index = 0) const {
    return index < values.size() ? values[index] : Value{};
  }
  [[nodiscard]] std::string_view text(std::size_t index = 0) const { return value(index).bytes; }

  std::string_view name;
  std::vector<Value> values;
  std::vector<Record> children;
};

class File {
public:
  explicit File(const std::filesystem::path &path);
  File(const File &) = delete;
  File &operator=(const File &) = delete;

  // The record's array; empty if it has none.
  std::vector<double> numbers(const Record &record);
  // A small file can ask for much. Call this before memory is taken, or a long loop is run.
  void spend(std::size_t count, std::size_t bytes_each);
  [[noreturn]] void fail(const std::string &cause) const;

  [[nodiscard]] const Record &root() const { return root_; }
  [[nodiscard]] const util::Place &place() const { return place_; }
  [[nodiscard]] bool is_text() const { return is_text_; }
  [[nodiscard]] double version() const { return version_; }

private:
  std::vector<double> unpack(const Record &record);

  util::Place place_;
  std::string bytes_;
  Record root_;
  bool is_text_ = false;
  double version_ = 0;
  double budget_ = 0;
};

} // namespace tandem::scene::fbx
