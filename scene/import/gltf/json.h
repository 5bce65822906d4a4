// Typed, checked access to JSON. Each error is an InputError with the file and the value's path.
#pragma once

#include "util/error.h"

#include <nlohmann/json_fwd.hpp>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace tandem::scene::gltf {

// A value of a JsonTree, or the place where one is absent; null counts as absent. Members of an
// absent value are absent too. A getter with a fallback gives that for an absent value, and one
// without throws. All throw for a value of the wrong type.
class Json {
public:
  Json(const nlohmann::json *value, const util::Place &place, std::string path);

  explicit operator bool() const { return value_ != nullptr; }
  Json operator[](std::string_view key) const;
  [[nodiscard]] Json extension(std::string_view name) const { return (*this)["extensions"][name]; }
  [[nodiscard]] std::vector<std::string> keys() const;

  // Of an array; an absent one is empty.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Json at(std::size_t index) const;
  [[nodiscard]] std::vector<Json> elements() const;

  [[nodiscard]] bool boolean(bool fallback) const;
  // It lives as long as the tree.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::string text(std::string_view fallback) const;
  // Always finite.
  [[nodiscard]] float number() const;
  [[nodiscard]] float number(float fallback) const { return *this ? number() : fallback; }
  // A whole number from 0 to 2^40, so that sums and products with small numbers cannot overflow.
  [[nodiscard]] std::size_t whole() const;
  [[nodiscard]] std::size_t whole(std::size_t fallback) const { return *this ? whole() : fallback; }
  // An array of exactly so many numbers.
  template <std::size_t count>
  [[nodiscard]] std::array<float, count> numbers(std::array<float, count> fallback) const {
    read_numbers(std::span<float>(fallback));
    return fallback;
  }
  // Leaves them as they are if the array is absent.
  void read_numbers(std::span<float> numbers) const;
  void read_numbers(std::span<double> numbers) const;

  // This value as a position in the array `list`.
  [[nodiscard]] std::size_t index_into(const Json &list) const;
  [[nodiscard]] std::optional<std::size_t> optional_index_into(const Json &list) const;
  // The element of `list` at that position.
  [[nodiscard]] Json follow(const Json &list) const { return list.at(index_into(list)); }

  // Such as "materials[2].alphaMode".
  [[nodiscard]] const std::string &path() const { return path_; }
  [[nodiscard]] const util::Place &place() const { return *place_; }
  // "file: path: cause"
  [[noreturn]] void fail(const std::string &cause) const;

private:
  void expect(bool is_right, const char *kind) const;
  [[nodiscard]] double real() const;

  const nlohmann::json *value_;
  const util::Place *place_;
  std::string path_;
};

class JsonTree {
public:
  JsonTree(std::string_view text, util::Place place);
  JsonTree(const JsonTree &) = delete;
  JsonTree &operator=(const JsonTree &) = delete;
  ~JsonTree();

  [[nodiscard]] Json root() const { return {root_.get(), place_, ""}; }

private:
  util::Place place_;
  std::unique_ptr<nlohmann::json> root_;
};

// The start of a text from the file, with no control characters: fit to be put in a message.
std::string excerpt(std::string_view text);

} // namespace tandem::scene::gltf
