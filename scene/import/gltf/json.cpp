#include "scene/import/gltf/json.h"

#include "util/escape.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <limits>
#include <utility>

namespace tandem::scene::gltf {
namespace {

constexpr int max_json_depth = 256;
constexpr std::size_t max_json_values = 50'000'000;

// That of a whole string, with its quotes; anything else is taken a letter at a time.
std::size_t length_of_token(std::string_view text, std::size_t start) {
  if (text[start] != '"') {
    return 1;
  }
  std::size_t end = start + 1;
  while (end < text.size() && text[end] != '"') {
    end += text[end] == '\\' ? 2 : 1;
  }
  return end + 1 - start;
}

// Done before parsing, as a value takes dozens of times as much memory as text.
void check_json_size(std::string_view text, const util::Place &place) {
  std::ptrdiff_t depth = 0;
  std::size_t values = 0;
  for (std::size_t at = 0; at < text.size(); at += length_of_token(text, at)) {
    const bool opens = text[at] == '[' || text[at] == '{';
    depth += opens ? 1 : text[at] == ']' || text[at] == '}' ? -1 : 0;
    values += opens || text[at] == ',' ? 1 : 0;
    if (depth > max_json_depth) {
      throw util::InputError(place,
                             fmt::format("the JSON is nested more than {} deep", max_json_depth));
    }
    if (values > max_json_values) {
      throw util::InputError(place,
                             fmt::format("the JSON has more than {} values", max_json_values));
    }
  }
}

// The library's message, without its code in front and the text it quotes behind.
std::string json_error_cause(std::string_view message) {
  message.remove_prefix(std::min(message.find("] ") + 2, message.size()));
  constexpr std::size_t longest = 200;
  return std::string(message.substr(0, std::min(message.find("; last read"), longest)));
}

} // namespace

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 120;
  return util::escape_controls(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

JsonTree::JsonTree(std::string_view text, util::Place place) : place_(std::move(place)) {
  check_json_size(text, place_);
  try {
    root_ = std::make_unique<nlohmann::json>(nlohmann::json::parse(text));
  } catch (const nlohmann::json::parse_error &error) {
    constexpr std::size_t context = 16;
    const std::size_t place_of_error = std::min(error.byte, text.size());
    throw util::InputError(
        place_,
        fmt::format(
            "the JSON is damaged or cut short: {}, near: {}", json_error_cause(error.what()),
            excerpt(text.substr(place_of_error - std::min(place_of_error, context), 2 * context))));
  } catch (const nlohmann::json::exception &error) {
    throw util::InputError(place_,
                           "the JSON is damaged or cut short: " + json_error_cause(error.what()));
  }
  if (!root_->is_object()) {
    throw util::InputError(place_, "this is not glTF: the JSON is not an object");
  }
}

JsonTree::~JsonTree() = default;

Json::Json(const nlohmann::json *value, const util::Place &place, std::string path)
    : value_(value != nullptr && !value->is_null() ? value : nullptr), place_(&place),
      path_(std::move(path)) {}

void Json::fail(const std::string &cause) const {
  throw util::InputError(*place_, path_.empty() ? cause : path_ + ": " + cause);
}

void Json::expect(bool is_right, const char *kind) const {
  if (!is_right) {
    fail(fmt::format("{} must be {}", value_ == nullptr ? "is missing, and" : "this", kind));
  }
}

Json Json::operator[](std::string_view key) const {
  const nlohmann::json *member = nullptr;
  if (value_ != nullptr) {
    expect(value_->is_object(), "an object");
    const auto &members = value_->get_ref<const nlohmann::json::object_t &>();
    const auto found = members.find(key);
    member = found == members.end() ? nullptr : &found->second;
  }
  return {member, *place_, path_.empty() ? excerpt(key) : path_ + "." + excerpt(key)};
}

std::vector<std::string> Json::keys() const {
  std::vector<std::string> names;
  if (value_ != nullptr) {
    expect(value_->is_object(), "an object");
    for (const auto &member : value_->get_ref<const nlohmann::json::object_t &>()) {
      names.push_back(member.first);
    }
  }
  return names;
}

std::size_t Json::size() const {
  expect(value_ == nullptr || value_->is_array(), "an array");
  return value_ == nullptr ? 0 : value_->size();
}

Json Json::at(std::size_t index) const {
  return {index < size() ? &(*value_)[index] : nullptr, *place_,
          path_ + "[" + std::to_string(index) + "]"};
}

std::vector<Json> Json::elements() const {
  std::vector<Json> all;
  all.reserve(size());
  for (std::size_t i = 0; i < size(); i++) {
    all.push_back(at(i));
  }
  return all;
}

bool Json::boolean(bool fallback) const {
  expect(value_ == nullptr || value_->is_boolean(), "true or false");
  return value_ == nullptr ? fallback : value_->get<bool>();
}

std::string_view Json::text() const {
  expect(value_ != nullptr && value_->is_string(), "a string");
  // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): expect() has thrown.
  return value_->get_ref<const std::string &>();
}

std::string Json::text(std::string_view fallback) const {
  return std::string(*this ? text() : fallback);
}

double Json::real() const {
  expect(value_ != nullptr && value_->is_number(), "a number");
  // The largest float, written in decimal, may round to just beyond itself.
  constexpr double largest = std::numeric_limits<float>::max();
  // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): expect() has thrown.
  return std::clamp(value_->get<double>(), -largest, largest);
}

float Json::number() const {
  return static_cast<float>(real());
}

std::size_t Json::whole() const {
  const double value = value_ != nullptr && value_->is_number() ? real() : -1;
  expect(value >= 0 && value == std::floor(value), "a whole number, and not negative");
  if (value > 0x1p40) {
    fail(fmt::format("{} is too large", value));
  }
  return static_cast<std::size_t>(value);
}

void Json::read_numbers(std::span<double> numbers) const {
  if (value_ == nullptr) {
    return;
  }
  if (size() != numbers.size()) {
    fail(fmt::format("this must have {} numbers, but has {}", numbers.size(), size()));
  }
  for (std::size_t i = 0; i < numbers.size(); i++) {
    // An element's path is slow to make, and only an error needs it.
    const nlohmann::json &element = (*value_)[i];
    numbers[i] = (element.is_number() ? Json(&element, *place_, "") : at(i)).real();
  }
}

void Json::read_numbers(std::span<float> numbers) const {
  std::vector<double> precise(numbers.begin(), numbers.end());
  read_numbers(std::span<double>(precise));
  std::copy(precise.begin(), precise.end(), numbers.begin());
}

std::size_t Json::index_into(const Json &list) const {
  const std::size_t index = whole();
  if (index >= list.size()) {
    fail(fmt::format("index {} is out of range: '{}' has {}", index, list.path(), list.size()));
  }
  return index;
}

std::optional<std::size_t> Json::optional_index_into(const Json &list) const {
  return *this ? std::optional(index_into(list)) : std::nullopt;
}

} // namespace tandem::scene::gltf
