// Any part of a scene, or a set of options, as plain data.
#pragma once

#include <tandem/export.h>

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace tandem {

class Value;
using List = std::vector<Value>;
using Record = std::map<std::string, Value>;

// Vectors, colours and matrices are flat arrays of numbers; a matrix goes row by row.
class Value {
public:
  using Data = std::variant<std::monostate, bool, double, std::string, std::vector<float>,
                            std::vector<double>, std::vector<std::uint32_t>, List, Record>;

  Value() = default;
  Value(bool flag) : data_(flag) {}
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  Value(Number number) : data_(static_cast<double>(number)) {}
  Value(const char *text) : data_(std::string(text)) {}
  Value(std::string text) : data_(std::move(text)) {}
  Value(std::initializer_list<double> numbers) : data_(std::vector<double>(numbers)) {}
  template <class Number, std::size_t Count>
  Value(const std::array<Number, Count> &numbers)
      : data_(std::vector<double>(numbers.begin(), numbers.end())) {}
  Value(std::vector<float> numbers) : data_(std::move(numbers)) {}
  Value(std::vector<double> numbers) : data_(std::move(numbers)) {}
  Value(std::vector<std::uint32_t> numbers) : data_(std::move(numbers)) {}
  Value(List items) : data_(std::move(items)) {}
  Value(Record fields) : data_(std::move(fields)) {}

  // Nested arrays of numbers become one. {"$f4": [OFFSET, COUNT]} stands for that many floats, from
  // that byte of `payload` on; so do $f8, $u4, and $s for bytes. Throws UsageError.
  TANDEM_API static Value from_json(std::string_view text, std::string_view payload = {});
  // On one line. With a payload, long arrays and bytes that are not UTF-8 are appended to it.
  [[nodiscard]] TANDEM_API std::string to_json(std::string *payload = nullptr) const;

  [[nodiscard]] const Data &data() const { return data_; }
  [[nodiscard]] Data &data() { return data_; }
  [[nodiscard]] bool is_null() const { return data_.index() == 0; }

  // These throw UsageError if it is something else. Flags count as numbers, and numbers as flags.
  [[nodiscard]] TANDEM_API double number() const;
  [[nodiscard]] TANDEM_API int integer() const;
  [[nodiscard]] bool flag() const { return number() != 0; }
  [[nodiscard]] TANDEM_API std::vector<double> numbers() const;
  [[nodiscard]] TANDEM_API const std::string &text() const;
  [[nodiscard]] TANDEM_API const List &list() const;
  [[nodiscard]] TANDEM_API const Record &record() const; // Null has no fields.
  // Null if the record lacks the field.
  [[nodiscard]] TANDEM_API const Value &operator[](const std::string &field) const;

  TANDEM_API bool operator==(const Value &other) const;

private:
  Data data_;
};

} // namespace tandem
